"""The public facade. It does the I/O, and wires the other parts together."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pickwise.dialog.conversation import Dialog
from pickwise.dialog.recommender import Recommender
from pickwise.errors import InputError
from pickwise.examples import EXAMPLES
from pickwise.knowledge_base.loading import load_knowledge_base
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.models import Exclusion, Product, Result, Turn
from pickwise.text import nearest, quoted
from pickwise.wording.describing import Describer
from pickwise.wording.phrases import BUILT_IN

Answers = Mapping[str, Any]


def locate(source: str | os.PathLike[str]) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A knowledge base is named by its path, not by {type(source).__name__}.")
    if os.path.isfile(source):
        return Path(source)
    if isinstance(source, str) and source in EXAMPLES:
        return EXAMPLES[source]
    close = nearest(str(source), EXAMPLES)
    advice = f"Did you mean {quoted(close)}?" if close else f"The bundled examples are {', '.join(EXAMPLES)}."
    raise InputError(f"There is no file or example called {quoted(str(source)[-55:])}. {advice}")


def load(source: str | os.PathLike[str], catalog: Any = None) -> "Advisor":
    """Reads a knowledge base by its path, or a bundled example by name. `catalog` stands in for catalog.source."""
    return Advisor(locate(source), catalog)


class Advisor:
    """Safe to share between threads."""

    def __init__(self, path: Path, catalog: Any = None) -> None:
        self._path, self._folder, self._frame = path, Path.cwd(), catalog
        self.reload()

    @property
    def knowledge_base(self) -> KnowledgeBase:
        return self.dialog.recommender.kb

    @property
    def describer(self) -> Describer:
        return self.dialog.recommender.presenter.describer

    def reload(self) -> None:
        """Takes up an edited file or catalog. On an error the old one stays."""
        path = self._path if Path.cwd() == self._folder else self._folder / self._path
        self.dialog = Dialog(Recommender(load_knowledge_base(path, BUILT_IN, self._frame)))

    def recommend(
        self,
        answers: Answers | None = None,
        top: int = 10,
        priorities: Sequence[str] | None = None,
        weights: Mapping[str, float] | None = None,
        user: str | None = None,
    ) -> Result:
        """The best products that meet the answers or, when none does, as many of them as can be kept."""
        return self.dialog.recommender.recommend(answers, top, priorities, weights, user)

    def counts(
        self, answers: Answers | None = None, priorities: Sequence[str] | None = None
    ) -> dict[str, dict[Any, int]]:
        """For each open question, how many products each option or suggestion would leave."""
        return self.dialog.recommender.counts(answers, priorities)

    def why_not(self, product: str, answers: Answers | None = None) -> list[Exclusion]:
        """The rules and answers that exclude a product; empty if it meets them all."""
        return self.dialog.recommender.why_not(product, answers)

    def similar(self, product: str, answers: Answers | None = None, top: int = 10) -> list[Product]:
        """The products most like one, among those that the answers allow."""
        return self.dialog.recommender.similar(product, answers, top)

    def start(self, answers: Answers | None = None, user: str | None = None) -> Turn:
        """The first turn of a conversation."""
        return self.dialog.start(answers, user)

    def reply(self, state: Mapping[str, Any], message: str | Mapping[str, Any], user: str | None = None) -> Turn:
        """The next turn, after what the shopper typed or an action as a dict."""
        return self.dialog.reply(state, message, user)
