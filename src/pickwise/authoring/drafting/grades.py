"""Words that everyone puts in the same order."""

from collections.abc import Iterable

from pickwise.text import fold

# Lowest first.
_QUALITY = (
    "very poor, poor, below average, fair, average, above average, good, very good, premium, ideal, excellent",
    "很差, 差, 较差, 一般, 良, 良好, 优, 优秀",
)
_EXTENT = (
    "3xs, xxxs, 2xs, xxs, xs, s, m, l, xl, xxl, 2xl, xxxl, 3xl, 4xl, 5xl",
    "extra small, x-small, small, medium, large, x-large, extra large, xx-large",
    "none, very low, low, moderately low, medium, moderate, moderately high, high, very high",
    "very easy, easy, medium, moderate, hard, very hard",
    "低, 中低, 中, 中高, 高",
    "小, 中, 大",
)


def order_of(values: Iterable[str]) -> tuple[tuple[str, ...], bool]:
    """Return the values in order if all are on one scale, and whether that scale runs from worse to better."""
    spellings = {fold(value): value for value in values}
    for scale in (*_QUALITY, *_EXTENT):
        words = scale.split(", ")
        if len(spellings) > 1 and spellings.keys() <= set(words):
            return tuple(spellings[word] for word in words if word in spellings), scale in _QUALITY
    return (), False
