import json
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import MultinomialNB
from test_sketch_models import trained
from torch.nn import functional

from game.cli import main
from game.runs.importer import read_document
from game.runs.record import Recipe
from game.runs.workshop.training import Training
from learners.material import Corpus
from learners.text import ngrams, prose, recurrent
from learners.text.attention import Attention, Stack, no_future, turned
from learners.text.bert import masked
from learners.text.tasks import in_chinese, in_english
from learners.text.vocabulary import BLANK, SPECIAL, Cutter
from learners.tiles import Probe


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize(
    ("number", "english", "chinese"),
    [
        (0, "zero", "零"),
        (15, "fifteen", "十五"),
        (110, "one hundred and ten", "一百一十"),
        (1005, "one thousand and five", "一千零五"),
        (100_000, "one hundred thousand", "十万"),
        (120_015, "one hundred and twenty thousand and fifteen", "十二万零一十五"),
        (30_050_200, "thirty million fifty thousand two hundred", "三千零五万零二百"),
    ],
)
def test_numbers_in_words(number, english, chinese):
    assert (in_english(number, british=True), in_chinese(number)) == (english, chinese)


def test_the_cutter_takes_words_as_people_type_them():
    assert Cutter()("Twenty-one, it's 2021-3 __ 我吃") == [*"twenty one , it's 2 0 2 1 - 3 ＿ 我 吃".split()]
    assert Cutter("我 喜欢 苹果 。 我 喜欢 苹果 。")("他喜欢苹果吗") == ["他", "喜欢", "苹果", "吗"]


@given(st.text("ab1.我苹果😀 \n", max_size=30))
def test_the_cutter_loses_only_spaces(text):
    assert "".join(Cutter(" 苹果 苹果 ")(text)) == "".join(text.split())


def test_attention_is_torchs_and_positions_are_relative():
    layer, tokens = Attention(16), torch.randn(1, 6, 16)
    output, (queries, keys, values, _weights) = layer(tokens, no_future(6)), layer.look
    expected = functional.scaled_dot_product_attention(queries, keys, values, is_causal=True)
    torch.testing.assert_close(output[0], layer.join(expected.transpose(0, 1).flatten(1)))
    scores = turned(torch.randn(8).repeat(5, 1)) @ turned(torch.randn(8).repeat(5, 1)).T
    torch.testing.assert_close(scores[1:, 1:], scores[:-1, :-1])
    assert scores[0].std() > 0.01


def test_the_mask_hides_the_future():
    stack, tokens = Stack(9, 16, 2), torch.randint(1, 8, (1, 7))
    changed = tokens.index_fill(1, torch.tensor(4), 8)
    assert (stack(tokens, no_future(7)) != stack(changed, no_future(7))).any(2)[0].tolist() == [False] * 4 + [True] * 3


@pytest.mark.parametrize("kind", [recurrent.LSTM, recurrent.GRU])
def test_the_gates_on_view_are_those_that_make_the_states(kind):
    cell, inputs = recurrent.Recurrent(kind, 3, 5), torch.randn(6, 3)
    gates, states, (entering, carried, bias, more) = cell.gates(inputs), cell(inputs[None])[0], cell.parameters()
    hidden = memory = torch.zeros(5)
    for at, row in enumerate(inputs):
        new, old = (entering @ row + bias)[10:15], (carried @ hidden + more)[10:15]
        if kind == recurrent.LSTM:
            memory = gates["Keep"][at] * memory + gates["Let in"][at] * (new + old).tanh()
            hidden = gates["Let out"][at] * memory.tanh()
        else:
            hidden = gates["Keep"][at] * hidden + (1 - gates["Keep"][at]) * (new + gates["Reset"][at] * old).tanh()
        torch.testing.assert_close(hidden, states[at])


@given(st.lists(st.integers(0, 3), min_size=6, max_size=40), st.lists(st.integers(0, 3), min_size=4, max_size=4))
def test_kneser_ney_sums_to_one_and_matches_the_plain_formula(text, context):
    windows = np.array([[*context, last] for last in range(4)])
    assert ngrams.chances(np.array(text), windows, 5, 4).sum() == pytest.approx(1)
    pairs, before = Counter(pairwise(text)), defaultdict(set)
    for first, second in pairs:
        before[second].add(first)
    single = (max(len(before.get(0, ())) - 0.8, 0) + 0.8 * len(before) / 4) / len(pairs)
    after = [count for (first, _), count in pairs.items() if first == context[-1]]
    expected = (max(pairs[context[-1], 0] - 0.8, 0) + 0.8 * len(after) * single) / sum(after) if after else single
    assert ngrams.chances(np.array(text), windows, 2, 4)[0, -1] == pytest.approx(expected)


def test_masking_follows_the_paper():
    tokens = torch.randint(len(SPECIAL), 5000, (2000, 50))
    inputs, asked = masked(tokens, 5000)
    assert torch.equal(inputs[~asked], tokens[~asked])
    shares = asked, inputs[asked] == BLANK, inputs[asked] == tokens[asked]
    assert [float(share.float().mean()) for share in shares] == pytest.approx([0.15, 0.8, 0.1], abs=0.01)


