"""Mutation fuzzing of the parsers: only a PickwiseError may come out, and every result must be valid JSON.

python tests/support/fuzzing.py messages 600    # a target, and seconds of processor time
"""

import contextlib
import faulthandler
import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import warnings
from functools import cached_property
from importlib.resources import files
from pathlib import Path

import pickwise
from pickwise.examples import EXAMPLES
from pickwise.language.reading.languages import all_packs
from pickwise.language.reading.pack import phrases_in
from pickwise.quantities import UNITS

sys.path.insert(0, str(Path(__file__).parents[1]))  # for a run as a script
from support.exports import COMPARISON, MAGENTO, PRESTASHOP, STOREFRONT
from support.fuzzing_files import FileTargets
from support.mutations import ODD, as_json, mutated, mutated_rows, mutated_value, mutated_yaml, words_in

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
  p: {options: {few: {points: -1.5}, many: {points: 1e300}}, multiple: true}
"""
_NUMBERS = ["2", "1..5", "-3 - 0", "1,5", "1,500", ">= 2", "!= 0", "> 1, <= 9", "3+", "..2.5", "1; 2", "1 to 2 kg"]
CELLS = {  # what a decision table may hold in each column
    **dict.fromkeys(["q", "i", "k", "r.min", "p.points", "product.n", "product.m"], _NUMBERS),
    **dict.fromkeys(["c", "s", "product.t", "product.l"], ("lo", "!= lo", "lo/hi", '"x", y', "x; lo")),
    **dict.fromkeys(["f", "product.b"], ("yes", "no", "!= yes")),
    "product.o": ["lo..hi", "≤ lo", "lo, hi", "hi.."],
}  # fmt: skip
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
SAID_IN = {
    "de": [
        "ich bin 1,78 m groß und vierunddreißig", "höchstens 1.500 €", "zwischen fünfhundert und 1,2 Tsd.", "nicht rot",
        "wie das zweite, aber leichter", "vergleiche 1 und 3", "anderthalb tausend", "Ergebnisse", "zurück", "größer",
    ],
    "it": [
        "ho trentaquattro anni, sono alto 1,78", "al massimo 1.500 €", "tra duecento e duemila euro", "non rosso",
        "come il secondo ma più leggero", "confronta 1 e 3", "un milione e mezzo", "risultati", "indietro", "l'ultimo",
    ],
}  # fmt: skip


class Fuzzer(FileTargets):
    """Each target makes an input, keeps it in `given`, and tries it."""

    TARGETS = ("rules", "yaml", "quantities", "messages", "state", "exports")
    # Their runs take longer, or they share most of their code with those above.
    FURTHER_TARGETS = ("cells", "computed", "languages", "buttons", "rich_state", *FileTargets.FILE_TARGETS)

    def __init__(self, folder):
        self.folder, self.given = folder, None
        self.texts = [EXAMPLES[name].read_text(encoding="utf-8") for name in ("cars", "laptops_zh")]
        self.words = words_in(" ".join(self.texts))
        cues = (text for pack in all_packs() for text in pack.cues.values())
        self.phrases = [*(phrase for text in cues for phrase in phrases_in(text)), *UNITS]
        (folder / "table.csv").write_text(TABLE)
        for name in ("cars", "laptops_zh"):
            shutil.copy(EXAMPLES[name].with_suffix(".csv"), folder)

    @cached_property
    def advisors(self):
        return [pickwise.load(name) for name in ("cars", "laptops_zh")]

    @cached_property
    def bicycles(self):
        return self.load_bicycles({})

    def run(self, target, seed):
        """Return whether the input was accepted. A target whose inputs are all refused proves little."""
        with warnings.catch_warnings(action="error"), contextlib.suppress(pickwise.PickwiseError):
            getattr(self, target)(random.Random(seed))
            return True
        return False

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
        self.use_rules(chance, section.replace("RULE", json.dumps(rule)))

    def cells(self, chance):
        columns = chance.sample(sorted(CELLS), chance.randint(1, 3))
        pieces = [cell for cells in CELLS.values() for cell in cells]
        rows = [[chance.choice([*CELLS[name], "", "*"]) for name in columns] for _ in range(chance.randint(1, 4))]
        rows = mutated_rows(chance, [columns, *rows], pieces) if chance.random() < 0.7 else [columns, *rows]
        kind, source = chance.choice(["allow", "forbid"]), self.write_table(chance, "rows", rows)
        table = chance.choice([
            {"columns": columns, kind: rows[1:]}, {kind: source},
            {kind: source, "columns": columns, "read": chance.choice([{}, {"decimal": ","}, {"header_row": 2}])},
        ])  # fmt: skip
        section = "filters" if "product" in str(columns) else chance.choice(["filters", "compatibility"])
        self.use_rules(chance, f"{section}: {json.dumps({'x': table})}\n# {rows!a}")

    def computed(self, chance):
        def formula(kind, names):
            text = self.expression(chance, kind, chance.randint(0, 2))
            text = re.sub(r"product\.\w", {"number": chance.choice(names)}.get(kind, "q"), text)
            return mutated(chance, text, names) if chance.random() < 0.1 else text

        def value(names):
            result = chance.choice(["number", "number", "boolean"])
            cases = [{"when": formula("boolean", names), "value": formula(result, names)}, formula(result, names)]
            texts = [{"when": formula("boolean", names), "value": "lo"}, "hi"]
            written = chance.choice(
                [{"formula": formula("number", names)}] * 2
                + [{"cases": cases}, {"cases": texts[: chance.randint(1, 2)]}]
            )
            return written | chance.choice(
                [{}, {"label": "it", "unit": "EUR"}, {"priority": "must"}, {"private": True}]
            )

        values = {"v": value(["p.points", "q"]), "w": value(["v", "p.points"])}
        rule = chance.choice(["product.n <= w", "w > v", 'w == "lo"', "w", "known(product.n)"])
        because = chance.choice(["{v} and {w}", "{w:,.0f}", "{p.points}", "So."])
        written = {"computed": values, "filters": {"x": {"require": rule, "because": because}}}
        written = mutated_value(chance, written) if chance.random() < 0.2 else written
        self.use_rules(chance, json.dumps(written)[1:-1].replace(', "filters"', '\n"filters"'))

    def use_rules(self, chance, sections):
        advisor = self.load(AROUND_A_RULE + sections)
        options = {"c": ["lo"], "s": [["x", "lo"]], "f": [True, False], "q": [0, -3, 1e299], "i": [0, 9], "k": [2]}
        options["p"] = [["few"], ["few", "many"]]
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
        advisor = self.load(mutated_yaml(chance, chance.choice(self.texts)))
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

    def message(self, chance, usual=SAID):
        words = (
            chance.choice(chance.choice([self.phrases, self.words, usual, ODD, "0123456789一二三十百"]))
            for _ in range(chance.randint(1, 9))
        )
        said = chance.choice(usual)
        return chance.choice([said, mutated(chance, said, self.phrases), " ".join(words), "".join(words)])

    def messages(self, chance):
        advisor = chance.choice(self.advisors)
        self.talk(chance, advisor, advisor.start(), SAID)

    def languages(self, chance):
        language, advisor = chance.choice(sorted(SAID_IN)), chance.choice([self.bicycles, self.advisors[0]])
        examples = sorted((files("pickwise.language") / language / "examples").iterdir())
        usual = chance.choice([SAID_IN[language], chance.choice(examples).read_text("utf-8").splitlines()])
        self.talk(chance, advisor, advisor.start(language=language), usual)

    def talk(self, chance, advisor, turn, usual):
        self.given = []
        for _ in range(12):
            self.given.append(message := self.message(chance, usual) if chance.random() < 0.8 else "1")
            as_json(turn := advisor.reply(json.loads(json.dumps(turn.state)), message[:2000]))

    def state(self, chance):
        advisor = chance.choice(self.advisors)
        turn = advisor.start()
        for _ in range(chance.randint(1, 8)):
            turn = advisor.reply(turn.state, chance.choice([*SAID, "1", "1", "results", "a"]))
        self.reply_to_damaged(chance, advisor, turn)

    def rich_state(self, chance):
        """With filters, likes, a sort order, a language and a choice among variants."""
        turn = self.bicycles.start({"age": 30}, language=chance.choice(["en", "de"]))
        turn = self.bicycles.reply(turn.state, {"action": "results"})
        for _ in range(chance.randint(1, 6)):
            product, attribute = (
                chance.choice(turn.state["shown"] or ["00M"]),
                chance.choice(["weight", "price", "size"]),
            )
            turn = self.bicycles.reply(turn.state, chance.choice([
                {"action": "filter", "attribute": "color", "value": chance.choice(["red", {"not": ["blue"]}])},
                {"action": "filter", "attribute": "weight", "value": {"max": 20}},
                {"action": "critique", "product": product, "attribute": attribute, "direction": "less"},
                {"action": "sort", "attribute": attribute, "direction": "more"},
                {"action": "ask", "question": "budget"},
                *({"action": action, "product": product} for action in ("like", "choose", "about")),
            ]))  # fmt: skip
        self.reply_to_damaged(chance, self.bicycles, turn)

    def buttons(self, chance):
        advisor = chance.choice([self.bicycles, *self.advisors])
        turn, payloads, self.given = advisor.start(), [], []
        for _ in range(12):
            payloads += (current := [button.payload for button in advisor.buttons(turn)])
            payload = chance.choice(chance.choice([current or payloads] * 3 + [payloads]))
            code = payload.rsplit(":", 2)[0]
            forged = f"{code}:{chance.choice([0, 1, 999999])}:{chance.getrandbits(chance.choice([3, 160])):x}"
            self.given.append(payload := chance.choice([payload, payload, forged, mutated(chance, payload)]))
            with contextlib.suppress(pickwise.PickwiseError):
                state = mutated_value(chance, turn.state) if chance.random() < 0.1 else turn.state
                as_json(turn := advisor.reply(state, payload))

    def reply_to_damaged(self, chance, advisor, turn):
        actions = [each.action for each in turn.offers] + turn.understood + [{"action": "back"}, {"action": "more"}]
        actions += [{"action": "repeat"}, {"action": "results"}]
        for _ in range(10):
            state, message = mutated_value(chance, turn.state), chance.choice([*SAID, *actions, *actions])
            self.given = state, message = chance.choice(
                [(state, message), (turn.state, mutated_value(chance, chance.choice(actions)))]
            )
            with contextlib.suppress(pickwise.PickwiseError):
                as_json(after := advisor.reply(state, message))
                advisor.buttons(after)
                as_json(advisor.reply(after.state, "back"))


def main(target, seconds, seed=0):
    seen, first, accepted = set(), seed, 0
    with tempfile.TemporaryDirectory() as folder:
        fuzzer = Fuzzer(Path(folder))
        while (started := time.process_time()) < seconds:
            faulthandler.dump_traceback_later(60, exit=True)  # shows where a run hangs
            try:
                accepted += fuzzer.run(target, seed := seed + 1)
                assert time.process_time() - started < 2, "slow"
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)
                own = [each for each in place if "pickwise" in each.filename] or place
                if (key := (type(error).__name__, own[-1].filename, own[-1].lineno)) not in seen:
                    seen.add(key)
                    print(f"seed {seed}: {key}: {ascii(error)[:200]}\n    {ascii(fuzzer.given)[-600:]}", flush=True)
    faulthandler.cancel_dump_traceback_later()
    print(f"{target}: {seed - first:,} runs, {accepted:,} accepted, {len(seen)} kinds of fault")
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
