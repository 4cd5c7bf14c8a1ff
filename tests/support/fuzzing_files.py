"""The targets of the fuzzer that change whole files: further files of a knowledge base, tables, archives and feeds."""

import csv
import gzip
import io
import json
import os
import re
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pickwise
from pickwise.examples import EXAMPLES
from pickwise.knowledge_base.feeds.durations import read_duration
from support.documentation import run
from support.exports import COMPARISON, MAGENTO, PRESTASHOP, STOREFRONT
from support.feeds import advisor_file, running_site, table
from support.mutations import as_json, mutated, mutated_bytes, mutated_rows, mutated_yaml
from support.woocommerce import CHINESE, GERMAN, export
from support.workbooks import xlsx, zipped

RELEASE = Path(__file__).parents[1] / "released" / "0.2.0"
DATE = "Wed, 21 Oct 2015 07:28:00 GMT"
HEADERS = {
    "Content_Type": ["a/b; charset=cp1252", "application/json", "a/b; charset*=utf-8''idna", "a/b; charset=utf-16"],
    "Content_Disposition": ['a; filename="a.json"', "a; filename*=UTF-8''%e2.csv", "a; filename*0*=x''a; filename*1=b"],
    "Content_Encoding": ["gzip", "identity"], "Content_Length": ["5", "-1"], "Transfer_Encoding": ["chunked"],
    "ETag": ['W/"1"'], "Last_Modified": [DATE], "Date": [DATE], "Retry_After": ["0", "1e9", DATE],
}  # fmt: skip
IN_CELLS = ["0", "-1", "1e999", "1e-320", "9" * 25, "$5", "5 kg", "1/2", "n/a", "yes", "2020-01-01", "a, b", "price"]
MORE = """
catalog:
  attributes:
    list: {}
questions:
  far: {type: boolean, ask_when: age > 9}
filters:
  sizes: {allow: frames.csv}
phrases:
  greeting: Hello.
"""


@cache
def bicycle_files():
    """The release's files without a store, and without addresses, which a mutation could turn into a feed."""
    texts = {file.name: file.read_text("utf-8") for file in RELEASE.iterdir() if file.suffix in (".yaml", ".csv")}
    texts["advisor.yaml"] = re.sub(r"history:\n(  .*\n)+|https://", "", texts["advisor.yaml"])
    return texts


def rows_of(text):
    return list(csv.reader(io.StringIO(text), delimiter=";" if text is PRESTASHOP else ","))


