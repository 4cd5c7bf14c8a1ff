"""Mutation fuzzing of the parsers: only a PickwiseError may come out, and every result must be valid JSON.

python tests/support/fuzzing.py messages 600    # a target, and seconds of processor time
"""

import contextlib
import copy
import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

import pickwise
from pickwise.examples import EXAMPLES
from pickwise.language.reading.languages import all_packs
from pickwise.language.reading.pack import phrases_in
from pickwise.quantities import UNITS

sys.path.insert(0, str(Path(__file__).parents[1]))  # for a run as a script
from support.exports import COMPARISON, MAGENTO, PRESTASHOP, STOREFRONT

ODD = [
    *"\"'`\\{}[](),:;#&*!|>%@?-+=/._~\t\n\0\x1b\x7f\x85\xa0\u2028\u202e\ufeff\ud800０²½Ⅷ٣İßǅ万千点多几😀",
    *["", " ", "  ", "- ", ": ", "null", "~", "nan", "inf", "1e308", "1e-320", "-0", "9" * 40, "0.1", "1,2", "1.200,5"],
    *["{product.price}", "%(x)s", "{0}", "<<", "&a ", "*a", "---", "true", "no", "derived", "must", " not ", " in "],
]
VALUES = [
    None,
    True,
    False,
    0,
    -1,
    2.5,
    1e308,
    10**400,
    float("nan"),
    "",
    "x",
    "\ud800",
    [],
    {},
    [[]],
    [None],
    {"min": "a"},
]
TABLE = 'id,n,m,t,o,l,b\n1,5,0,abc,lo,"x,y",yes\n2,,2.5,,hi,,no\n3,-7,1e9,Ab,odd,y,\n'
AROUND_A_RULE = """
catalog:
  source: table.csv
  attributes: {n: {}, m: {}, t: {}, o: {order: [lo, hi]}, l: {type: list}, b: {}}
questions:
  c: {options: [lo, hi]}
  s: {options: [x, y, lo], multiple: true}
  f: {type: boolean}
  q: {type: number}
  i: {type: number, integer: true, min: 0, max: 9}
  r: {type: range}
  k: {type: number, options: [1, 2]}
"""
OPERANDS = {
    "number": ["q", "i", "k", "r.min", "r.max", "product.n", "product.m", "0", "2", "-1.5", "1e300"],
    "text": ["c", "product.t", "product.o", '"lo"', '"hi"', '""'],
    "list": ["s", "product.l", '["lo", "hi"]', "[]", "[1, 2]", "[q, 2]", "[c]", "[1 / 0]"],
    "boolean": ["f", "product.b", "true", "false", "known(product.n)", "known(product.l)"],
}
SAID = [
    "family car for 5, under 30 mpg, not Ford", "like the second but lighter", "compare 1 and 3", "why not the civic?",
    "between 500 and 1.5k", "at least half a carat", "results", "more", "back", "cheaper", "budget matters most",
    "3000到6000元，i5，15寸左右", "不要赤霄", "一万五以内", "像第二个但更轻", "五百多",
    "I don't know", "choose 2", "yes", "", "1", "a",
]  # fmt: skip


def mutated(chance, text, pieces=ODD):
    for _ in range(chance.choice([1, 1, 2, 4])):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 1, 3, 12])
        other = chance.randint(0, len(text))
        new = chance.choice(
            [chance.choice(pieces), chance.choice(ODD), "", text[other : other + 9], text[start:end] * 30]
        )
        text = text[:start] + new + text[end:]
    return text


def mutated_value(chance, value):
    """One place deep in JSON data, replaced, removed or changed."""
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        value, key = copy.copy(value), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if chance.random() < 0.15:
            del value[key]
        else:
            value[key] = mutated_value(chance, value[key])
        return value
    if isinstance(value, str) and chance.random() < 0.6:
        return chance.choice([mutated(chance, value), "1", "price", "budget", "more", "repair", "choose"])
    return chance.choice(VALUES)


def as_json(model):
    return json.loads(model.model_dump_json(), parse_constant=lambda name: 1 / 0)


