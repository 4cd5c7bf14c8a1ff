"""The public facade. It does the I/O, and wires the other parts together."""

import datetime
import gc
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pickwise.catalog.arrow import release_memory
from pickwise.cf_fallback.serving import Customer
from pickwise.cf_fallback.store import without_history
from pickwise.cf_fallback.store.arguments import read_event, read_name
from pickwise.cf_fallback.store.records import Kind
from pickwise.dialog.buttons import Keyboard
from pickwise.dialog.conversation import Dialog
from pickwise.errors import AuthorError, CatalogError, InputError
from pickwise.knowledge_base.loading import AtHand, load_knowledge_base
from pickwise.knowledge_base.locating import locate
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.knowledge_base.reloading import CatalogGuard, HeldBack, feeds_of, stamps_before
from pickwise.knowledge_base.translating import read_language, translated
from pickwise.language import LANGUAGES
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.phrases import BUILT_IN
from pickwise.models import EXTRAS, Button, Exclusion, Extra, Product, Result, SimilarUser, Turn
from pickwise.recommender import tools
from pickwise.recommender.gate import Gate
from pickwise.recommender.handoff import Shopper
from pickwise.recommender.recommender import Recommender, read_top

if TYPE_CHECKING:
    from pickwise.cf_fallback.serving.memory import Memory

Answers = Mapping[str, Any]

_LARGE = 100_000  # products from which it is worth a short pause to free the version that is no longer in use


def load(source: str | os.PathLike[str], catalog: Any = None, language: str | None = None) -> "Advisor":
    """Reads a knowledge base by its path, or a bundled example by name.

    `catalog` stands in for catalog.source. `language` is for the requests that name none.
    """
    return Advisor(locate(source), catalog, language=language)


class Edition:
    """An advisor in one language."""

    def __init__(
        self, original: KnowledgeBase, language: str, memory: "Memory | None", twin: Recommender | None = None
    ) -> None:
        self.recommender = Recommender(translated(original, language), memory, twin)
        self.dialog = Dialog(self.recommender)
        self.gate = Gate(self.recommender, memory.audit if memory and memory.is_audited else None)
        self._remembered = None if language == original.language else language
        if original.dialog.model:  # now, so that the author sees any error and no shopper waits for a download
            from pickwise.language.reading.needs import load_model

            load_model(self.recommender.kb)

    def start(self, answers: object, user: str | None) -> Turn:
        return self.dialog.start(answers, user, self._remembered)

    def warmed(self) -> "Edition":
        """Build now what the first request of each kind would otherwise build while every other request waits."""
        from pickwise.dialog.warming import warm

        warm(self.recommender, self.dialog)
        return self


class Snapshot:
    """One version of an advisor. A reload replaces it in one step, so that a request sees one version throughout."""

    def __init__(self, original: KnowledgeBase, memory: "Memory | None", language: str | None) -> None:
        self._original, self.memory = original, memory
        language = original.language if language is None else read_language(language)
        usual = Edition(original, language, memory)
        self.recommender, self.dialog = usual.recommender, usual.dialog
        self._editions: dict[str | None, Edition] = {None: usual, language: usual}
        self._building = threading.Lock()

    @property
    def languages(self) -> list[str]:
        """Those that the knowledge base has its own texts in."""
        return list(dict.fromkeys([self._original.language, *self._original.translations]))

    def has_edition(self, language: str | None) -> bool:
        return language in self._editions

    def edition(self, language: object) -> Edition:
        """Return the advisor in a language, or in its usual one for None. Each is built when it is first asked for."""
        if language is None:
            return self._editions[None]
        if (code := read_language(language)) not in self._editions:
            with self._building:
                if code not in self._editions:
                    self._editions[code] = Edition(self._original, code, self.memory, self.recommender)
        return self._editions[code]

    def language_of(self, state: object) -> str:
        """Return a conversation's language. A state that is damaged is left for the dialog to refuse."""
        language = state.get("language") if isinstance(state, (dict, Mapping)) else None
        return language if isinstance(language, str) and language in LANGUAGES else self._original.language

    def edition_of(self, state: object) -> Edition:
        return self.edition(self.language_of(state))

    @property
    def fingerprint(self) -> str:
        """The version as one text."""
        version = self._original.version
        return f"{version.rules}-{version.catalog}"

    @property
    def is_audited(self) -> bool:
        return self.memory is not None and self.memory.is_audited

    def noted(self, turn: Turn, user: str | None, client: str | None = None) -> Turn:
        """Add the turn to the history, if there is one. `client` is the address of an anonymous caller.

        The audit record comes first, so that a turn which is refused leaves nothing to learn from.
        """
        if self.memory and (handoff := self.recommender.handoff):
            if self.memory.is_audited:
                self.edition_of(turn.state).gate.audit_turn(turn, user)
            self.memory.note(turn, user, handoff.arm(Shopper(user, turn.conversation)), client=client)
        return turn

    def call_tool(self, name: object, arguments: object, user: str | None) -> dict[str, Any]:
        return tools.call_tool(lambda language: self.edition(language).gate, name, arguments, user)

    def warm(self) -> None:
        """Build now what the first requests would otherwise build while every other request waits."""
        self.edition(None).warmed().dialog.listener.warm(LANGUAGES)  # a shopper may type in any


