"""Whether `check` points at the line of a mistake that was planted in a bundled example."""

import random
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pickwise.examples
from benchmarks.support.harness import Figure, Settings
from benchmarks.support.slips import Mistake, mistakes
from pickwise.authoring.checking import check
from pickwise.authoring.json_schema import json_schema
from pickwise.errors import Problem
from pickwise.knowledge_base.document import Document

_WORDING = {"ask", "help", "because", "notice", "title", "label"}


class Outcome(NamedTuple):
    mistake: Mistake
    verdict: str  # found, misplaced, missed, harmless or valid
    problems: list[Problem]


def run(settings: Settings) -> Iterator[Figure]:
    results = list(outcomes(settings.scratch, 200 if settings.quick else None))
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    for each in results:
        by_kind[each.mistake.kind][each.verdict] += 1
    for kind, verdicts in by_kind.items():
        yield Figure(kind, share_found(verdicts), "%", note=str(dict(verdicts)))
    verdicts = Counter(each.verdict for each in results)
    yield Figure("reported at the right line", share_found(verdicts), "%", at_least=95, note=str(dict(verdicts)))


def share_found(verdicts: Counter[str]) -> float:
    """Of all but the harmless, so a flipped comparison that leaves a valid rule counts against it."""
    return 100 * verdicts["found"] / max(1, verdicts.total() - verdicts["harmless"])


def outcomes(folder: Path, sample: int | None, seed: int = 0) -> Iterator[Outcome]:
    shutil.copytree(Path(pickwise.examples.__file__).parent, folder, dirs_exist_ok=True)
    schema = json_schema()
    keys = {key for section in (schema, *schema["$defs"].values()) for key in section.get("properties", ())}
    originals = {path: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.yaml"))}
    planted = [(path, each) for path, text in originals.items() for each in mistakes(text, keys)]
    for path, mistake in random.Random(seed).sample(planted, sample) if sample else planted:
        path.write_text(mistake.text, encoding="utf-8")
        problems = [each for each in check(path) if each.severity != "info"]
        yield Outcome(mistake, _verdict(mistake, problems, originals[path]), problems)


def _verdict(mistake: Mistake, problems: list[Problem], original: str) -> str:
    if problems:
        return "found" if any(each.place.line == mistake.line for each in problems) else "misplaced"
    if _meaning(Document(mistake.text, "").data) == _meaning(Document(original, "").data):
        return "harmless"
    return "valid" if mistake.kind == "flipped comparison" else "missed"


def _meaning(data: Any, key: str = "") -> Any:
    """Of a text for people, only the placeholders count."""
    if isinstance(data, dict):
        return {name: _meaning(value, name) for name, value in data.items()}
    return re.findall(r"\{[^{}]*\}|product\.", data) if key in _WORDING and isinstance(data, str) else data
