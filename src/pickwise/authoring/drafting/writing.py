"""A plan as the text of a knowledge base."""

from collections.abc import Mapping
from typing import Any

from pickwise.authoring.drafting.concepts import PRICE
from pickwise.authoring.drafting.examples import Examples
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.plan import Plan
from pickwise.authoring.yaml_text import block, commented_out, entry, inline, present
from pickwise.text import spoken


def write_text(plan: Plan, title: str, source: str, read: Mapping[str, Any]) -> str:
    def comment(key: str) -> list[str]:
        return ["", *(f"# {line}" for line in plan.words.COMMENTS[key].split("\n"))]

    examples = Examples(plan.questions, plan.identity.available, plan.words.TEXTS)
    example = plan.words.TEXTS["example"]
    lines = [
        *comment("top")[1:],
        *block({"format": 1, "title": title, "language": plan.language}),
        "",
        *_catalog(plan, source, read),
        *comment("questions"),
        *_questions(plan, examples),
        *comment("filters"),
        *_filters(plan, entry(example, examples.filter())),
        *comment("compatibility"),
        *commented_out(["compatibility:", *entry(example, examples.compatibility())]),
        *([*comment("utility"), "utility:", *block(_utility(plan), 1)] if plan.scored else []),
        *comment("dialog"),
        *block({"dialog": {"order": "adaptive", "first": [each.name for each in plan.questions[:1]]}}),
        *comment("tests"),
        "tests:",
        *entry(plan.words.TEXTS["test"], examples.test()),
    ]
    return "\n".join(lines) + "\n"


def _template(*features: Feature | None) -> str:
    return " ".join(f"{{product.{each.name}}}" for each in features if each)


def _catalog(plan: Plan, source: str, read: Mapping[str, Any]) -> list[str]:
    identity = plan.identity
    keys = {
        "source": source,
        "read": read or None,
        "id": identity.id,
        "name": _template(*identity.name),
        "url": _template(identity.url),
        "image": _template(identity.image),
        "available": identity.available and f"product.{identity.available.name}",
        "show": [each.name for each in plan.shown],
    }
    lines = ["catalog:", *block(keys, 1), f"  # {plan.words.COMMENTS['attributes']}", "  attributes:"]
    taken: set[str] = set()
    # Where two attributes could take "bigger", it goes to the one that is asked first.
    ranked = dict.fromkeys([*(each.feature for each in plan.questions), *plan.scored, *plan.attributes])
    declared = {each: _attribute(each, plan.words, taken) for each in ranked}
    lines += block({each.name: declared[each] for each in plan.attributes}, 2)
    if plan.unused:
        listed = ", ".join(map(inline, plan.unused[:6])) + ", ..." * (len(plan.unused) > 6)
        lines.append(f"    # {plan.words.COMMENTS['unused']} {listed}")
    return lines


def _attribute(feature: Feature, words: Any, taken: set[str]) -> dict[str, object]:
    """Return an attribute's keys. Its comparatives are added to `taken`, so that no other attribute gets them."""
    spec, concept = feature.spec, feature.concept
    less, more = (None if word in taken else word for word in words.COMPARATIVES.get(concept.key, ("", "")))
    taken.update(filter(None, (less, more)))
    keys = {
        "column": spec.column if spec.column != feature.name else None,
        "type": spec.kind,
        "unit": words.UNIT_NAMES.get(spec.unit, spec.unit),
        "extract": spec.extract,
        "order": spec.order,
        "missing": [0 if text == "0" else text for text in spec.missing],
        "label": _label(feature),
        "less": less,
        "more": more,
        "private": concept.key == "private" or None,
    }
    return present(keys)


def _label(feature: Feature) -> str | None:
    return feature.label if feature.label != spoken(feature.name) else None


def _questions(plan: Plan, examples: Examples) -> list[str]:
    defaulted, default = examples.default()
    lines = ["questions:"]
    for question in plan.questions:
        lines += entry(question.name, question.keys)
        if question.name == defaulted:
            lines.append(f"    #default: {inline(default)}  # {plan.words.COMMENTS['default']}")
    return lines


def _filters(plan: Plan, example: list[str]) -> list[str]:
    """Return a filter for each question that two columns must enclose, and then the example."""
    lines = []
    for each in plan.questions:
        if each.upper:
            rule = f"product.{each.feature.name} <= {each.name} <= product.{each.upper.name}"
            lines += entry(f"{each.name}_fit", {"require": rule, "if_missing": "exclude"})
    return ["filters:" if lines else "#filters:", *lines, *commented_out(example)]


def _utility(plan: Plan) -> dict[str, object]:
    """Weigh the price as half of the rest, so that neither the cheapest nor the dearest product always wins."""
    near = {each.name for each in plan.questions if each.match == "near"}  # these are dimensions of the utility already
    dimensions: dict[str, object] = {}
    for each in plan.scored:
        weight = max(1, len(plan.scored) // 2) if each.concept is PRICE else 1
        name = f"{each.name}_score" if each.name in near else each.name
        dimensions[name] = present({"weight": weight, "score": {each.name: each.concept.better}, "label": _label(each)})
    return dimensions
