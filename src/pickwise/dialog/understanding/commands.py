"""Messages that steer the conversation and hold no answer."""

import re

from pickwise.dialog.understanding.products import find_products, place_named
from pickwise.dialog.understanding.reading import Reading

_POLITE = re.compile(
    r"^(?:(?:please|ok|okay|now|just|lets|can you|could you|can i|can we|id like to|i want to)\b[\s,]*"
    r"|请问?|我想|我要|给我|帮我|那就?|[/:](?=[a-z]))+"
    r"|(?:[\s,]+(?:please|now|then|thanks)|[\s.!?吧吗呢啊呀]|一下)+$"
)
_PATTERNS = {
    "back": r"(?:go )?back|undo(?: that)?|oops|previous(?: question)?|(?:回到|返回)?上一[步题]|返回|后退|撤销",
    "restart": r"restart|reset|(?:start|begin) (?:over|again)|重来|重新开始|从头开始|重新来",
    "results": r"(?:(?:show|see|give|get|list)(?: me)? )?(?:the |your )?(?:results?|recommendations?|products"
    r"|matches)|show(?: me)?|recommend(?: something)?"
    r"|what (?:do you (?:have|recommend)|have you got)|done|enough|(?:看看?|查看|显示|直接看?)?(?:结果|推荐|推荐结果)",
    "more": r"(?:(?:show|see)(?: me)? )?(?:some |any )?more(?: results| products| options)?"
    r"|next page|what else|(?:any )?others|anything else|看?看?更多|还有|下一页|再来几个"
    r"|换一批|还有别的",
    "continue": r"continue|go on|carry on|next question|ask(?: me)?(?: more)?|more questions|继续问?|下一题",
    "answers": r"(?:(?:show|list|see)(?: me)? )?(?:my |the )?answers(?: so far)?"
    r"|what (?:have i said|did i say)(?: so far)?|summary|(?:查看)?(?:我的|已有)?回答"
    r"|我说了什么",
    "repeat": r"repeat|again|say (?:that )?again|再说一遍",
    "help": r"help(?: me)?|what can i (?:say|do)|帮助|怎么用",
    "purpose": r"why (?:do|are|would) you (?:ask|need|want).*|why ask.*|why does (?:it|that|this) matter"
    r"|why this question|what (?:do you|does (?:that|this|it)) mean|(?:你)?(?:为什么|为啥|干嘛)要?问.*"
    r"|什么意思",
    "choose": r"(?:choose|pick|select|take|buy|(?:i|ill|i will) (?:choose|pick|take|buy|have|go with|go for)"
    r"|go with|i want(?= number| the \w+ one)|我?就?(?:选择?|买|要)|就(?=[它这第]))\s*(?P<chosen>.+?)了?",
    "compare": r"(?:compare|(?:whats |what is )?the difference between|比较|对比)(?:一下)?\s*(?P<compared>.*)"
    r"|(?:how do|which is better,?) (?P<rivals>.+?)(?: compare)?|(?P<versus>.+(?: vs\.? | versus ).+)"
    r"|(?P<pair>.+[和与跟].+?)(?:比较|对比|比一比|比|有什么区别|的区别|哪个好)",
    "why": r"(?:why (?:not|no|isnt|is|did you (?:pick|choose|recommend))\b|why\b|explain\b|tell me (?:more )?about"
    r"|(?:为什么|为啥|怎么)(?:不是|没有|不推荐|没推荐|不选|推荐|是|选)?)\s*(?P<explained>.*?)"
    r"(?: (?:not )?(?:there|here|shown|listed|included|recommended|on the list|in the results))?",
    "similar": r"(?:(?:show|find)(?: me)? )?(?:(?:something |anything |ones )?similar to|(?:more|something|others) like"
    r"|类似) ?(?P<model>(?:(?!,| but | only |但|不过).)+?)的?|[和跟](?P<peer>.+?)(?:类似|差不多)的?",
    "repair": r"repair (?P<number>\d)",
}
_COMMAND = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()))
_SEPARATOR = re.compile(r"\s*(?:,|、|&|\b(?:and|or|with|to|vs|versus|against)\b\.?|和|与|跟)\s*")
_INQUIRY = re.compile(r"(?:what|how) about (.{1,80})|(.{1,40}?)(?:怎么样|如何)")
_CANDIDATES = 30
_LONGEST = 200


