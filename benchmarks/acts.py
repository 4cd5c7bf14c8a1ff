"""How well the classifier of clauses does alone: on its own examples, and on real shoppers' turns.

It is not fitted on those turns, but they were in view while the reader was developed, so they are not held out.
"""

import json
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from sklearn.model_selection import StratifiedKFold

from benchmarks.support.harness import Figure, Settings, Skipped, timed
from pickwise.language.reading.acts import classify, folder_of, read_examples
from pickwise.language.reading.acts_fitting import fit, languages
from pickwise.text import is_chinese

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_WISHES = {"wish", "rejection", "no_preference"}
_QUESTIONS = {"product_question", "definition", "command.why", "command.compare"}
_COMMANDS = {
    "choose": {"command.choose"},
    "more": {"command.more"},
    "critique": {"command.critique", "command.sort"},
}


def run(settings: Settings) -> Iterator[Figure]:
    for language in languages():
        yield from _timings(language)
        yield _cross_validated(language, folds=2 if settings.quick else 10)
    yield from _on_real_turns(settings)


def _timings(language: str) -> Iterator[Figure]:
    yield Figure(f"{language}, the first clause", timed(classify, "", language)[1], "ms", at_most=10)
    times = [timed(classify, clause, language)[1] for clause, _ in read_examples(folder_of(language))]
    yield Figure(f"{language}, a clause", 1000 * statistics.median(times), "µs", at_most=100)


def _cross_validated(language: str, folds: int) -> Figure:
    examples = read_examples(folder_of(language))
    labels = [label for _, label in examples]
    right: Counter[str] = Counter()
    for train, test in StratifiedKFold(folds, shuffle=True, random_state=0).split(labels, labels):
        classifier = fit([examples[index] for index in train])
        right.update(labels[i] for i in test if _best(classifier.probabilities(examples[i][0])) == labels[i])
    note = ", ".join(f"{label} {right[label] / count:.0%}" for label, count in Counter(labels).most_common(5))
    return Figure(f"{language}, examples in {folds} folds", 100 * right.total() / len(examples), "%", note=note)


def _on_real_turns(settings: Settings) -> Iterator[Figure]:
    files = sorted(settings.data.rglob("turns.jsonl")) if settings.data else []
    if not files:
        raise Skipped("needs turns.jsonl. Give a folder that holds it as --data DIR.")
    outcomes: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for file in files:
        for turn in map(json.loads, file.read_text("utf8").splitlines()):
            for name, holds in _judged(turn):
                outcomes[name][file.parent.name].append(holds)
    for name, by_folder in sorted(outcomes.items()):
        rate = statistics.mean(holds for turns in by_folder.values() for holds in turns)
        note = ", ".join(f"{folder} {sum(turns)} of {len(turns)}" for folder, turns in by_folder.items())
        yield Figure(name, 100 * rate, "%", note=note)


def _judged(turn: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    """Yield each measure of this kind of turn, and whether it holds. A turn does what any of its sentences does."""
    language = "zh" if is_chinese(turn["text"]) else "en"
    sentences = filter(str.strip, _SENTENCE_END.split(turn["text"]))
    acts = {_best(classify(sentence, language)) for sentence in sentences}
    kind = turn["kind"].partition(",")[0]
    if kind == "command":
        wanted = {label for action in turn["expect_action"] for label in _COMMANDS.get(action, ())}
        yield "command: read as that command", bool(acts & wanted)
        return
    yield f"{kind}: read as a wish", bool(acts & _WISHES)
    if kind in ("question", "other", "chat"):
        yield f"{kind}: read as a question about a product", bool(acts & _QUESTIONS)


def _best(probabilities: dict[str, float]) -> str:
    return max(probabilities, key=probabilities.__getitem__)
