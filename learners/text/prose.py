"""Ready-made prose. All of it is put together at random from the words and patterns in this file."""

import random
import re
from collections.abc import Mapping

from learners.material import Corpus

Choices = Mapping[str, str]  # each has its options between bars

STORY = {
    "story": "{opening} {wish} {trip} {trouble} {help} {ending}\n",
    "opening": "Once there was a {quality} {HERO} who lived {home}.|A {quality} {HERO} had a small house {home}."
    "|Long ago, {home}, there lived a {quality} {HERO}.",
    "wish": "Every {time} the {HERO} dreamed of a {PRIZE}.|More than anything, the {HERO} wanted a {PRIZE}."
    "|One {time} the {HERO} heard about a {PRIZE} that was hidden {home}.",
    "trip": "So it {went} over the {place} and past the {place}.|It packed some {food}, and {went} toward the {place}.",
    "trouble": "But the {place} was {hard}, and soon it began to {weather}."
    "|Then it lost its way, and the {food} ran out.",
    "help": 'A {quality} {FRIEND} came by. "Follow me," said the {FRIEND}.'
    '|"Can you help me?" it asked a {quality} {FRIEND}.',
    "ending": "Together they found the {PRIZE}, and {went} home.|They never found the {PRIZE}, but the {HERO} and the "
    "{FRIEND} were friends for ever.|At last the {HERO} held the {PRIZE}, and gave half of its {food} to the {FRIEND}.",
    "hero": "fox|rabbit|robot|mouse|bear|goat|frog|duck|tiger|panda|spider|whale",
    "friend": "crow|turtle|badger|beetle|horse|monkey|snail|heron",
    "quality": "brave|tiny|clever|sleepy|kind|curious|proud|shy|hungry|cheerful",
    "home": "by the sea|under a bridge|in a dark wood|on a hill|near the mill|behind a waterfall",
    "prize": "golden key|silver bell|blue feather|magic lamp|red kite|singing stone",
    "time": "morning|evening|night|spring|winter",
    "went": "walked|ran|hurried|wandered|crept|marched",
    "place": "river|mountain|desert|valley|forest|marsh|meadow",
    "food": "bread|cheese|rice|honey|soup|cake",
    "hard": "wide|cold|steep|dark|empty",
    "weather": "rain|snow|thunder",
}
STORY_CHINESE = {
    "story": "{opening}{wish}{trip}{trouble}{help}{ending}\n",
    "opening": "从前，{home}住着一只{quality}的{HERO}。|有一只{quality}的{HERO}，它的家在{home}。",
    "wish": "每到{time}，{HERO}都会梦见{PRIZE}。|{HERO}最想要的是{PRIZE}。|一天{time}，{HERO}听说{home}藏着{PRIZE}。",
    "trip": "于是它{went}穿过{place}，又走过{place}。|它带上一些{food}，{went}朝{place}走去。",
    "trouble": "可是{place}又{hard}又远，不久还{weather}了。|后来它迷了路，{food}也吃完了。",
    "help": "一只{quality}的{FRIEND}路过。“跟我来吧。”{FRIEND}说。|“你能帮帮我吗？”它问一只{quality}的{FRIEND}。",
    "ending": "它们一起找到了{PRIZE}，{went}回家了。|它们没有找到{PRIZE}，但{HERO}和{FRIEND}成了好朋友。",
    "hero": "狐狸|兔子|老鼠|小熊|山羊|青蛙|鸭子|老虎|熊猫|蜘蛛",
    "friend": "乌鸦|乌龟|甲虫|猴子|蜗牛|白鹭",
    "quality": "勇敢|聪明|爱睡觉|善良|好奇|骄傲|害羞|快乐",
    "home": "大海边|小桥下|树林里|山坡上|磨坊旁|瀑布后面",
    "prize": "金钥匙|银铃铛|蓝羽毛|神灯|红风筝|会唱歌的石头",
    "time": "早上|傍晚|夜里|中午",
    "went": "慢慢地|飞快地|悄悄地|高高兴兴地",
    "place": "小河|高山|沙漠|山谷|森林|草地",
    "food": "面包|米饭|蜂蜜|饺子|蛋糕",
    "hard": "冷|陡|黑|大",
    "weather": "下雨|下雪|打雷",
}
MAIL = {
    "spam": "{lure} {urge}|{greeting} {lure} {urge}|{greeting} {lure}|{lure} {chat}|{chat} {urge}",
    "wanted": "{greeting} {chat}|{chat} {chat}|{chat} {close}|{greeting} {chat} {close}",
    "greeting": "hello,|hi,|dear friend,|good news!|hey,",
    "lure": "you have won a free {gift}!|claim your {gift} {day}.|cheap {gift} offer, only for you!"
    "|your account wins a cash prize.|win money fast!",
    "urge": "click the link now!|call this number {day}.|reply with your password.|urgent, the offer ends {day}!",
    "chat": "are you free for {event} {day}?|i left my {gift} at {event}.|{event} is moved to {day}.|we won the game!"
    "|can you send me the notes from {event}?|thanks for the {gift}."
    "|i have your {gift} here.|have a nice time at {event}!|your mum says to bring a {gift}.|we have a test {day}.",
    "close": "see you {day}.|call me when you can.|love you!|here is the link.",
    "gift": "phone|ticket|watch|laptop|voucher|camera",
    "event": "lunch|class|football|dinner|the meeting|practice",
    "day": "today|tonight|tomorrow|monday|friday",
}
MAIL_CHINESE = {
    **{key: MAIL[key] for key in ("spam", "wanted")},
    "greeting": "你好 ，|亲爱 的 朋友 ，|好消息 ！|在 吗 ？",
    "lure": "恭喜 你 免费 获得 {gift} ！|{day} 领取 你 的 {gift} 。|特价 {gift} ， 限时 优惠 ！|你 的 账户 中奖 了 。",
    "urge": "立即 点击 链接 ！|请 {day} 拨打 电话 。|回复 你 的 密码 。|紧急 ， 优惠 {day} 结束 ！",
    "chat": "{day} 一起 去 {event} 吗 ？|我 的 {gift} 忘 在 家里 了 。|{event} 改到 {day} 了 。|我们 赢 了 比赛 ！"
    "|谢谢 你 的 {gift} 。|你 的 {gift} 在 我 这里 。|妈妈 让 你 {day} 回家 。",
    "close": "{day} 见 。|有空 给 我 电话 。|想 你 ！|链接 发 你 了 。",
    "gift": "手机|门票|手表|电脑|红包|相机",
    "event": "吃饭|上课|踢球|开会|排练",
    "day": "今天|今晚|明天|周一|周五",
}
NEWS = (
    "the {0} and the {0}|one {0} with some {0}|every {0} has its {0}|from the {0} to the {0}",
    "goal|team|coach|match|ball|referee|stadium|player|league|score|season|star",
    "oven|flour|butter|recipe|soup|garlic|pan|dinner|sauce|chef|season|salt",
    "planet|rocket|orbit|moon|telescope|galaxy|comet|astronaut|gravity|launch|star|satellite",
    "guitar|melody|drum|concert|choir|rhythm|piano|song|band|violin|score|player",
)
NEWS_CHINESE = (
    "{0} 和 {0}|有 {0} 的 {0}|从 {0} 到 {0}|{0} 的 {0}",
    "进球|球队|教练|比赛|足球|裁判|球场|球员|联赛|比分|训练|明星",
    "烤箱|面粉|黄油|菜谱|鸡汤|大蒜|炒锅|晚饭|酱油|厨师|点火|食盐",
    "行星|火箭|轨道|月球|望远镜|星系|彗星|宇航员|引力|点火|训练|卫星",
    "吉他|旋律|鼓点|音乐会|合唱|节奏|钢琴|歌曲|乐队|提琴|明星|比赛",
)