@pytest.mark.parametrize("name", ["gpt", "rnn", "lstm", "gru"])
def test_writers_beat_a_bigram(name):
    metrics = trained(name, "stories-zh", steps=80, context=16).measure()
    assert metrics["bits_per_character"] < metrics["bigram_bits_per_character"]


def test_only_the_gated_cells_remember():
    metrics = trained("memory-race", steps=350).measure()
    assert min(metrics["lstm_accuracy"], metrics["gru_accuracy"]) >= 0.95
    assert metrics["rnn_accuracy"] < 0.5


def test_only_reading_in_order_tells_who_eats_what():
    training = trained("word-order", "order-zh")
    assert training.measure()["bag_accuracy"] < 0.6
    for text, verdict in (("我吃苹果", "讲得通"), ("苹果吃我", "讲不通")):
        with training.model.looking():
            assert training.model.answer(Probe(text=text), 0)[0].body.pieces[2].words == verdict


@pytest.mark.parametrize("name", ["seq2seq", "transformer"])
def test_translators_learn_dates_and_write_what_they_are_scored_on(name):
    training = trained(name, "dates", steps=400)
    model = training.model
    assert training.measure()["accuracy"] >= 0.95
    with model.looking():
        assert "".join(model.translated(model.network, model.asked(Probe(text="MARCH 14, 1987"))[1])) == "1987-03-14■"


def test_the_spam_filter_is_scikit_learns():
    model = trained("spam-filter", smoothing=0.5).model
    data = model.data
    counts = np.array([np.bincount(row, minlength=len(data.vocabulary)) for row in data.rows])[:, len(SPECIAL) :]
    reference = MultinomialNB(alpha=0.5).fit(counts[data.training], data.labels[data.training])
    np.testing.assert_allclose(model.scores(data.rows).softmax(1), reference.predict_proba(counts), atol=1e-4)


def test_lda_finds_the_planted_subjects():
    subjects = [set(subject.split("|")) for subject in prose.NEWS[1:]]
    found = trained("lda").model.findings()["topics"]
    assert sorted(index for topic in found for index, subject in enumerate(subjects) if set(topic) <= subject) == [
        0,
        1,
        2,
        3,
    ]


def test_the_karate_club_splits_and_labels_travel_one_edge_a_round():
    assert trained("gcn").measure()["accuracy"] > 0.96
    model = trained("gcn", rounds=1).model
    with model.looking():
        reached = {node for node, label in enumerate(model.findings()["labels"]) if label}
    assert reached == {node for edge in model.web.edges.tolist() if {0, 33} & {*edge} for node in edge}


def test_both_recommenders_beat_the_mean_and_someone_new_gets_what_others_like():
    training = trained("recommender")
    metrics, model = training.measure(), training.model
    assert metrics["rmse"] < metrics["neighbours_rmse"] < metrics["item_mean_rmse"]
    with model.looking():
        torch.testing.assert_close(model.by_neighbours()[0], model.by_item()[0])
        torch.testing.assert_close(model.by_factors()[0], model.mean + model.network.appeal, atol=0.01, rtol=0)


def test_a_curve_goes_on_as_it_began():
    model = trained("forecast").model
    with model.looking():
        heights = model.continued().numpy() * model.spread + model.middle
    across = 0.02 + 0.96 * np.arange(160) / 79
    np.testing.assert_allclose(heights, 0.5 + 0.22 * np.sin(25 * across) + 0.12 * np.sin(50 * across + 1), atol=0.1)


def test_bert_fine_tunes_a_copy_of_what_it_pretrained():
    training = Training(Recipe("things", "bert", 1, {"pretraining": 700, "steps": 760}), watched=False)
    while not training.model.finished:
        training.step()
    metrics = training.measure()
    assert metrics["accuracy"] > metrics["afresh_accuracy"] + 0.1
    assert metrics["blank_accuracy"] > 0.6


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le"])
def test_a_text_reads_alike_however_it_was_saved(encoding, tmp_path):
    text = "\n".join(prose.stories_chinese().text.splitlines()[:3])
    (path := tmp_path / "故事.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_document(path).material.text == text


def test_fit_takes_a_text_saves_and_goes_on(tmp_path, capsys):
    (text := tmp_path / "text.txt").write_text(prose.stories().text[:20_000])
    for source, steps, out in ((text, 10, "first"), (tmp_path / "first", 20, "second")):
        assert main(["fit", "gpt", str(source), "--set", f"steps={steps}", "--out", str(tmp_path / out), "--json"]) == 0
        result = json.loads(capsys.readouterr().out)
        assert (result["steps"], result["rows"]) == (steps, 20_000)
        assert 1 < result["metrics"]["bits_per_character"] < 6
    for content, cause in (
        (b"", "40 characters"),
        (b"a" * 11 * 2**20, "limit of 10 MB"),
        (bytes(range(256)), "not plain text"),
    ):
        text.write_bytes(content)
        assert main(["fit", "gpt", str(text)]) == 2
        assert cause in capsys.readouterr().err


def test_a_short_text_still_has_a_part_held_out():
    training = Training(Recipe("text", "gru", 0, material=Corpus("the cat sat on the mat.\n" * 12)), watched=False)
    assert 0 < len(training.model.held) < len(training.model.training)
