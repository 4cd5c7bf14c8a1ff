"""A plan as the text of a knowledge base."""

from collections.abc import Mapping
from typing import Any

from pickwise.authoring.drafting.concepts import PRICE
from pickwise.authoring.drafting.examples import Examples
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.plan import Plan
from pickwise.authoring.yaml_text import block, commented_out, entry, inline, present
from pickwise.quantities import in_chinese
from pickwise.text import spoken

_COMMENTS = {
    "top": (
        "A first draft, guessed from the table: change whatever you know better, then run pickwise check on it.\n"
        "A line with no space after its # is an example. Remove the # to switch it on.",
        "这是根据表格推测的初稿，可以随意修改，改完后用 pickwise check 检查。\n"
        "# 后面没有空格的行是示例，删掉 # 即可启用。",
    ),
    "attributes": (
        "What is known of each product. less and more are words that shoppers may type.",
        "每件商品的属性。less 和 more 是顾客可能会说的词。",
    ),
    "unused": ("Other columns that you could add:", "还可以添加的列："),
    "questions": (
        "When nothing fits, the answer with the lowest priority is given up first.",
        "没有商品符合时，先放弃 priority 最低的回答。",
    ),
    "default": ("offered to shoppers who are unsure", "顾客拿不准时的默认值"),
    "filters": ("A filter says what an answer demands of a product.", "过滤规则：某个回答对商品有什么要求。"),
    "compatibility": ("A compatibility rule says which answers go together.", "兼容规则：哪些回答可以同时成立。"),
    "utility": (
        "How the products that fit are ordered. A higher weight counts for more.",
        "符合条件的商品如何排序。weight 越大越重要。",
    ),
    "dialog": (
        "After first, adaptive asks the most telling question next; written keeps the order above.",
        "adaptive 先问最有区分度的问题；written 按上面的顺序提问。",
    ),
    "tests": (
        "pickwise test checks that these answers still give this result.",
        "pickwise test 会检查这些回答是否仍然得到这个结果。",
    ),
}


def write_text(plan: Plan, title: str, source: str, read: Mapping[str, Any]) -> str:
    def comment(key: str) -> list[str]:
        return ["", *(f"# {line}" for line in _COMMENTS[key][plan.language].split("\n"))]

    examples = Examples(plan.questions, plan.identity.available, plan.language)
    example = ("example", "示例")[plan.language]
    lines = [
        *comment("top")[1:],
        *block({"format": 1, "title": title, "language": ("en", "zh")[plan.language]}),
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
        *entry(("typical_shopper", "典型顾客")[plan.language], examples.test()),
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
    lines = ["catalog:", *block(keys, 1), f"  # {_COMMENTS['attributes'][plan.language]}", "  attributes:"]
    taken: set[str] = set()
    # Where two attributes could take "bigger", it goes to the one that is asked first.
    ranked = dict.fromkeys([*(each.feature for each in plan.questions), *plan.scored, *plan.attributes])
    declared = {each: _attribute(each, plan.language, taken) for each in ranked}
    lines += block({each.name: declared[each] for each in plan.attributes}, 2)
    if plan.unused:
        listed = ", ".join(map(inline, plan.unused[:6])) + ", ..." * (len(plan.unused) > 6)
        lines.append(f"    # {_COMMENTS['unused'][plan.language]} {listed}")
    return lines


def _attribute(feature: Feature, language: int, taken: set[str]) -> dict[str, object]:
    """Return an attribute's keys. Its comparatives are added to `taken`, so that no other attribute gets them."""
    spec, concept = feature.spec, feature.concept
    less, more = (None if pair[language] in taken else pair[language] for pair in (concept.less, concept.more))
    taken.update(filter(None, (less, more)))
    keys = {
        "column": spec.column if spec.column != feature.name else None,
        "type": spec.kind,
        "unit": in_chinese(spec.unit) if spec.unit and language else spec.unit,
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
            lines.append(f"    #default: {inline(default)}  # {_COMMENTS['default'][plan.language]}")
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