def bare(text: str) -> str:
    return _POLITE.sub("", " ".join(text.split()))


def read_command(text: str, reading: Reading) -> None:
    found = _COMMAND.fullmatch(bare(text)) if len(text) < _LONGEST else None
    if found is None:
        if text == "?":
            reading.do("help")
        return
    name, shown = found.lastgroup or "", reading.context.shown
    if name == "purpose" or (name == "why" and not found["explained"] and (reading.pending or not shown)):
        reading.do("help", **({"question": reading.pending.name} if reading.pending else {}))
    elif name == "repair":
        reading.do("repair", index=int(found["number"]) - 1)
    elif name == "similar":
        _offer_similar(found["model"] or found["peer"], reading)
    elif name == "choose":
        _choose(found["chosen"], reading, is_sure=text.startswith(("choose", "pick", "select", "选")))
    elif name == "compare":
        named = found["compared"] or found["rivals"] or found["versus"] or found["pair"]
        _compare(named or "1 2", reading, is_sure=found["compared"] is not None and text.isascii())
    elif name == "why":
        _why(found["explained"] or "1", reading)
    else:
        reading.do(name)


def read_inquiry(text: str, reading: Reading) -> None:
    """ "What about the XPS?" is about a product only if it holds no answer."""
    if len(text) < _LONGEST and (found := _INQUIRY.fullmatch(bare(text))):
        remarks, reading.remarks = reading.remarks, []
        _why(found[1] or found[2], reading)
        if not reading:
            reading.remarks = remarks


def _choose(text: str, reading: Reading, is_sure: bool) -> None:
    """ "Take Acer" may be an answer, so a name counts only if it is on the list shown."""
    shown = reading.context.shown
    rows = find_products(reading, text)[:_CANDIDATES] if shown or text.startswith("id ") else []
    cards = [card for card in map(reading.cards.of, rows) if card.id in shown or text.startswith("id ")]
    if len(cards) == 1:
        reading.do("choose", product=cards[0].id)
    elif cards and all(card.id in shown for card in cards):
        reading.remark("which_meant")
        for card in cards:
            reading.offer(f"{shown.index(card.id) + 1}. {card.name}", {"action": "choose", "product": card.id})
    elif is_sure and shown and place_named(text):
        reading.remark("unknown_product")


def _offer_similar(text: str, reading: Reading) -> None:
    """Offers the ways in which products near that one differ from it."""
    rows = find_products(reading, text) if reading.context.shown else []
    if len(rows) == 1 and rows[0] in reading.context.fitting:
        reading.remark("how_different", product=reading.cards.of(rows[0]).name)
        reading.similar_to = rows[0]


def _compare(text: str, reading: Reading, is_sure: bool) -> None:
    shown = reading.context.shown
    parts = text.split() if re.fullmatch(r"[\d ]+", text) else [part for part in _SEPARATOR.split(text) if part]
    if re.fullmatch(r"them|all|these|(?:the )?(?:first|top) (?:two|three|2|3)|前[两三]个", text):
        parts = ["1", "2", "3"][: 2 if text.endswith(("two", "2", "两个")) else min(3, len(shown))]
    rows = [find_products(reading, part) for part in parts[:10]]
    ids = [reading.kb.products.catalog.id(found[0]) for found in rows if len(found) == 1]
    if len(ids) == len(rows) and len(set(ids)) > 1:
        reading.do("compare", products=list(dict.fromkeys(ids)))
    elif is_sure or any(rows):
        reading.remark("two_products" if len(ids) == len(rows) else "unknown_product")


def _why(text: str, reading: Reading) -> None:
    rows = find_products(reading, text)
    if len(rows) > 1:
        reading.remark("several_products", count=len(rows))
    if meant := [row for row in rows if len(rows) == 1 or row in reading.context.fitting]:
        reading.do("why", product=reading.kb.products.catalog.id(meant[0]))
    else:
        reading.why_one_of = rows[:_CANDIDATES]