class Fuzzer:
    """Each target makes an input, keeps it in `given`, and tries it."""

    TARGETS = ("rules", "yaml", "quantities", "messages", "state", "exports")

    def __init__(self, folder):
        self.folder, self.given = folder, None
        self.advisors = [pickwise.load(name) for name in ("cars", "laptops_zh")]
        self.turns = [advisor.start() for advisor in self.advisors]
        self.texts = [EXAMPLES[name].read_text(encoding="utf-8") for name in ("cars", "laptops_zh")]
        self.words = [*re.findall(r"[^\s,:\[\]{}]+", " ".join(self.texts))]
        cues = (text for pack in all_packs() for text in pack.cues.values())
        self.phrases = [*(phrase for text in cues for phrase in phrases_in(text)), *UNITS]
        (folder / "table.csv").write_text(TABLE)
        for name in ("cars", "laptops_zh"):
            shutil.copy(EXAMPLES[name].with_suffix(".csv"), folder)

    def run(self, target, seed):
        with warnings.catch_warnings(action="error"), contextlib.suppress(pickwise.PickwiseError):
            getattr(self, target)(random.Random(seed))

    def load(self, text):
        self.given = text
        (self.folder / "kb.yaml").write_text(text, encoding="utf-8", errors="replace")
        return pickwise.load(self.folder / "kb.yaml")

    def expression(self, chance, kind, depth):
        def part(kind):
            return self.expression(chance, kind if chance.random() < 0.97 else chance.choice(list(OPERANDS)), depth - 1)

        if depth <= 0 or kind in ("text", "list") or chance.random() < (0.6 if kind == "number" else 0.1):
            return chance.choice(OPERANDS[kind])
        if kind == "number":
            return chance.choice(["({} + {})", "{} / {}", "{} * -{}", "min({}, {})", "abs({} - {})"]).format(
                part(kind), part(kind)
            )
        compared, comparison = (
            chance.choice(["number", "number", "text", "boolean"]),
            chance.choice(["==", "!=", "<", ">="]),
        )
        form, left, right = chance.choice([
            ("({} and {})", kind, kind), ("({} or not {})", kind, kind),
            (f"({{}} {comparison} {{}})", compared, compared), (f"({{}} {comparison} {{}})", "number", "number"),
            ("({} in {})", compared, "list"), ("({} not in {})", "text", "text"),
        ])  # fmt: skip
        return form.format(part(left), part(right))

    def rules(self, chance):
        rule = self.expression(chance, "boolean", chance.randint(1, 3))
        rule = mutated(chance, rule) if chance.random() < 0.3 else rule
        section = chance.choice(
            ["filters: {x: {require: RULE}}", "utility: {x: {score: RULE}}", "compatibility: {x: {require: RULE}}"]
        )
        rule = rule.replace("product.n", "q").replace("product.o", "c") if section[0] == "c" else rule
        advisor = self.load(AROUND_A_RULE + section.replace("RULE", json.dumps(rule)))
        options = {"c": ["lo"], "s": [["x", "lo"]], "f": [True, False], "q": [0, -3, 1e299], "i": [0, 9], "k": [2]}
        for _ in range(3):
            answers = {name: chance.choice(values) for name, values in options.items() if chance.random() < 0.7}
            answers["r"] = chance.choice([None, {"min": 1}, {"min": 0, "max": 3}])
            self.use(advisor, answers, "1")

    def use(self, advisor, answers, product):
        as_json(advisor.recommend(answers))
        as_json(advisor.start(answers))
        advisor.counts(answers)
        advisor.why_not(product, answers)
        advisor.similar(product, answers)

    def yaml(self, chance):
        lines = chance.choice(self.texts).split("\n")
        for _ in range(chance.choice([1, 1, 2, 3])):
            at, other = chance.randrange(len(lines)), chance.choice(lines)
            key = lines[at].partition(":")[0]
            lines[at] = chance.choice([
                mutated(chance, lines[at], self.words), "", other, f"{key}:{other.partition(':')[2]}",
                f"{key}: {chance.choice([*ODD, '[]', '{}', '[[]]', '{a: }', '[{}]'])}",
                f"{key}: {chance.choice(self.words)}",
                f"{lines[at]}\n{key[: len(key) - len(key.lstrip())]}{other.strip()}",
            ])  # fmt: skip
        advisor = self.load("\n".join(lines))
        turn = advisor.start()
        for _ in range(4):
            options = turn.question.options if turn.question else []
            turn = advisor.reply(turn.state, chance.choice(options).label if options else "results")
        self.use(advisor, turn.answers, advisor.knowledge_base.products.catalog.id(0))

    def quantities(self, chance):
        def quantity():
            number = chance.choice(["8", "1.5", "1,200", "1.200,50", "12,34,567", "-3", ".5", "1e5", "3 500", "335万"])
            return mutated(chance, chance.choice(["", "$", "€ "]) + number + chance.choice(["", *UNITS]), list(UNITS))

        unit = chance.choice(["kg", "EUR", "万", "GB", "%", "seats", quantity()[:5]])
        cells = "".join(
            f'{number},"{quantity().replace(chr(34), chr(34) * 2)}"\n' for number in range(chance.choice([1, 3, 12]))
        )
        (self.folder / "cells.csv").write_text("id,x\n" + cells, encoding="utf-8", errors="replace")
        attribute = chance.choice([{}, {"type": "number"}, {"unit": unit}])
        written = {
            "catalog": {"source": "cells.csv", "attributes": {"x": attribute}},
            "questions": {"x": {"attribute": "x"}},
        }
        self.given = written, cells
        advisor = self.load(json.dumps(written) + "\n# " + ascii(cells))
        as_json(advisor.start())
        for _ in range(10):
            self.given = written, cells, (answer := quantity())
            with contextlib.suppress(pickwise.PickwiseError):
                as_json(advisor.recommend({"x": answer}))
            as_json(advisor.reply(advisor.start().state, answer))

    def exports(self, chance):
        if chance.random() < 0.3:
            name, text = "export.json", json.dumps({"products": [mutated_value(chance, STOREFRONT), STOREFRONT]})
        else:
            pieces = [*'=|:,;/"', "sku=", "configurable", "simple", "1/2/30", "31.12.99", "1e999", "-1", "kg"]
            name, text = "export.csv", mutated(chance, chance.choice([MAGENTO, PRESTASHOP, COMPARISON]), pieces)
        (self.folder / name).write_text(text, encoding="utf-8", errors="replace")
        read = chance.choice([{}, {}, {}, {"products_in": "columns"}, {"products_in": "columns", "header_row": 2}])
        written = {"catalog": {"source": name, "read": read}, "questions": {"budget": {"attribute": "price"}}}
        as_json(self.load(json.dumps(written) + "\n# " + ascii(text)).recommend({}))

    def message(self, chance):
        words = (
            chance.choice(chance.choice([self.phrases, self.words, SAID, ODD, "0123456789一二三十百"]))
            for _ in range(chance.randint(1, 9))
        )
        said = chance.choice(SAID)
        return chance.choice([said, mutated(chance, said, self.phrases), " ".join(words), "".join(words)])

    def messages(self, chance):
        advisor = chance.choice(self.advisors)
        turn, self.given = advisor.start(), []
        for _ in range(12):
            self.given.append(message := self.message(chance) if chance.random() < 0.8 else "1")
            as_json(turn := advisor.reply(json.loads(json.dumps(turn.state)), message[:2000]))

    def state(self, chance):
        advisor = chance.choice(self.advisors)
        turn = advisor.start()
        for _ in range(chance.randint(1, 8)):
            turn = advisor.reply(turn.state, chance.choice([*SAID, "1", "1", "results", "a"]))
        actions = [each.action for each in turn.offers] + turn.understood + [{"action": "back"}, {"action": "more"}]
        for _ in range(10):
            state, message = mutated_value(chance, turn.state), chance.choice([*SAID, *actions, *actions])
            self.given = state, message = chance.choice(
                [(state, message), (turn.state, mutated_value(chance, chance.choice(actions)))]
            )
            with contextlib.suppress(pickwise.PickwiseError):
                as_json(after := advisor.reply(state, message))
                as_json(advisor.reply(after.state, "back"))


def main(target, seconds, seed=0):
    seen, first = set(), seed
    with tempfile.TemporaryDirectory() as folder:
        fuzzer = Fuzzer(Path(folder))
        while (started := time.process_time()) < seconds:
            try:
                fuzzer.run(target, seed := seed + 1)
                assert time.process_time() - started < 2, "slow"
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)
                own = [each for each in place if "pickwise" in each.filename] or place
                if (key := (type(error).__name__, own[-1].filename, own[-1].lineno)) not in seen:
                    seen.add(key)
                    print(f"seed {seed}: {key}: {ascii(error)[:200]}\n    {ascii(fuzzer.given)[-300:]}", flush=True)
    print(f"{target}: {seed - first:,} runs, {len(seen)} kinds of fault")
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
