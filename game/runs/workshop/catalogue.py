"""The networks that can be named, and what each can learn from. Each is imported only where it trains."""

from dataclasses import dataclass

from learners.material import Album, Spray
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
}
PICTURES = ("digits", "fruit", "shapes", "drawings", "folder")
POINTS = ("ring", "grid", "spiral", "sprayed")


@dataclass(frozen=True)
class Entry:
    model: str  # "module:class" within learners
    title: str
    lab: str
    sources: tuple[str, ...]  # the first is its default


MODELS = {
    "cnn": Entry("images.cnn:CNN", N_("Convolutional network"), "sketch", PICTURES),
    "transfer": Entry(
        "images.transfer:Transfer", N_("Transfer learning"), "sketch", ("shapes", "fruit", "digits", *PICTURES[3:])
    ),
    "cnn-search": Entry("images.design:DesignSearch", N_("Architecture search"), "sketch", PICTURES),
    "glimpses": Entry("images.glimpses:Attention", N_("Recurrent attention"), "sketch", PICTURES),
    "autoencoder": Entry("images.autoencoder:Autoencoder", N_("Autoencoder"), "sketch", PICTURES),
    "vae": Entry("images.autoencoder:VAE", N_("Variational autoencoder"), "sketch", PICTURES),
    "gan": Entry("images.point_gan:GAN", N_("GAN"), "sketch", POINTS),
    "wgan": Entry("images.point_gan:WGAN", N_("Wasserstein GAN"), "sketch", POINTS),
    "dcgan": Entry("images.dcgan:DCGAN", N_("DCGAN"), "sketch", PICTURES),
    "cyclegan": Entry("images.cyclegan:CycleGAN", N_("CycleGAN"), "sketch", ("outlines",)),
    "pixelcnn": Entry("images.pixels:PixelCNN", N_("PixelCNN"), "sketch", PICTURES),
    "pixelrnn": Entry("images.pixels:PixelRNN", N_("PixelRNN"), "sketch", PICTURES),
}
