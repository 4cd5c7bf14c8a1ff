"""How a product stands beside the others of its page, in words. Whether a claim is true is not decided here."""

from functools import cache, lru_cache
from typing import Any

from pickwise.knowledge_base.model import Attribute, Direction
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.phrases import capitalized
from pickwise.language.wording.scales import is_mass
from pickwise.quantities import is_currency


class Claims:
    def __init__(self, describer: Describer) -> None:
        self._describer, self._say = describer, describer.say
        self._cell = lru_cache(1024, typed=True)(describer.cell)  # most of a page is compared with one product
        self._comparative = cache(self._word_comparative)

    def highlight(self, claim: str) -> str:
        return capitalized(self._say("highlight", claim=claim))

    def drawback(self, claim: str) -> str:
        return self._say("drawback", claim=claim)

    def extreme(self, attribute: Attribute, value: Any, way: Direction, better: Direction) -> str:
        text = self._cell(attribute.name, value)
        if better == "less" and is_mass(attribute.unit):  # where more is better, it may be a load and not a weight
            return self._say("claim_lightest" if way == "less" else "claim_heaviest", value=text)
        if words := getattr(attribute, way):
            key = "claim_beyond_all" if attribute.unit else "claim_beyond_all_named"  # "at D" would not say of what
            return self._say(key, comparative=words[0], attribute=attribute.label, value=text)
        key = "claim_most" if way == "more" else "claim_least"
        return self._say(f"{key}_grade" if attribute.order else key, attribute=attribute.label, value=text)

    def beyond(self, attribute: Attribute, value: Any, way: Direction, other: Any, number: int) -> str:
        name, shared = attribute.name, {"comparative": self._comparative(attribute.name, way), "number": number}
        if attribute.kind == "number" and is_currency(attribute.unit):
            return self._say("claim_beyond_by", difference=self._cell(name, round(abs(value - other), 6)), **shared)
        return self._say("claim_beyond", value=self._cell(name, value), other=self._cell(name, other), **shared)

    def _word_comparative(self, name: str, way: Direction) -> str:
        attribute = self._describer.kb.products.attributes[name]
        if words := getattr(attribute, way):
            return str(words[0])
        return self._say("claim_higher" if way == "more" else "claim_lower", attribute=attribute.label)

    def only(self, attribute: Attribute, value: Any) -> str:
        if isinstance(value, bool):
            return self._say("claim_only_marked" if value else "claim_only_unmarked", attribute=attribute.label)
        return self._say("claim_only", attribute=attribute.label, value=self._cell(attribute.name, value))

    def unknown(self, attribute: Attribute) -> str:
        return self._describer.fact(attribute.name, None)

    def unlike_namesake(self, values: dict[str, Any], number: int) -> str:
        facts = [self._describer.fact(name, value) for name, value in values.items()]
        return self._say("claim_namesake", number=number, values=self._describer.phrases.listed(facts))
