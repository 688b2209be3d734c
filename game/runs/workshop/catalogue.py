"""The networks that can be named, and what each can learn from. Each is imported only where it trains."""

import math
from dataclasses import dataclass

from learners.material import Album, Corpus, Ratings, Spray, Web
from learners.wording import N_


@dataclass(frozen=True)
class Source:
    title: str
    kind: type
    maker: str = ""  # "module:function" within learners; without one, a person supplies it


SOURCES = {
    "digits": Source(N_("Handwritten digits"), Album, "images.drawn:digits"),
    "fruit": Source(N_("Fruit, drawn by code"), Album, "images.drawn:fruit"),
    "shapes": Source(N_("Shapes, drawn by code"), Album, "images.drawn:shapes"),
    "outlines": Source(N_("Fruit in outline"), Album, "images.drawn:outlines"),
    "drawings": Source(N_("Your drawings"), Album),
    "folder": Source(N_("Your folder of pictures"), Album),
    "ring": Source(N_("A ring of eight clusters"), Spray, "images.drawn:ring"),
    "grid": Source(N_("A grid of nine clusters"), Spray, "images.drawn:grid"),
    "spiral": Source(N_("A spiral"), Spray, "images.drawn:spiral"),
    "sprayed": Source(N_("Your points"), Spray),
    "stories": Source(N_("Little stories"), Corpus, "text.prose:stories"),
    "stories-zh": Source(N_("Little stories in Chinese"), Corpus, "text.prose:stories_chinese"),
    "prompts": Source(N_("Prompts and answers"), Corpus, "text.tasks:prompts"),
    "order": Source(N_("Who does what"), Corpus, "text.tasks:order"),
    "order-zh": Source(N_("Who does what, in Chinese"), Corpus, "text.tasks:order_chinese"),
    "letters": Source(N_("Rows of random letters"), Corpus, "text.tasks:letters"),
    "numbers": Source(N_("Numbers, into Chinese"), Corpus, "text.tasks:numbers"),
    "numbers-back": Source(N_("Numbers, into English"), Corpus, "text.tasks:numbers_back"),
    "dates": Source(N_("Dates"), Corpus, "text.tasks:dates"),
    "things": Source(N_("Five kinds of thing"), Corpus, "text.things:things"),
    "things-zh": Source(N_("Five kinds, in Chinese"), Corpus, "text.things:things_chinese"),
    "news": Source(N_("Four subjects"), Corpus, "text.prose:news"),
    "news-zh": Source(N_("Four subjects, in Chinese"), Corpus, "text.prose:news_chinese"),
    "mail": Source(N_("Made-up messages"), Corpus, "text.prose:mail"),
    "mail-zh": Source(N_("Messages in Chinese"), Corpus, "text.prose:mail_chinese"),
    "typed": Source(N_("What you type"), Corpus),
    "text": Source(N_("Your text file"), Corpus),
    "waves": Source(N_("Two waves"), Spray, "text.tasks:wave"),
    "curve": Source(N_("Your curve"), Spray),
    "karate": Source(N_("Zachary's karate club"), Web, "relations.samples:karate"),
    "villages": Source(N_("Three villages"), Web, "relations.samples:villages"),
    "drawn-graph": Source(N_("Your graph"), Web),
    "dishes": Source(N_("Simulated diners"), Ratings, "relations.samples:dishes"),
    "rated": Source(N_("With your ratings"), Ratings),
}
OWN_TEXT, CURVES = ("typed", "text"), ("waves", "curve")
PROSE, PAIRS = ("stories", "stories-zh", "prompts", *OWN_TEXT), ("numbers", "numbers-back", "dates", *OWN_TEXT)
PICTURES = ("digits", "fruit", "shapes", "drawings", "folder")
POINTS = ("ring", "grid", "spiral", "sprayed")


@dataclass(frozen=True)
class Entry:
    model: str  # "module:class" within learners
    title: str
    lab: str
    sources: tuple[str, ...]  # the first is its default
    pace: float = math.inf  # in steps a second; less for one that would be over before it could be seen


MODELS = {
    "cnn": Entry("images.cnn:CNN", N_("Convolutional network"), "sketch", PICTURES),
    "transfer": Entry(
        "images.transfer:Transfer", N_("Transfer learning"), "sketch", ("shapes", "fruit", "digits", *PICTURES[3:])
    ),
    "cnn-search": Entry("images.design:DesignSearch", N_("CNN architecture search"), "sketch", PICTURES),
    "glimpses": Entry("images.glimpses:Attention", N_("Recurrent attention"), "sketch", PICTURES),
    "autoencoder": Entry("images.autoencoder:Autoencoder", N_("Autoencoder"), "sketch", PICTURES),
    "vae": Entry("images.autoencoder:VAE", N_("Variational autoencoder"), "sketch", PICTURES),
    "gan": Entry("images.point_gan:GAN", N_("GAN"), "sketch", POINTS),
    "wgan": Entry("images.point_gan:WGAN", N_("Wasserstein GAN"), "sketch", POINTS),
    "dcgan": Entry("images.dcgan:DCGAN", N_("DCGAN"), "sketch", PICTURES),
    "cyclegan": Entry("images.cyclegan:CycleGAN", N_("CycleGAN"), "sketch", ("outlines",)),
    "pixelcnn": Entry("images.pixels:PixelCNN", N_("PixelCNN"), "sketch", PICTURES),
    "pixelrnn": Entry("images.pixels:PixelRNN", N_("PixelRNN"), "sketch", PICTURES),
    "gpt": Entry("text.gpt:GPT", "GPT", "words", PROSE),
    "rnn": Entry("text.char_rnn:RNN", "RNN", "words", PROSE),
    "lstm": Entry("text.char_rnn:LSTM", "LSTM", "words", PROSE),
    "gru": Entry("text.char_rnn:GRU", "GRU", "words", PROSE),
    "word-order": Entry("text.word_order:WordOrder", N_("Word order"), "words", ("order", "order-zh", *OWN_TEXT), 100),
    "memory-race": Entry("text.memory_race:MemoryRace", N_("Memory race"), "words", ("letters",)),
    "forecast": Entry("text.forecast:Forecast", N_("Continue a curve"), "words", CURVES),
    "seq2seq": Entry("text.seq2seq:Seq2seq", N_("Seq2seq and attention"), "words", PAIRS),
    "transformer": Entry("text.transformer:Transformer", "Transformer", "words", PAIRS),
    "bert": Entry("text.bert:BERT", "BERT", "words", ("things", "things-zh", *OWN_TEXT)),
    "lda": Entry("text.topics:Topics", N_("Topics (LDA)"), "words", ("news", "news-zh", *OWN_TEXT), 20),
    "spam-filter": Entry(
        "text.spam_filter:SpamFilter", N_("Spam filter (naive Bayes)"), "words", ("mail", "mail-zh", *OWN_TEXT), 20
    ),
    "gcn": Entry(
        "relations.graph_network:GraphNetwork", N_("Graph network"), "graph", ("karate", "villages", "drawn-graph"), 100
    ),
    "recommender": Entry("relations.recommender:Recommender", N_("Recommender"), "ratings", ("dishes", "rated"), 100),
}
DATA_TABS = {"graph": N_("Graph"), "ratings": N_("Ratings")}  # the "labs" that are within the Data lab


def usual_source(model: str, language: str) -> str:
    sources = MODELS[model].sources
    wanted = sources[0].removesuffix("-zh") + "-zh" * (language == "zh_CN")
    return wanted if wanted in sources else sources[0]
