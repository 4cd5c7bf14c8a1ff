"""One message's actions, carried out on the state. Every change to what the shopper has said happens here."""

from collections.abc import Callable
from typing import Any, Literal

from pickwise.dialog import explaining
from pickwise.dialog.recommender import Recommender
from pickwise.dialog.state import MAX_STEPS, Preferences, State, Step, still_valid
from pickwise.engine.critiques import Critique, Wish
from pickwise.engine.defaults import assume
from pickwise.engine.engine import Outcome
from pickwise.engine.resolution import Resolution
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import find_question, plain, read_answer
from pickwise.knowledge_base.model import Question
from pickwise.models import Product, Table
from pickwise.text import mend, quoted
from pickwise.wording.results import plain_answers

# What follows: the same again, whatever is due, a question even if few products are left, or a page of results.
Next = Literal["same", "due", "question", "results", "more", "done"]
_PREFERENCES = tuple(Preferences.model_fields)


class Refusal(InputError):
    """In the shopper's language, for an action that is well formed but cannot be carried out now."""


class Exchange:
    def __init__(self, recommender: Recommender, state: State, user: str | None) -> None:
        self.recommender, self.state, self.user = recommender, state, user
        self.kb, self.engine = recommender.kb, recommender.engine
        self.describer = recommender.presenter.describer
        self.say = self.describer.say
        self.said: list[str] = []
        self.noted: list[str] = []
        self.next: Next = "same"
        self.wanted: Question | None = None  # to be asked next, whatever is due
        self.comparison: Table | None = None
        self.chosen: Product | None = None
        self._take_up(state.answers)
        self._mark()

    @property
    def resolution(self) -> Resolution:
        return self.engine.resolve(dict(self.given), tuple(self.state.priorities))

    def outcome(self, top: int) -> Outcome:
        outcome = self.recommender.outcome(self.resolution, top, self.state.weights or None, self.user, self.state.id)
        critiques = self.critiques()
        return self.engine.critiqued(outcome, critiques, top) if critiques and outcome.count else outcome

    def critiques(self) -> list[Critique]:
        rows = ((self.engine.stock.catalog.row_of(product), Wish(*wish)) for product, *wish in self.state.critiques)  # type: ignore[arg-type]
        return [
            Critique(row, wish)
            for row, wish in rows
            if row is not None and wish.attribute in self.engine.critic.attributes
        ]

    def carry_out(self, action: dict[str, Any]) -> None:
        arguments = dict(action)
        step: Callable[..., None] = getattr(self, f"_do_{arguments.pop('action')}")
        step(**arguments)

    def close(self) -> None:
        """Writes the answers back to the state, with a step that undoes what changed."""
        state, before = self.state, self._before
        undo = {key: old for key, old in self._preferences.items() if old != getattr(state, key)}
        if replaced := {name: plain(old) for name, old in before.items() if self.given.get(name, ...) != old}:
            undo["answers"] = replaced
        if opened := [name for name in self.given if name not in before]:
            undo["opened"] = opened
        if undo:
            state.trail = [*state.trail[1 - MAX_STEPS :], Step(asking=self._asking, **undo)]
        state.answers = plain_answers(self.given)

    def _mark(self) -> None:
        self._before, self._asking = dict(self.given), self.state.asking
        self._preferences = {key: getattr(self.state, key) for key in _PREFERENCES}

    def _take_up(self, answers: dict[str, Any]) -> None:
        """The knowledge base may have been edited since the state was made."""
        state, questions = self.state, self.kb.questions
        self.given, stale = still_valid(self.kb, answers)
        if stale:
            labels = [questions[name].label if name in questions else quoted(name) for name in stale[:10]]
            self.said.append(self.say("stale", questions=self.describer.phrases.listed(labels)))
        if stale or (state.asking is not None and state.asking not in questions):
            state.asking, self.next = None, "due"
        if state.weights:
            weights = {name: weight for name, weight in state.weights.items() if name in self.kb.utility}
            state.weights = weights if any(weights.values()) else {}

    def _question(self, name: str | None) -> Question:
        if name is None and self.state.asking is None:
            raise Refusal(self.say("no_question"))
        return find_question(self.kb.questions, self.state.asking if name is None else name)

    def _set(self, question: Question, value: Any) -> None:
        self.given[question.name] = value
        self.noted.append(self.describer.named_answer(question, value))
        self._settle(question, unsure=False)

    def _settle(self, question: Question, *, unsure: bool) -> None:
        state = self.state
        state.unsure = [name for name in state.unsure if name != question.name] + [question.name] * unsure
        state.accepted = [name for name in state.accepted if name != question.name]
        state.critiques = []  # they were about products that may no longer fit
        self.next = "results" if self.next == "results" else "due"

    def _showable(self, product: str) -> int:
        row, resolution = self.recommender.row_of(product), self.resolution
        if resolution.status == "incomplete" or not resolution.allowed[row]:
            raise Refusal(explaining.why(self.recommender, self.outcome(0), row))
        return row

    def _do_answer(self, question: str, value: Any) -> None:
        asked = self._question(question)
        self._set(asked, read_answer(asked, value))

    def _do_waive(self, question: str | None = None) -> None:
        asked = self._question(question)
        if asked.required:
            raise Refusal(self.say("required", question=asked.label))
        self._set(asked, None)

    def _do_unsure(self, question: str | None = None) -> None:
        asked = self._question(question)
        if asked.required:
            self.said += [self.say("required", question=asked.label), asked.help or ""]
            return
        self.given.pop(asked.name, None)
        self._settle(asked, unsure=True)
        default = self.default(asked)
        assumed = default is not None and self.describer.named_answer(asked, default)
        self.said.append(
            self.say("unsure_assumed", answers=assumed) if assumed else self.say("unsure", question=asked.label)
        )

    def default(self, question: Question) -> Any:
        resolution = self.resolution
        default = (
            assume(resolution, self.recommender.votes(resolution))[0].get(question.name) if question.defaults else None
        )
        return default and default.value

    def _do_accept_default(self, question: str | None = None) -> None:
        asked = self._question(question)
        if (value := self.default(asked)) is None:
            raise Refusal(self.say("no_default", question=asked.label))
        self._set(asked, value)
        self.state.accepted = [*self.state.accepted, asked.name]

    def _do_ask(self, question: str | None = None) -> None:
        self.wanted, self.next = self._question(question), "question"

    def _do_help(self, question: str | None = None) -> None:
        if question is None and self.state.asking is None:
            self.said.append(self.say("help"))
            return
        asked = self._question(question)
        purpose = "purpose_order" if asked.name not in self.engine.matcher.cluster_of else "purpose_filter"
        self.said.append(asked.help or self.say(purpose, question=asked.label))
        if question is None:
            self.said.append("\n" + self.say("help") + "\n")

    def _do_back(self) -> None:
        state = self.state
        if not state.trail:
            self.said.append(self.say("no_way_back"))
            return
        *state.trail, step = state.trail
        for key in step.model_fields_set.intersection(_PREFERENCES):
            setattr(state, key, getattr(step, key))
        self._take_up(
            {name: plain(value) for name, value in self.given.items() if name not in step.opened} | step.answers
        )
        self._mark()
        self.said.append(self.say("went_back"))
        self.wanted, self.next = self.kb.questions.get(step.asking or ""), "due"

    def _do_restart(self) -> None:
        self.given, self.next = {}, "due"
        for key, value in Preferences():
            setattr(self.state, key, value)
        self.state.shown = []
        self.said.append(self.say("restarted"))

    def _do_results(self) -> None:
        self.next = "results"

    def _do_more(self) -> None:
        self.next = "more"

    def _do_continue(self) -> None:
        self.next = "question"

    def _do_repeat(self) -> None:
        self.next = self.next if self.state.asking else "due"

    def _do_answers(self) -> None:
        resolution, lines = self.resolution, []
        for name in (name for name in self.kb.questions if name in self.given or name in resolution.implied):
            line = self.describer.named_answer(
                self.kb.questions[name], self.given.get(name, resolution.implied.get(name))
            )
            if name not in self.given or name in resolution.dropped:
                line = self.say("answer_dropped" if name in self.given else "answer_implied", answer=line)
            elif self.given[name] is not None and name not in resolution.in_force:
                line = self.say("answer_set_aside", answer=line)
            lines.append(f"- {line}")
        self.said.append("\n".join([self.say("answers_so_far"), *lines, ""]) if lines else self.say("no_answers"))

    def _do_repair(self, index: int) -> None:
        repairs = self.outcome(0).repairs
        if not 0 <= index < len(repairs):
            raise Refusal(self.say("no_repair"))
        for name, value in repairs[index].changes.items():
            self._set(self.kb.questions[name], value)

    def _do_prioritize(self, questions: list[str]) -> None:
        self.state.priorities = list(self.recommender.read_priorities(questions))
        if questions:
            self.said.append(self.say("prioritized", questions=self.describer.labels(self.state.priorities)))
        self._reorder()

    def _do_weigh(self, weights: dict[str, Any]) -> None:
        self.state.weights = chosen = self.recommender.read_weights(weights) or {}
        shares = [
            f"{self.kb.utility[name].label} {explaining.percent(weight / sum(chosen.values()))}"
            for name, weight in sorted(chosen.items(), key=lambda item: -item[1])
            if weight and not self.kb.utility[name].private
        ]
        if shares:
            self.said.append(self.say("weighed", weights=self.describer.phrases.listed(shares)))
        self._reorder()

    def _reorder(self) -> None:
        if self.next == "same" and self.state.asking is None:
            self.next = "results"

    def _do_critique(self, attribute: str, direction: Any, product: str | None = None, also: Any = ()) -> None:
        critic, outcome = self.engine.critic, self.outcome(1)
        wishes = [Wish(attribute, direction), *(Wish(**change) for change in also)]
        for wish in wishes:
            if wish.attribute not in critic.attributes:
                raise InputError(
                    f"{quoted(wish.attribute)} has no less or more. {mend(wish.attribute, critic.attributes)}"
                )
        if not outcome.rows:
            raise Refusal(self.recommender.presenter.message(outcome))
        product = product or next(iter(self.state.shown), None)
        row = outcome.rows[0] if product is None else self._showable(product)
        name, changes = self.recommender.presenter.cards.of(row).name, self.describer.wishes(wishes)
        critiques = [Critique(row, wish) for wish in wishes]
        if not (left := critic.narrow(outcome.resolution.bits, critiques)).any():
            self.said.append(self.say("no_critique", changes=changes, product=name))
            return
        # Earlier critiques hold for as long as they leave something.
        for earlier in reversed(self.critiques()):
            is_new = all(earlier.wish.attribute != each.wish.attribute for each in critiques)
            if is_new and (fewer := critic.narrow(left, [earlier])).any():
                critiques, left = [earlier, *critiques], fewer
        self.state.critiques = [(self.engine.stock.catalog.id(row), *wish) for row, wish in critiques]
        self.said.append(self.say("critiqued", changes=changes, product=name))
        self.state.asking, self.next = None, "results"

    def _do_why(self, product: str) -> None:
        self.said.append(explaining.why(self.recommender, self.outcome(0), self.recommender.row_of(product)) + "\n")

    def _do_compare(self, products: list[str]) -> None:
        self.comparison = explaining.compare(self.recommender, self.outcome(0), list(map(self._showable, products)))
        self.said.append(self.say("comparing", products=self.describer.phrases.listed(self.comparison.columns[1:])))

    def _do_choose(self, product: str) -> None:
        row = self._showable(product)
        (self.chosen,) = self.recommender.presenter.products(self.outcome(0), [row])
        against = self.recommender.presenter.exclusions(self.resolution, row)
        self.chosen.unmet = list(dict.fromkeys(name for each in against for name in each.answers))
        self.said.append(self.say("chosen", product=self.chosen.name))
        self.next = "done"
