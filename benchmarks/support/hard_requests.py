"""Every call and action on the gadgets, each in its usual form and in its most costly ones."""

import random
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any, NamedTuple

import pickwise
from benchmarks.support.gadgets import short_name
from pickwise.dialog.conversation import MAX_MESSAGE
from pickwise.dialog.state import MAX_SHOWN
from pickwise.language import LANGUAGES
from pickwise.recommender.recommender import MAX_TOP

_RESULTS = {"action": "results"}
_NOTHING_FITS = {"budget": 60, "weight": 0.4, "memory": 64, "screen": {"min": 18}}


class Request(NamedTuple):
    name: str
    call: str  # a method of the advisor
    arguments: dict[str, Any]


class Shopper:
    """Has numbers and products that no cache has seen. The requests' states come from an advisor of their own."""

    def __init__(self, advisor: pickwise.Advisor, products: list[dict[str, Any]], seed: int) -> None:
        self._advisor, self._chance = advisor, random.Random(seed)
        self._products = cycle(self._chance.sample(products, len(products)))

    def requests(self) -> Iterator[Request]:
        yield from self._calls()
        yield from self._actions()
        yield from self._typed()
        yield from self._names()
        yield from self._long_messages()
        yield from self._long_conversations()

    def plain(self) -> dict[str, Any]:
        weights = {name: self._chance.uniform(1, 10) for name in ("economy", "power", "portability", "quality")}
        return {"answers": self._answers(), "weights": weights}

    def _calls(self) -> Iterator[Request]:
        for case, answers in (("", self._answers), (", no answers", dict), (", nothing fits", self._dead_end)):
            yield Request(f"counts{case}", "counts", {"answers": answers()})
            yield Request(f"start{case}", "start", {"answers": answers()})
            yield Request(f"why_not{case}", "why_not", {"product": self._id(), "answers": answers()})
            for top in (10, MAX_TOP):
                yield Request(f"recommend {top}{case}", "recommend", {"answers": answers(), "top": top})
                yield Request(f"varied {top}{case}", "recommend", {"answers": answers(), "top": top, "variety": True})
                for call in ("similar", "goes_with"):
                    yield Request(
                        f"{call} {top}{case}", call, {"product": self._id(), "answers": answers(), "top": top}
                    )
        product = next(self._products)
        narrow = {"brand": [product["brand"]], "needs": product["features"].split("|"), "budget": product["price"]}
        yield Request(f"near misses {MAX_TOP}", "recommend", {"answers": narrow | {"weight": 0.6}, "top": MAX_TOP})
        for language in LANGUAGES:
            yield Request(f"recommend in {language}", "recommend", {"answers": self._answers(), "language": language})
        for tool in self._advisor.tool_schema():
            takes = tool["parameters"]["properties"]
            given = {"answers": self._answers(), "product": self._id(), "variety": True}
            given["top"] = takes.get("top", {}).get("maximum")
            arguments = {key: value for key, value in given.items() if key in takes}
            yield Request(f"tool {tool['name']}", "call_tool", {"name": tool["name"], "arguments": arguments})

    def _actions(self) -> Iterator[Request]:
        bare = "waive unsure accept_default ask help back restart results more continue answers repeat"
        for action in bare.split():
            yield self._reply(action, {"action": action}, self._advisor.start(self._answers()))
        yield self._reply("repair", {"action": "repair", "index": 0}, self._list(self._dead_end()))
        for action in ("why", "like", "choose", "about"):
            yield self._reply(action, {"action": action, "product": self._id()})
        features = sorted({each for product in self._some(50) for each in product["features"].split("|")})[:20]
        for name, arguments in {
            "answer": {"question": "memory", "value": 16},
            "prioritize": {"questions": ["weight", "budget"]},
            "weigh": {"weights": {"power": 3, "economy": 1}},
            "critique": {"product": self._id(), "attribute": "price", "direction": "less"},
            "compare": {"products": [each["sku"] for each in self._some(10)]},
            "define": {"term": "memory"},
            "define a name": {"term": next(self._products)["title"]},
            "sort": {"attribute": "price", "direction": "more"},
            "sort by few values": {"attribute": "screen", "direction": "less"},
            "chat": {"kind": "thanks"},
            "filter by a number": {"attribute": "rating", "value": {"min": 3.1, "max": 4.7}},
            "filter by 20 series": {"attribute": "series", "value": [each["series"] for each in self._some(20)]},
            "filter by 20 names": {"attribute": "title", "value": [each["title"] for each in self._some(20)]},
            "filter by an unknown name": {"attribute": "title", "value": self._misspelt()},
            "filter out 20 features": {"attribute": "features", "value": {"not": features}},
        }.items():
            yield self._reply(name, {"action": name.split()[0], **arguments})
        for at in (0, -1):
            turn = self._list(self._answers())
            yield self._reply(f"button {at}", self._advisor.buttons(turn)[at].payload, turn)

    def _typed(self) -> Iterator[Request]:
        english = (
            "a laptop under 900, at least 16 GB|skip|I don't know|back|start over|show results|more|help|my answers|"
            "price matters most|like the second but lighter|more like 2|why 3?|compare 1 and 2|"
            "how much is the second one?|what is memory?|show me the cheapest|a silver one|"
            "I'll take the first one|hello"
        )
        chinese = (
            "3000到6000元，15寸左右|一千五以内|随便|不知道|返回|重新开始|看结果|还有别的吗|帮助|价格最重要|便宜一点|第二个不错，有类似的吗|"
            "为什么推荐第三个|比较第一个和第二个|这款多少钱？|memory是什么意思？|哪个最便宜？|就要第二个了|谢谢"
        )
        for message in f"{english}|{chinese}|ein Laptop unter 900 Euro|un portatile sotto i 900 euro".split("|"):
            yield self._reply(f'"{message}"', message)
        yield self._reply("a conversation in Chinese", "一千五以内", self._advisor.start(language="zh"))
        yield self._reply("a typed repair", "1", self._list(self._dead_end()))
        choosing = self._advisor.reply(self._list({}).state, {"action": "choose", "product": self._id()})
        yield self._reply("a typed variant", "the black one with 16 GB", choosing)

    def _names(self) -> Iterator[Request]:
        names: dict[str, Callable[[], str]] = {
            "a name": lambda: next(self._products)["title"],
            "a short name": lambda: short_name(next(self._products)),
            "an id": self._id,
            "a misspelt name": self._misspelt,
            "a series": lambda: next(self._products)["series"],
            "a common part": lambda: " ".join(next(self._products)["title"].split()[3:7]),
            "a common word": lambda: next(self._products)["title"].split()[3],
            "a Chinese part": lambda: "轻薄笔记本",
        }
        for kind, name in names.items():
            for form in (
                "why not {}?",
                "what about the {}?",
                "I'll take the {}",
                "something like the {}",
                "I don't like the {}",
                "为什么没有{}",
            ):
                yield self._reply(form.format(f"<{kind}>"), form.format(name()))
            yield self._reply(f"compare ten of <{kind}>", "compare " + " and ".join(name() for _ in range(10)))
            yield self._reply(f"longest, why not <{kind}>", _longest(lambda name=name: f"why not {name()}? "))
        yield self._reply(
            "why not <a short name>, nothing fits", f"why not {names['a short name']()}?", self._list(self._dead_end())
        )

    def _long_messages(self) -> Iterator[Request]:
        pick = self._chance.randrange
        for name, part in {
            "wishes": lambda: f"under {pick(500, 3000)} dollars, not {next(self._products)['brand']}, ",
            "numbers": lambda: f"{pick(5000)} ",
            "commands": lambda: self._chance.choice(["cheaper. ", "lighter. ", f"more like {pick(1, 6)}. ", "more. "]),
            "story": lambda: "My old one broke last week when I was travelling, and I need something for work. ",
            "unknown words": lambda: "".join(self._chance.choices("abcdefghiklmnoprstu", k=7)) + " ",
            "Chinese": lambda: f"我想要一台{pick(500, 3000)}元以内的电脑，不要太重，",
            "marks": lambda: self._chance.choice("?,.!-1a"),
        }.items():
            yield self._reply(f"longest, {name}", _longest(part))

    def _long_conversations(self) -> Iterator[Request]:
        more, cheaper = {"action": "more"}, {"action": "critique", "attribute": "price", "direction": "less"}
        for name, opening in (("", []), (" after likes", ["more like 2"] * 6), (" after critiques", [cheaper] * 6)):
            turn = self._list(self._answers())
            pages = MAX_SHOWN // len(turn.result.products)
            for message in opening:
                turn = self._advisor.reply(turn.state, message)
            yield self._reply(f"more{name}", more, turn)
            for _ in range(pages - 2):
                turn = self._advisor.reply(turn.state, more)
            yield self._reply(f"the last page{name}", more, turn)
            yield self._reply(f"a name on the last page{name}", f"why not {short_name(next(self._products))}?", turn)
            yield self._reply(f"a button on the last page{name}", self._advisor.buttons(turn)[-1].payload, turn)

    def _reply(self, name: str, message: Any, turn: pickwise.Turn | None = None) -> Request:
        return Request(name, "reply", {"state": (turn or self._list(self._answers())).state, "message": message})

    def _list(self, answers: dict[str, Any]) -> pickwise.Turn:
        return self._advisor.reply(self._advisor.start(answers).state, _RESULTS)

    def _answers(self) -> dict[str, Any]:
        return {"budget": round(self._chance.uniform(600, 3000), 2), "weight": round(self._chance.uniform(1, 3.4), 3)}

    def _dead_end(self) -> dict[str, Any]:
        return _NOTHING_FITS | {"budget": round(self._chance.uniform(60, 200), 2)}

    def _some(self, count: int) -> list[dict[str, Any]]:
        return [next(self._products) for _ in range(count)]

    def _id(self) -> str:
        return next(self._products)["sku"]

    def _misspelt(self) -> str:
        product = next(self._products)
        return product["title"].replace(product["series"], product["series"][:-1] + "q")


def _longest(part: Callable[[], str]) -> str:
    message = ""
    while len(longer := message + part()) <= MAX_MESSAGE:
        message = longer
    return message
