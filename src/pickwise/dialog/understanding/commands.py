"""Messages that steer the conversation and hold no answer."""

import re

from pickwise.dialog.understanding.products import find_products
from pickwise.dialog.understanding.reading import Reading
from pickwise.engine.reasons import objections

_POLITE = re.compile(
    r"^(?:(?:please|ok|okay|now|just|lets|can you|could you|can i|can we|id like to|i want to)\b[\s,]*|请问?|我想|我要|给我|帮我|那就?|[/:](?=[a-z]))+"
    r"|(?:[\s,]+(?:please|now|then|thanks)|[\s.!?吧吗呢啊呀]|一下)+$"
)
_PATTERNS = {
    "back": r"(?:go )?back|undo(?: that)?|previous(?: question)?|返回|上一步|后退|撤销|上一题|返回上一步",
    "restart": r"restart|reset|(?:start|begin) (?:over|again)|重来|重新开始|从头开始|重新来",
    "results": r"(?:(?:show|see|give|get|list)(?: me)? )?(?:the |your )?(?:results?|recommendations?|products|matches)|show(?: me)?|recommend(?: something)?"
    r"|what (?:do you (?:have|recommend)|have you got)|done|enough|(?:看看?|查看|显示|直接看?)?(?:结果|推荐|推荐结果)",
    "more": r"(?:(?:show|see)(?: me)? )?(?:some |any )?more(?: results| products| options)?|next page|what else|others|更多|还有|下一页|再来几个|换一批|还有别的",
    "continue": r"continue|go on|carry on|next question|ask(?: me)?(?: more)?|more questions|继续问?|下一题",
    "answers": r"(?:(?:show|list|see)(?: me)? )?(?:my |the )?answers(?: so far)?|what (?:have i said|did i say)(?: so far)?|summary|(?:查看)?(?:我的|已有)?回答|我说了什么",
    "repeat": r"repeat|again|say (?:that )?again|再说一遍",
    "help": r"help|what can i (?:say|do)|帮助|怎么用",
    "purpose": r"why (?:do|are|would) you (?:ask|need|want).*|why ask.*|why does (?:it|that|this) matter|why this question|what (?:do you|does (?:that|this|it)) mean|(?:你)?(?:为什么|为啥|干嘛)要?问.*|什么意思",
    "choose": r"(?:choose|pick|select|take|buy|(?:i|ill|i will) (?:choose|pick|take|buy|have|go with|go for)|go with|我?就?(?:选择?|买|要))\s*(?P<chosen>.+?)了?",
    "compare": r"(?:compare|(?:whats |what is )?the difference between|比较|对比)(?:一下)?\s*(?P<compared>.*)|(?P<versus>.+(?: vs\.? | versus ).+)|(?P<pair>.+[和与跟].+?)(?:比较|对比|比一比|比|有什么区别|的区别|哪个好)",
    "why": r"(?:why (?:not|no|isnt|is|did you (?:pick|choose|recommend))\b|why\b|explain\b|tell me (?:more )?about|(?:为什么|为啥|怎么)(?:不是|没有|不推荐|没推荐|不选|推荐|是|选)?)\s*(?P<explained>.*?)"
    r"(?: (?:not )?(?:there|here|shown|listed|included|recommended|on the list|in the results))?",
    "repair": r"repair (?P<number>\d)",
}
_COMMAND = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()))
_SEPARATOR = re.compile(r"\s*(?:,|、|&|\b(?:and|with|to|vs|versus|against)\b\.?|和|与|跟)\s*")
_CANDIDATES = 30


def bare(text: str) -> str:
    return _POLITE.sub("", " ".join(text.split()))


def read_command(text: str, reading: Reading) -> None:
    found = _COMMAND.fullmatch(bare(text)) if len(text) < 200 else None
    if found is None:
        if text == "?":
            reading.do("help")
        return
    name, shown = found.lastgroup or "", reading.exchange.state.shown
    if name == "purpose" or (name == "why" and not found["explained"] and (reading.pending or not shown)):
        reading.do("help", **({"question": reading.pending.name} if reading.pending else {}))
    elif name == "repair":
        reading.do("repair", index=int(found["number"]) - 1)
    elif name == "choose":
        # "Take Acer" may be an answer, so a name counts only once there is a list to choose from.
        if shown and (product := _one_product(found["chosen"], reading, "choose", only_listed=True)):
            reading.do("choose", product=product)
    elif name == "compare":
        _compare(
            found["compared"] or found["versus"] or found["pair"] or "1 2",
            reading,
            is_sure=found["compared"] is not None and text.isascii(),
        )
    elif name == "why":
        _why(found["explained"] or "1", reading)
    else:
        reading.do(name)


def _one_product(text: str, reading: Reading, action: str, *, only_listed: bool = False) -> str | None:
    recommender, shown = reading.exchange.recommender, reading.exchange.state.shown
    cards = [recommender.presenter.cards.of(row) for row in find_products(recommender, text, shown)[:_CANDIDATES]]
    if only_listed and not text.startswith("id "):
        cards = [card for card in cards if card.id in shown]
    if len(cards) == 1:
        return cards[0].id
    if cards and all(card.id in shown for card in cards):
        reading.remark("which_meant")
        for card in cards:
            reading.offer(f"{shown.index(card.id) + 1}. {card.name}", {"action": action, "product": card.id})
    return None


def _compare(text: str, reading: Reading, is_sure: bool) -> None:
    shown = reading.exchange.state.shown
    parts = text.split() if re.fullmatch(r"[\d ]+", text) else [part for part in _SEPARATOR.split(text) if part]
    if re.fullmatch(r"them|all|these|(?:the )?(?:first|top) (?:two|three|2|3)|前[两三]个", text):
        parts = ["1", "2", "3"][: 2 if text.endswith(("two", "2", "两个")) else min(3, len(shown))]
    rows = [find_products(reading.exchange.recommender, part, shown) for part in parts[:10]]
    ids = [reading.exchange.engine.stock.catalog.id(found[0]) for found in rows if len(found) == 1]
    if len(ids) == len(rows) and len(set(ids)) > 1:
        reading.do("compare", products=list(dict.fromkeys(ids)))
    elif is_sure or any(rows):
        reading.remark("two_products" if len(ids) == len(rows) else "unknown_product")


def _why(text: str, reading: Reading) -> None:
    exchange = reading.exchange
    rows = find_products(exchange.recommender, text, exchange.state.shown)
    if len(rows) > 1:
        reading.remark("several_products", count=len(rows))
        resolution = exchange.resolution
        fitting = [row for row in rows if resolution.bits[row]]
        rows = fitting or sorted(rows[:_CANDIDATES], key=lambda row: len(objections(resolution, row)))
    if rows:
        reading.do("why", product=exchange.engine.stock.catalog.id(rows[0]))
