"""Rounding and script helpers that several packages share."""

import pytest

from pickwise.quantities import nice_step
from pickwise.text import is_chinese


@pytest.mark.parametrize(("limit", "step"), [(1, 1), (1.9, 1), (2, 2), (49, 20), (50, 50), (999, 500), (0.03, 0.02)])
def test_a_nice_step_is_the_largest_within_its_limit(limit, step):
    assert nice_step(limit) == pytest.approx(step)


@pytest.mark.parametrize(("text", "expected"), [("价格", True), ("CPU型号", True), ("price", False), ("重さ", False)])
def test_chinese_is_told_from_english_and_japanese(text, expected):
    assert is_chinese(text) is expected
