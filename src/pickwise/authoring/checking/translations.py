"""Translations that are missing, older than their originals, or for something that is gone."""

from collections.abc import Iterator

from pickwise.authoring.checking.inspection import finding
from pickwise.authoring.naming import plural
from pickwise.authoring.translation.comparing import Comparison, dotted
from pickwise.authoring.translation.originals import is_value_name
from pickwise.errors import Problem
from pickwise.knowledge_base.document import KeyPath
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.knowledge_base.translations import names_under
from pickwise.text import hint, printable, quoted

_NAMED = 4


def findings(kb: KnowledgeBase) -> Iterator[Problem]:
    for language, translation in kb.translations.items():
        comparison, place = Comparison(kb, translation), translation.document.place
        # Many values, such as brands, are the same in every language.
        if values := [path for path in comparison.missing if is_value_name(path)]:
            message = f"In {quoted(language)}, the catalog's own spelling is shown for {_some(values, 'value')}."
            yield finding(place(values[0]), "missing-translation", message, "info")
        if texts := [path for path in comparison.missing if not is_value_name(path)]:
            message = f"In {quoted(language)}, the original is used for {_some(texts, 'text')}."
            advice = f"Run `pickwise translate {kb.path.name} {language}`, and fill in the blank keys."
            yield finding(place(texts[0]), "missing-translation", f"{message} {advice}")
        for path in comparison.outdated:
            message = f"The original of {printable(dotted(path))} has changed, to {quoted(comparison.originals[path])}."
            advice = 'Revise this text, then remove its line under "checksums".'
            yield finding(place(path), "outdated-translation", f"{message} {advice}")
        for entry in dict.fromkeys(comparison.orphans.values()):
            message = f"{kb.path.name} has no {quoted(entry[-1])} under {quoted(entry[-2])}, so these texts are unused."
            advice = hint(str(entry[-1]), names_under(kb, entry[:-1]))
            yield finding(place(entry, key=True), "outdated-translation", f"{message} {advice}")


def _some(paths: list[KeyPath], noun: str) -> str:
    listed = printable(", ".join(map(dotted, paths[:_NAMED])))
    return f"{plural(len(paths), noun)}: {listed}{' and more' * (len(paths) > _NAMED)}"