class Advisor:
    """A loaded knowledge base, ready to recommend. It is safe to share between threads."""

    def __init__(
        self,
        path: Path,
        catalog: Any = None,
        guard: CatalogGuard | None = None,
        language: str | None = None,
        at_hand: AtHand = None,
    ) -> None:
        self._language, self._is_warmed = language, False
        self._path, self._folder, self._frame = path, Path.cwd(), catalog
        self._guard, self._reloading = guard or CatalogGuard(), threading.Lock()
        self.refused: type[Exception] | None = None  # the kind of error, while the latest reload stands refused
        self._load(None, self._prepare, at_hand)

    @property
    def dialog(self) -> Dialog:
        return self.snapshot.dialog

    @property
    def recommender(self) -> Recommender:
        return self.snapshot.recommender

    @property
    def memory(self) -> "Memory":
        if self.snapshot.memory is None:
            raise without_history(self.knowledge_base)
        return self.snapshot.memory

    @property
    def knowledge_base(self) -> KnowledgeBase:
        return self.recommender.kb

    @property
    def describer(self) -> Describer:
        return self.recommender.describer

    def reload(self) -> None:
        """Takes up an edited file or catalog. On an error, or if the catalog looks cut short, the old one stays.

        A feed is fetched anew. If its address fails, the last good copy serves, and a warning is logged.
        """
        reload_if(self, self._prepare, None)
        free_replaced(self)
        for version in feeds_of(self.knowledge_base):
            if (kind := version.feed.copies.status().kind) in ("content", "cut"):
                raise (HeldBack if kind == "cut" else CatalogError)(version.feed.warning())

    def warm(self) -> None:
        """Builds now what the first requests would wait for. From then on, `reload` does so for each new version."""
        self._is_warmed = True
        self.snapshot.warm()

    def _prepare(self, snapshot: Snapshot) -> bool:
        if self._is_warmed:
            snapshot.warm()
        return True

    def _load(self, old: KnowledgeBase | None, is_ready: Callable[[Snapshot], bool], at_hand: AtHand) -> bool:
        path = self._path if Path.cwd() == self._folder else self._folder / self._path
        before = stamps_before(path, old)
        kb, memory = load_knowledge_base(path, BUILT_IN, self._frame, at_hand), None
        baseline = self._guard.check(kb, old, before)
        if kb.history:
            from pickwise.cf_fallback.serving.memory import Memory

            memory = Memory(kb)
        if not is_ready(snapshot := Snapshot(kb, memory, self._language)):
            return False
        self._guard.keep(baseline)
        self.snapshot, self.refused = snapshot, None
        release_memory()
        return True

    def recommend(
        self,
        answers: Answers | None = None,
        top: int = 10,
        priorities: Sequence[str] | None = None,
        weights: Mapping[str, float] | None = None,
        user: str | None = None,
        language: str | None = None,
        variety: bool = False,
    ) -> Result:
        """The best products that meet the answers or, when none does, as many of them as can be kept.

        With `variety`, those after the first are picked to serve as many tastes as they can, each with a badge.
        """
        gate = self.snapshot.edition(language).gate
        return gate.recommend(answers, top, priorities, weights, read_name("user", user), variety)

    def counts(
        self, answers: Answers | None = None, priorities: Sequence[str] | None = None
    ) -> dict[str, dict[Any, int]]:
        """For each open question, how many products each option or suggestion would leave."""
        return self.recommender.counts(answers, priorities)

    def why_not(self, product: str, answers: Answers | None = None, language: str | None = None) -> list[Exclusion]:
        """The rules and answers that exclude a product; empty if it meets them all."""
        return self.snapshot.edition(language).recommender.why_not(product, answers)

    def similar(
        self, product: str, answers: Answers | None = None, top: int = 10, language: str | None = None
    ) -> list[Product]:
        """The products most like one, among those that the answers allow."""
        return self.snapshot.edition(language).gate.similar(product, answers, top, None)

    def goes_with(
        self, product: str, answers: Answers | None = None, top: int = EXTRAS, language: str | None = None
    ) -> list[Extra]:
        """For each entry of the knowledge base's `goes_with`, what it offers with a product."""
        return self.snapshot.edition(language).gate.goes_with(product, answers, top, None)

    def similar_users(self, user: str, top: int = 10) -> list[SimilarUser]:
        """The users most like one, by events or, for one who has none, by answers."""
        memory, name, top = self.memory, read_name("user", user), read_top(top)
        if name is None:
            raise InputError("Name the user whose neighbours you want.")
        return memory.similar_users(name, top)

    def tool_schema(self) -> list[dict[str, Any]]:
        """Tools for a language model's function calling, each with `name`, `description` and `parameters`."""
        return tools.tool_schema(self.describer)

    def call_tool(
        self, name: str, arguments: Mapping[str, Any] | str | None, user: str | None = None
    ) -> dict[str, Any]:
        """Carries out a model's call, and returns JSON-ready data. An InputError's text is meant for the model."""
        return self.snapshot.call_tool(name, arguments, read_name("user", user))

    def predict_rating(self, user: str | None, product: str) -> float:
        """The rating that a user is likely to give. For a stranger, the product's usual one."""
        memory, user = self.memory, read_name("user", user)
        product, model = self._id_of(product), memory.ranker()
        customer = Customer(user, () if user is None else memory.events_of(user), {})
        rating = model.rating(customer, product) if model else None
        if rating is None:
            raise AuthorError("No model has been trained on ratings. Record or import some, then run `pickwise train`.")
        return rating

    def start(self, answers: Answers | None = None, user: str | None = None, language: str | None = None) -> Turn:
        """The first turn of a conversation. Its state remembers the language."""
        snapshot, user = self.snapshot, read_name("user", user)
        return snapshot.noted(snapshot.edition(language).start(answers, user), user)

    def reply(self, state: Mapping[str, Any], message: str | Mapping[str, Any], user: str | None = None) -> Turn:
        """The next turn, after what the shopper typed, a button's payload, or an action as a dict."""
        snapshot, user = self.snapshot, read_name("user", user)
        return snapshot.noted(snapshot.edition_of(state).dialog.reply(state, message, user), user)

    def buttons(self, turn: Turn) -> list[Button]:
        """What the shopper can press after a turn in a chat, each with a label and a short payload for `reply`."""
        if not isinstance(turn, Turn):
            raise InputError(f"buttons takes a turn, not {type(turn).__name__}.")
        return Keyboard(self.snapshot.edition_of(turn.state).recommender, turn).buttons()

    def record(
        self,
        product: str,
        event: Kind = "purchase",
        user: str | None = None,
        conversation: str | None = None,
        rating: float | None = None,
        time: datetime.date | float | str | None = None,
        key: str | None = None,
        basket: str | None = None,
    ) -> bool:
        """Returns once the event is safe in the store: True, or False if one with this `key` was there already."""
        store, product = self.memory.store, self._id_of(product)
        return bool(store.add_events([read_event(product, event, user, conversation, rating, time, key, basket)]))

    def _id_of(self, product: str) -> str:
        recommender = self.recommender
        return recommender.kb.products.catalog.id(recommender.row_of(product))


def reload_if(advisor: Advisor, is_ready: Callable[[Snapshot], bool], at_hand: AtHand) -> bool:
    """Reload, but let `is_ready` prepare the new version or decline it. Return whether it is now in use."""
    with advisor._reloading:
        try:
            return advisor._load(advisor.knowledge_base, is_ready, at_hand)
        except Exception as error:
            advisor.refused = type(error)
            raise


def free_replaced(advisor: Advisor) -> None:
    """Call this after a reload. A version's parts refer to each other, and Python may not look for those for hours."""
    if len(advisor.knowledge_base.products.catalog) >= _LARGE:
        gc.collect()
        release_memory()
