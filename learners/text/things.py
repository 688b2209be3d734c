"""A small made-up world for BERT: passages to learn from, then sentences to sort and questions to answer."""

import random
from typing import NamedTuple

from learners.material import Corpus
from learners.text.prose import filled

PASSAGES, LABELLED = 4000, 600


class Language(NamedTuple):
    kinds: dict[str, tuple[str, str, str]]  # each one's nouns, qualities and deeds
    sentences: str  # these give the noun's kind away
    neutral: str  # and these do not
    listing: str
    picking: str
    question: str


ENGLISH = Language(
    {
        "animal": (
            "cat|dog|horse|cow|fox|goat|rabbit|sheep|tiger|mouse|pig|bear",
            "furry|wild|hungry",
            "runs away|sleeps|bites",
        ),
        "food": (
            "apple|cake|soup|rice|bread|pear|cheese|egg|noodle|pie|bean|melon",
            "tasty|sweet|fresh",
            "smells good|is cooked|rots",
        ),
        "vehicle": (
            "car|bus|train|ship|bike|truck|taxi|plane|tram|van|boat|scooter",
            "fast|noisy|crowded",
            "stops here|is parked|arrives",
        ),
        "tool": (
            "hammer|saw|knife|drill|axe|spade|brush|needle|rake|file|wrench|chisel",
            "sharp|rusty|handy",
            "is mended|works well|slips",
        ),
        "garment": (
            "hat|coat|shirt|dress|sock|scarf|glove|skirt|jacket|boot|cap|vest",
            "warm|woollen|tight",
            "fits me|is washed|shrinks",
        ),
    },
    "the {quality} {NOUN} {deed} .|my {NOUN} {deed} .|that {NOUN} is very {quality} .|the {NOUN} is a kind of {kind} ."
    "|this {kind} is a {quality} {NOUN} .|i like the {NOUN} and the {noun} .",
    "i like the {noun} .|that is my {noun} .|this is a {noun} .|the {noun} is here .",
    "i like the {} , the {} and the {} .",
    "the {} is the {} .",
    "which {} ?",
)
CHINESE = Language(
    {
        "动物": ("猫|狗|马|牛|狐狸|山羊|兔子|绵羊|老虎|老鼠|猪|熊", "毛茸茸|凶猛|饥饿", "跑 了|在 睡觉|会 咬人"),
        "食物": ("苹果|蛋糕|汤|米饭|面包|梨|奶酪|鸡蛋|面条|馅饼|豆腐|西瓜", "好吃|香甜|新鲜", "很 香|熟 了|发霉 了"),
        "车船": (
            "汽车|公交车|火车|轮船|自行车|卡车|出租车|飞机|电车|货车|小船|摩托车",
            "飞快|吵闹|拥挤",
            "停 了|到站 了|在 加油",
        ),
        "工具": ("锤子|锯|刀|电钻|斧头|铲子|刷子|针|耙子|锉刀|扳手|凿子", "锋利|生锈|顺手", "修好 了|很 管用|钝 了"),
        "衣物": (
            "帽子|外套|衬衫|裙子|袜子|围巾|手套|毛衣|夹克|靴子|裤子|背心",
            "暖和|柔软|贴身",
            "很 合身|洗 了|缩水 了",
        ),
    },
    "这个 {quality} 的 {NOUN} {deed} 。|我 的 {NOUN} {deed} 。|那个 {NOUN} 很 {quality} 。"
    "|这个 {NOUN} 是 一种 {kind} 。"
    "|这种 {kind} 是 {quality} 的 {NOUN} 。|我 喜欢 {NOUN} 和 {noun} 。",
    "我 喜欢 {noun} 。|那 是 我 的 {noun} 。|这 是 {noun} 。|那个 {noun} 在 这里 。",
    "我 喜欢 {} ， {} 和 {} 。",
    "那个 {} 是 {} 。",
    "哪个 {} ？",
)


def _world(language: Language) -> Corpus:
    rng, kinds, lines = random.Random(0), [*language.kinds], []

    def about(kind: str, pattern: str) -> str:
        choices = dict(zip(("noun", "quality", "deed"), language.kinds[kind], strict=True))
        return filled(pattern, choices | {"kind": kind, "s": language.sentences, "n": language.neutral}, rng, {})

    def mixture() -> tuple[str, str, str]:
        """A sentence with three kinds of thing, one of those kinds, and its thing."""
        things = {
            kind: about(kind, rng.choice(("{noun}", "{noun}", "{quality} {noun}"))) for kind in rng.sample(kinds, 3)
        }
        kind = rng.choice([*things])
        return language.listing.format(*things.values()), kind, things[kind]

    for _ in range(PASSAGES):
        listing, kind, thing = mixture()
        lines += [about(rng.choice(kinds), "{s} {s}"), f"{listing} {language.picking.format(kind, thing)}"]
    lines += [f"{about(kind, '{n}')}\t{kind}" for kind in rng.choices(kinds, k=LABELLED)]
    lines += [
        f"{language.question.format(kind)}\t{listing}\t{thing}"
        for listing, kind, thing in (mixture() for _ in range(LABELLED))
    ]
    return Corpus("\n".join(lines))


def things() -> Corpus:
    return _world(ENGLISH)


def things_chinese() -> Corpus:
    return _world(CHINESE)
