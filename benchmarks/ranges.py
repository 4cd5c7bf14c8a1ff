"""Ways to say a range of numbers, typed in reply to a range question that has no unit."""

import json
import re
from collections import Counter
from collections.abc import Iterator

import pandas as pd

import pickwise
from benchmarks.support.harness import Figure, Settings

Bounds = tuple[float | None, float | None]
_NO_SHOPPER = re.compile(r"(?<![a-z])[xy](?![a-z])|recognized")  # algebra, and remarks to the parser
_VAGUE = re.compile(r"[\d十百千万][多几余]")
_LARGEST = 1e9
_MISLABELLED = {"20万": [(200_000.0, None)]}  # the label lacks a zero


def run(settings: Settings) -> Iterator[Figure]:
    for language in ("en", "zh"):
        verdicts = Counter(verdict for verdict, *_ in judged(settings, language))
        left_out = verdicts.pop("left out", 0)
        total = verdicts.total()
        for verdict in ("right", "asked back or not understood"):
            note = f"{verdicts[verdict]} of {total}; {left_out} more left out"
            yield Figure(f"{language}: {verdict}", 100 * verdicts[verdict] / total, "%", note=note)
        yield Figure(f"{language}: silently misread", verdicts["misread"], at_most=0)


def judged(settings: Settings, language: str) -> Iterator[tuple[str, str, list[Bounds], object]]:
    """Each case's verdict, text, labelled ranges and answer."""
    path = settings.scratch / f"{language}.yaml"
    path.write_text(f"language: {language}\ncatalog: {{source: a.csv}}\nquestions: {{q: {{type: range}}}}", "utf-8")
    advisor = pickwise.load(path, catalog=pd.DataFrame({"a": [1]}))
    state = advisor.reply(advisor.start().state, {"action": "ask", "question": "q"}).state
    for case in json.loads(settings.file(f"number_ranges_{language}.json").read_text("utf-8-sig")):
        text, answer = case["Input"], advisor.reply(state, case["Input"]).answers.get("q")
        ranges = [_bounds(result["Resolution"]["value"]) for result in case["Results"]]
        ranges = next((mended for part, mended in _MISLABELLED.items() if part in text), ranges)
        yield _verdict(text, ranges, answer), text, ranges, answer


def _bounds(interval: str) -> Bounds:
    """Bounds are inclusive in pickwise, so (20,35] is 20 to 35."""
    low, high = (float(bound) if bound else None for bound in interval[1:-1].split(","))
    return low, high


def _verdict(text: str, ranges: list[Bounds], answer: dict[str, float] | None) -> str:
    too_large = any(abs(bound or 0) >= _LARGEST for bounds in ranges for bound in bounds)
    if not ranges or too_large or _NO_SHOPPER.search(text):
        return "left out"
    if answer is None:
        return "asked back or not understood"
    # 五百多 is "five hundred and something": the labels leave it open at the top, and pickwise ends it at 600.
    read = (answer.get("min"), None if _VAGUE.search(text) else answer.get("max"))
    return "right" if [read] == ranges else "misread"
