"""Figures inside text, such as the two of "5000 mAh battery with 66W charging"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pickwise.authoring.drafting.concepts import CLERICAL, NUMBERS, concept_of
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.headers import label_of, measured_by
from pickwise.authoring.drafting.sample import Sample
from pickwise.authoring.drafting.words import any_of, draft_words, says
from pickwise.catalog.cells import ColumnSpec
from pickwise.quantities import UNITS, Unit, is_currency

_CELLS = 400  # that are searched for a pattern
_NUMBER = r"\b\d[\d.,]*"
# The G of 5G is no gram, and "2 in 1" has no inches.
_UNCLEAR = {*"gtsm", *draft_words().UNITS_THAT_ARE_WORDS}
_SPELLINGS = sorted((word for word in UNITS if word not in _UNCLEAR and not is_currency(word)), key=len, reverse=True)
_FIGURE = re.compile(
    rf"(?a:{_NUMBER})[ -]?({'|'.join(map(re.escape, _SPELLINGS))})(?![a-z\d])(?= ?([^\W\d_]{{2,}})|)", re.IGNORECASE
)


class _Figure(NamedTuple):
    spelling: str  # of its unit
    word: str  # that follows it

    @property
    def unit(self) -> Unit:
        return UNITS[self.spelling.lower()][0]


def figures_in(sample: Sample, text: Feature) -> list[Feature]:
    """Return a feature for each measure that most cells state. A text that is no more than those is not asked."""
    if text.kind not in ("text", "list") or text.is_bookkeeping or text.holds_links or text.mean_length > 120:
        return []
    cells = [", ".join(cell) if isinstance(cell, tuple) else str(cell) for cell in text.cells if cell]
    cells = cells[:: max(1, len(cells) // _CELLS)]
    by_dimension: dict[str, dict[int, list[_Figure]]] = defaultdict(lambda: defaultdict(list))
    for at, cell in enumerate(cells):
        for spelling, word in _FIGURE.findall(cell):
            if spelling.lower() in UNITS:
                figure = _Figure(spelling, word.lower())
                by_dimension[figure.unit.dimension][at].append(figure)
    figures = []
    for found in by_dimension.values():
        if len(found) < max(2, len(cells) / 2):
            continue
        for label, spec in _readings(text, list(found.values())):
            if (read := sample.attempt(spec)) and len(read.counts) > 1:
                figures.append(replace(read, label=label, sources=(text,)))
    if figures and text.share_matching(r"\d") > 0.8 and not says(text.label, "name"):
        text.concept = CLERICAL
    return figures


def _readings(text: Feature, cells: list[list[_Figure]]) -> Iterator[tuple[str, ColumnSpec]]:
    """Yield a label and a spec for the figures of one dimension, which `cells` lists for each cell that has any."""
    unit = Counter(cell[0].unit for cell in cells).most_common(1)[0][0]
    # Units that differ by a prefix are one measure. Others, such as inches and centimetres, say the same twice.
    cells = [[each for each in cell if each.unit.name[-1] == unit.name[-1]] for cell in cells]
    spellings = {each.spelling.lower(): each.spelling for cell in cells for each in cell}.values()
    ends = [re.escape(each) + r"\b" * (each[-1].isascii() and each[-1].isalpha()) for each in sorted(spellings)]
    pattern = f"{_NUMBER} ?{any_of(ends)}"
    spec = ColumnSpec(text.header, "number", unit.name, extract=pattern)
    words = Counter(word for cell in cells for word in {each.word for each in cell} if word)
    usual = [word for word, count in words.most_common(3) if count >= 0.15 * len(cells)]
    is_twice = sum(len({each.word for each in cell} & {*usual}) > 1 for cell in cells) >= 0.05 * len(cells)
    if is_twice and any(concept_of(word, NUMBERS) for word in usual):
        for word in usual:  # whatever lacks one of several parts has none of it
            blank = "0" if text.coverage == 1 and words[word] < 0.9 * len(cells) else None
            yield label_of(word), replace(spec, extract=rf"({pattern}) ?{word}", blank=blank)
        return
    if sum(len(cell) > 1 for cell in cells) > 0.3 * len(cells) and text.share_matching(r"\d") < 0.8:
        return  # nothing shows which of them is meant
    word = usual[0] if usual and words[usual[0]] >= 0.8 * len(cells) else ""
    yield _label(text, unit, word), spec


def _label(text: Feature, unit: Unit, word: str) -> str:
    """Name a figure by its column, by the word after it, or by what its unit measures."""
    if concept_of(word, NUMBERS):
        return label_of(word)
    if text.share_matching(rf"[\d.,]+ ?{re.escape(unit.name)}") > 0.6 and not says(text.label, "name"):
        return text.label  # the figure comes first, so it is what the column is about
    noun = measured_by(unit.name)
    if says(text.label, "name") or text.distinct_share > 0.9:  # it is about the product as a whole
        return noun or unit.name
    subject = label_of(word) if len(word) > 4 else text.label  # a shorter word is mostly a "with" or an "and"
    return label_of(f"{subject} {noun or unit.name}")
