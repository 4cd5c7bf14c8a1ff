"""Which columns make the best questions: those that shoppers care about, that divide the catalog, and that are new."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, zip_longest

import numpy as np

from pickwise.authoring.drafting.features import MONEY, Feature
from pickwise.authoring.drafting.fitting import Fit
from pickwise.authoring.drafting.legibility import has_coded_options, is_abbreviated
from pickwise.authoring.drafting.resampling import rank_correlation
from pickwise.authoring.drafting.roles import Roles
from pickwise.authoring.drafting.valuation import Valuation
from pickwise.authoring.drafting.words import header_pattern
from pickwise.catalog.arrow import Array
from pickwise.catalog.table import Shop
from pickwise.text import fold

_MIN_QUESTIONS, _MAX_QUESTIONS = 3, 8
_MAX_FOR_ALL_KINDS = 14
_WORTH_ASKING = 0.5
_NEW_ENOUGH = 0.1  # the novelty that will do while there are too few questions
_GENERIC_WORDS = set(header_pattern("generic").split("|"))
_SHOWN = 10  # options that a question shows


@dataclass(eq=False)
class Candidate:
    feature: Feature
    interest: float
    upper: Feature | None = None  # the other end of a range: "max players", where the feature is "min players"

    @cached_property
    def bins(self) -> Array:
        """Each row's bin, which stands roughly for the answer that would find it."""
        feature = self.feature
        if feature.kind == "number" and len(feature.counts) > 6:
            numbers = (self.upper or feature).column.numbers()
            cuts = np.nanquantile(numbers, [0.2, 0.4, 0.6, 0.8])
            return np.where(np.isnan(numbers), 5, np.searchsorted(cuts, numbers))
        ranks = {value: rank for rank, (value, _) in enumerate(feature.counts.most_common(2 * _SHOWN), 1)}
        return np.array([max((ranks.get(item, 0) for item in items), default=0) for items in feature.items])

    @cached_property
    def worth(self) -> float:
        """The interest, reduced if the column splits the rows badly, has gaps, or has many or long options."""
        feature = self.feature
        split = min(1.0, _entropy(self.bins[feature.known]) / (1 if feature.kind == "boolean" else 1.5))
        worth = self.interest * split * feature.coverage
        if feature.kind in ("text", "list"):
            shown = {value for value, _ in feature.counts.most_common(_SHOWN)}
            reach = sum(any(fold(str(item)) in shown for item in row) for row in feature.items) / feature.known.sum()
            worth *= reach**0.5 * min(1, 14 / max(1, feature.mean_length))
        return float(worth)


def candidates_among(features: list[Feature], fit: Fit, shop: Shop | None) -> list[Candidate]:
    """Return the columns that could be asked, best first."""
    found = {
        each: Candidate(each, interest)
        for each in features
        if _can_be_asked(each) and (interest := _interest(each, fit, shop))
    }
    by_label = {each.label.lower(): each for each in features if each.kind == "number"}
    for label, lower in by_label.items():
        upper = by_label.get(re.sub(r"^min(?=imum | )(imum)?", lambda word: "max" + (word[1] or ""), label))
        if upper and upper is not lower and lower in found and not upper.column.unit:
            found.pop(upper, None)
            found[lower] = Candidate(lower, 2.5, upper)
    return sorted((each for each in found.values() if each.worth > 0), key=lambda each: -each.worth)


def _can_be_asked(feature: Feature) -> bool:
    if len(feature.counts) < 2 or feature.holds_links or feature.is_prose:
        return False
    if not feature.concept.key and (feature.is_tally or _holds_unread_numbers(feature)):
        return False
    repeats_values = feature.distinct_share <= (0.5 if len(feature.cells) > 30 else 0.9)
    return feature.kind != "text" or repeats_values or bool(feature.concept.key)


def _holds_unread_numbers(feature: Feature) -> bool:
    """Whether the options would be amounts of money, or the bare numbers of nested records."""
    if feature.kind == "list" and "." in feature.header and feature.share_matching(r"[\d.]+$") > 0.9:
        return True
    return feature.kind == "text" and feature.share_matching(MONEY) > 0.5


def _interest(feature: Feature, fit: Fit, shop: Shop | None) -> float:
    """Return how much shoppers care: what the header suggests, and more for what they are seen to pay for."""
    interest = max(feature.concept.interest, 1.2) if shop else feature.concept.interest
    if feature.concept.key in ("change", "unit_price"):
        return 0  # the budget covers these
    sway = fit.sway.get(feature, 0)
    if any(merit.feature is feature for merit in fit.merits):
        interest = max(interest, 1) + 2 * sway
    elif feature.kind != "number":  # a number that sways the price in no clear way only stands in for another
        interest *= 0.7 + sway if fit.merits and feature.concept.key in ("", "subtype") else 1 + sway
    if re.search(r" \d+(st|nd|rd)?$", feature.label):
        interest *= 0.5  # one of a numbered series holds only part of the answer
    return interest * _ease(feature)