def filled(pattern: str, choices: Choices, rng: random.Random, kept: dict[str, str]) -> str:
    """A name in capitals is chosen once, and then kept."""

    def choose(slot: re.Match[str]) -> str:
        choice = filled(rng.choice(choices[slot[1].lower()].split("|")), choices, rng, kept)
        return kept.setdefault(slot[1], choice) if slot[1].isupper() else choice

    return re.sub(r"\{(\w+)\}", choose, pattern)


def _stories(choices: Choices) -> Corpus:
    rng = random.Random(0)
    return Corpus("".join(filled("{story}", choices, rng, {}) for _ in range(1000)))


def stories() -> Corpus:
    return _stories(STORY)


def stories_chinese() -> Corpus:
    return _stories(STORY_CHINESE)


def _mail(choices: Choices, labels: dict[str, str]) -> Corpus:
    rng = random.Random(0)
    return Corpus(
        "\n".join(f"{filled(slot, choices, rng, {})}\t{label}" for _ in range(300) for slot, label in labels.items())
    )


def mail() -> Corpus:
    return _mail(MAIL, {"{spam}": "spam", "{wanted}": "wanted"})


def mail_chinese() -> Corpus:
    return _mail(MAIL_CHINESE, {"{spam}": "垃圾", "{wanted}": "正常"})


def _news(patterns: str, *subjects: str) -> Corpus:
    """Each line mixes one subject with a little of another."""
    rng, lines = random.Random(0), []
    for _ in range(300):
        mixture = rng.choices(rng.sample(subjects, 2), (4, 1), k=5)
        lines.append(" , ".join(filled("{1}", {"0": subject, "1": patterns}, rng, {}) for subject in mixture))
    return Corpus("\n".join(lines))


def news() -> Corpus:
    return _news(*NEWS)


def news_chinese() -> Corpus:
    return _news(*NEWS_CHINESE)