class FileTargets:
    FILE_TARGETS = ("includes", "translations", "durations", "shops", "archives", "feeds", "init")

    def load_bicycles(self, changed):
        self.given = changed
        for name, text in (bicycle_files() | changed).items():
            (self.folder / name).write_text(text, encoding="utf-8", errors="replace")
        return pickwise.load(self.folder / "advisor.yaml")

    def write_table(self, chance, stem, rows):
        """Write the rows as text or as a workbook, and return the file's name."""
        csv.writer(text := io.StringIO(), delimiter=chance.choice(",,;\t")).writerows(rows)
        name, data = f"{stem}.csv", text.getvalue().encode(errors="replace")
        if chance.random() < 0.2 and max(map(len, rows)) <= 26:
            typed = [[_as_in_a_workbook(cell) for cell in row] for row in rows]
            name, data = f"{stem}.xlsx", xlsx(Sheet=typed)
        (self.folder / name).write_bytes(data)
        return name

    def includes(self, chance):
        name = chance.choice(["advisor.yaml", "rider.yaml", "rider.yaml", "more.yaml"])
        names = ["more.yaml"] * 6 + ["advisor.yaml", "rider.yaml", "frames.csv", "locks.yaml", ".", "gone.yaml"]
        texts = {
            "advisor.yaml": bicycle_files()["advisor.yaml"],
            "rider.yaml": f"include: [{chance.choice(names)}]\n{bicycle_files()['rider.yaml']}",
            "more.yaml": MORE,
        }
        advisor = self.load_bicycles(texts | {name: mutated_yaml(chance, texts[name])})
        self.given = name, (self.folder / name).read_text("utf-8")
        self.use(advisor, {"age": 30, "height": 170}, "00M")
        self.command("check", self.folder / "advisor.yaml")

    def translations(self, chance):
        text = re.sub(r"(?m)^ *#.*\n", "", bicycle_files()["advisor.de.yaml"])
        text += 'phrases:\n  matched: "{count} passen."\nunits:\n  cm: Zentimeter\n'
        advisor = self.load_bicycles({"advisor.de.yaml": mutated_yaml(chance, text)})
        turn = advisor.start({"age": 30, "use": "town", "practice": "rarely"}, language="de")
        for message in ("Ergebnisse", "rot", "warum 1", "vergleiche 1 und 2"):
            as_json(turn := advisor.reply(turn.state, message))
        self.command("translate", self.folder / "advisor.yaml", "de", "-o", self.folder / "advisor.de.yaml")

    def durations(self, chance):
        self.given = mutated(
            chance, chance.choice(["30s", "1h30m", "1.5 days", "365d"]), ["min", "9" * 400, "0.0", "٣"]
        )
        assert 1 <= read_duration(self.given) <= 365 * 86_400

    def shops(self, chance):
        text = chance.choice([MAGENTO, PRESTASHOP, COMPARISON, export(GERMAN), export(CHINESE)])
        self.given = rows = mutated_rows(chance, rows_of(text), [*IN_CELLS, *chance.choice(rows_of(text))])
        self.use_table(self.write_table(chance, "export", rows))

    def archives(self, chance):
        members = chance.choice([
            {"a.csv": table()}, {"a.csv": table(), "in/b.csv": table(3), "__MACOSX/._a.csv": "x"}, {},
            {"products.json": json.dumps({"products": [STOREFRONT]})}, {"a.xlsx": xlsx(Sheet=rows_of(COMPARISON))},
            {"a.zip": zipped({"a.csv": table()})}, {"ü.csv.gz": gzip.compress(table().encode(), mtime=0)},
        ])  # fmt: skip
        self.given = mutated_bytes(chance, zipped(members))
        (self.folder / "export.zip").write_bytes(self.given)
        self.use_table("export.zip")

    def use_table(self, name):
        written = {"catalog": {"source": name}, "questions": {"budget": {"attribute": "price"}}}
        as_json(self.load(json.dumps(written) + "\n# " + ascii(self.given)).recommend({}))

    def feeds(self, chance):
        def on_one_line(text):
            return re.sub(r"[\r\n<>]", "", mutated(chance, text)).encode(errors="replace").decode("latin-1")

        def answer(request):
            headers = {name: chance.choice(HEADERS[name]) for name in chance.sample(sorted(HEADERS), 2)}
            headers = {name: chance.choice([value, on_one_line(value)]) for name, value in headers.items()}
            link = (
                f"{site.url}/{on_one_line('products.json?page=2')}"  # only the path varies, so it stays on this server
            )
            headers |= chance.choice([{}, {}, {"Location": link}, {"Link": f'<{link}>; rel="next"'}])
            body = chance.choice([table().encode(), table().replace("Tent", "Zelt für").encode("cp1252"), products])
            body = chance.choice([body, body, gzip.compress(body, mtime=0), mutated_bytes(chance, body)])
            status = chance.choice([200] * 8 + [302, 304, 429, 503])
            self.given.append((status, headers))
            request.send(body, status, **headers)

        self.given, products = [], json.dumps({"products": [STOREFRONT | {"sku": "a", "name": "b"}]}).encode()
        with running_site() as site, patch.dict(os.environ, PICKWISE_CACHE=str(self.folder)):
            site.answer, name = answer, chance.choice(["a.csv", "products.json"])
            pickwise.load(advisor_file(self.folder, f"{site.url}/{name}", "timeout: 1s")).reload()

    def init(self, chance):
        examples = [EXAMPLES[name].with_suffix(".csv").read_text("utf-8") for name in ("cars", "laptops_zh", "funds")]
        text = chance.choice(
            [*examples, bicycle_files()["bicycles.csv"], MAGENTO, PRESTASHOP, COMPARISON, export(GERMAN)]
        )
        rows = rows_of(text)[: chance.choice([4, 12, 40])]
        for _ in range(chance.randint(1, 3)):
            rows = mutated_rows(chance, rows, IN_CELLS)
        self.given, draft = rows, self.folder / "draft.yaml"
        if self.command("init", self.folder / self.write_table(chance, "odd", rows), "-o", draft, "--force"):
            try:
                as_json(pickwise.load(draft).start())
            except pickwise.PickwiseError as error:
                raise AssertionError(f"init wrote a draft that does not load: {error}") from error

    def command(self, *arguments):
        return run(*arguments).exit_code == 0


def _as_in_a_workbook(cell):
    return float(cell) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", cell) else "".join(filter(str.isprintable, cell))