def _ease(feature: Feature) -> float:
    """Return how readily a shopper could answer, up to 1."""
    is_unknown = feature.concept.key in ("", "subtype")
    ease = (0.4 if is_unknown else 0.7) if is_abbreviated(feature.label) else 1
    if is_unknown and has_coded_options(feature):
        ease *= 0.5
    if is_unknown and feature.kind == "number" and not feature.column.unit and len(feature.counts) > _SHOWN:
        # A bare number, of nobody knows what. If it never repeats, it may well be a code.
        ease *= 0 if feature.distinct_share > 0.95 and not (feature.numbers % 1).any() else 0.7
    return ease


def choose_for_catalog(
    features: list[Feature], roles: Roles, valuation: Valuation, kinds: dict[str, Array], shop: Shop | None
) -> list[Candidate]:
    """Return the kind and the budget, and then the best questions for all products or for each of the main kinds."""
    leading = [Candidate(each, 1) for each in (roles.category, roles.price) if each and len(each.counts) > 1]
    if not kinds:
        return leading + _choose(candidates_among(features, valuation.whole, shop), len(leading))
    choices = [
        _choose_for_kind(features, valuation.by_kind.get(kind, valuation.whole), kinds[kind], shop) for kind in kinds
    ]
    chosen: dict[Feature, Candidate] = {}
    room = dict.fromkeys(kinds, _MAX_QUESTIONS - len(leading))
    # Each kind gets its best question before any gets its second, and no shopper gets too many.
    for candidate in filter(None, chain.from_iterable(zip_longest(*choices))):
        asked_of = [kind for kind, rows in kinds.items() if candidate.feature.known[rows].mean() >= 0.5]
        if candidate.feature not in chosen and len(chosen) < _MAX_FOR_ALL_KINDS and all(map(room.get, asked_of)):
            chosen[candidate.feature] = candidate
            room |= {kind: room[kind] - 1 for kind in asked_of}
    return [*leading, *chosen.values()]


def _choose_for_kind(features: list[Feature], fit: Fit, rows: Array, shop: Shop | None) -> list[Candidate]:
    usual = [each for each in features if each.known[rows].mean() >= 0.5]
    parts = {each: replace(each, column=each.column.take(rows.nonzero()[0])) for each in usual}
    wholes = {part: each for each, part in parts.items()}
    merits = [replace(each, feature=parts[each.feature]) for each in fit.merits if each.feature in parts]
    fit = replace(fit, merits=merits, sway={part: fit.sway.get(each, 0) for each, part in parts.items()})
    chosen = _choose(candidates_among(list(wholes), fit, shop), 2)
    return [Candidate(wholes[each.feature], each.interest, each.upper and wholes[each.upper]) for each in chosen]


def _choose(candidates: list[Candidate], asked_already: int) -> list[Candidate]:
    """Choose greedily: take the best candidate, then discount the others by how much they repeat it."""
    chosen: list[Candidate] = []
    scores = {each: each.worth for each in candidates}
    while scores and asked_already + len(chosen) < _MAX_QUESTIONS:
        best = max(scores, key=scores.__getitem__)
        score = scores.pop(best)
        if score < _WORTH_ASKING and (
            asked_already + len(chosen) >= _MIN_QUESTIONS or score < _NEW_ENOUGH * best.worth
        ):
            continue
        chosen.append(best)
        for other in scores:
            scores[other] *= _novelty(other, best)
    return chosen


def _novelty(candidate: Candidate, asked: Candidate) -> float:
    """Return how much the candidate adds to a question already asked, from 1 down to 0 where it only repeats it."""
    one, other = candidate.feature, asked.feature
    shared_words = set(one.label.split()) & set(other.label.split()) - _GENERIC_WORDS
    is_alike = one.concept.key == other.concept.key not in ("", "trait", "count", "grade", "gain", "burden", "minimum")
    novelty = 0.35 if is_alike else 0.6 if shared_words and not (one.concept.key and other.concept.key) else 1
    both = one.known & other.known
    if both.sum() >= 8 and _say_the_same(one, other):
        return 0
    if both.sum() < 30:  # among a few rows, everything seems to go together
        return novelty
    ours, theirs = candidate.bins[both], asked.bins[both]
    entropies = _entropy(ours), _entropy(theirs)
    overlap = (sum(entropies) - _entropy(ours * 100 + theirs)) / max(min(entropies), 0.5)  # mutual information
    if one.kind == other.kind == "number" and min(entropies) > 0:
        overlap = max(overlap, np.corrcoef(ours, theirs)[0, 1] ** 2)
    return float(novelty * np.clip((0.95 - overlap) / 0.65, 0, 1))


def _say_the_same(one: Feature, other: Feature) -> bool:
    """Whether two numbers are one measure: in any units, or in one unit as two sources give it."""
    if not one.kind == other.kind == "number":
        return False
    is_one_unit = one.column.unit and one.column.unit == other.column.unit
    return rank_correlation(one.column.numbers(), other.column.numbers()) > (0.85 if is_one_unit else 0.98)


def _entropy(bins: Array) -> float:
    shares = np.unique(bins, return_counts=True)[1] / max(1, len(bins))
    return float(-(shares * np.log2(shares)).sum())
