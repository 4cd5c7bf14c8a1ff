"""Phrases of release 0.1.0 whose sentences are now made another way. A file that replaces one still opens."""

from collections.abc import Mapping

from pickwise.text import PLACEHOLDER

_COMPARING = ("equal", "unequal", "below", "at_most", "above", "at_least", "includes", "lacks")
_FORMER: dict[str, set[str]] = {  # each with the placeholders that it had
    **{f"rule_{each}": {"left", "right"} for each in _COMPARING},
    "rule_known": {"left"},
    "rule_unknown": {"left"},
    "reason_rule": {"rule", "values"},
    "reason_rule_for": {"answers", "rule", "values"},
    "against_rule": {"name", "rule", "values"},
    "against_rule_for": {"answers", "name", "rule", "values"},
    "clash_rule": {"name"},
    "none_rule": {"name"},
    "page_score": set(),
    "how_different": {"product"},
}


def without_former(written: Mapping[str, str], built_in: Mapping[str, str]) -> dict[str, str]:
    """Leave out the replacements that fit only a phrase's former shape. `check` tells the author of them."""

    def is_former(key: str, text: str) -> bool:
        used = set(PLACEHOLDER.findall(text))
        fits_today = key in built_in and used <= set(PLACEHOLDER.findall(built_in[key]))
        return key in _FORMER and used <= _FORMER[key] and not fits_today

    return {key: text for key, text in written.items() if not is_former(key, text)}
