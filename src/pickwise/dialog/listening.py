"""The dialog's side of reading a message. The reader gets plain data, and what needs the engine is settled here."""

from collections.abc import Iterable, Mapping

from pickwise.dialog.offers import offer_keys
from pickwise.dialog.pages import in_view
from pickwise.dialog.variants import Choice, open_choice
from pickwise.dialog.visit import Visit
from pickwise.engine.reasons import Demands
from pickwise.engine.repairs import find_repairs
from pickwise.knowledge_base.number_uses import NumberUse
from pickwise.language.reading.context import Context
from pickwise.language.reading.products import offer_product
from pickwise.language.reading.reader import Reader
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.tokens import prepared
from pickwise.language.reading.variants import is_list_command, read_place, read_variants
from pickwise.recommender.recommender import Recommender
from pickwise.text import fold

_LONGEST_PICK = 30  # words


class Listener:
    def __init__(self, recommender: Recommender, number_uses: Mapping[str, NumberUse]) -> None:
        self._reader = Reader(recommender.describer, recommender.cards, number_uses)

    def warm(self, languages: Iterable[str]) -> None:
        self._reader.warm(languages)

    def read(self, message: str, visit: Visit) -> Reading:
        context = _context_of(visit)
        choice = open_choice(visit, visit.state.choosing)
        if choice and fold(message) not in context.offers:
            reading = self._reader.blank(context)
            self._read_variant(message, visit, choice, reading)
            if reading:
                return reading
        reading = self._reader.read(message, context)
        if choice and fold(message) not in context.offers:
            self._hold_back_choices(message, choice, reading)
        if reading.why_one_of:
            broken_by = Demands(visit.resolution).broken_by
            closest = min(reading.why_one_of, key=lambda row: len(broken_by(row)))
            reading.do("why", product=visit.kb.products.catalog.id(closest))
        return reading

    def _hold_back_choices(self, message: str, choice: Choice, reading: Reading) -> None:
        """ "I'll take it" does not say in which size, and "I'll take the nice one" hardly means another product."""
        shown, id_of = reading.context.shown, reading.kb.products.catalog.id
        for action in [each for each in reading.actions if each["action"] == "choose"]:
            if action["product"] == id_of(choice.row):
                action["options"] = choice.picked
            elif action["product"] in shown and not is_list_command(
                self._reader.scan(prepared(message))[0], len(shown)
            ):
                reading.actions.remove(action)
                offer_product(action["product"], reading)
                reading.remark("is_meant")

    def _read_variant(self, message: str, visit: Visit, choice: Choice, reading: Reading) -> None:
        """Take the message as the reply to "which variant?", if it is one."""
        offers, text = choice.question().offers, prepared(message)
        for offer in offers:
            if text.rstrip(".") == offer["key"] or text == prepared(offer["label"]):
                reading.actions.append(offer["action"])
                return
        words, _ = self._reader.scan(text)
        if len(words) > _LONGEST_PICK:
            return
        spellings = {row: choice.spellings(row) for row in choice.fitting}
        places = max(len(offers), len(visit.state.shown))
        if found := read_variants(message, words, spellings, choice.options, choice.words_around(), places):
            left = set(choice.left)
            # What was picked before holds, unless the shopper now names another value for it.
            reading.actions.append(choice.action_for([row for row in found if row in left] or found))
        elif is_list_command(words, len(visit.state.shown)):
            return
        elif (place := read_place(words, len(offers))) is not None:
            reading.actions.append(offers[place]["action"])
        elif found is not None:
            reading.remark("no_such_variant")


def _context_of(visit: Visit) -> Context:
    state, resolution, questions = visit.state, visit.resolution, visit.kb.questions
    steps = reversed(state.trail)
    return Context(
        pending=questions.get(state.asking or ""),
        options=state.options,
        offers=dict(zip(offer_keys(state.offers), (action for _, action in state.offers), strict=True)),
        shown=state.shown,
        in_view=in_view(visit),
        shown_earlier=state.shown_earlier,
        focus=state.spoken_of,
        has_list_changed=visit.has_list_changed(),
        answers=state.answers,
        latest_changes=[name for step in steps for name in (*step.get("opened", ()), *step.get("answers", ()))],
        priorities=state.priorities,
        effective=resolution.effective,
        dropped=resolution.dropped,
        not_askable=[name for name, each in questions.items() if each.ask_when and not resolution.is_askable(each)],
        fit=resolution.products.holds,
        may_show=visit.may_show,
        repairs=[fix.changes for fix in find_repairs(resolution)] if resolution.status == "relaxed" else [],
    )
