"""Past a limit, the refusal names it."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pyarrow as pa
import pytest
from pyarrow import parquet

import pickwise
from pickwise.catalog import limits
from pickwise.cf_fallback.store import arguments as event_arguments
from pickwise.dialog import conversation
from pickwise.knowledge_base import document
from pickwise.knowledge_base.rules import parser
from pickwise.recommender import recommender

QUESTION = "questions: {q: {type: number}}\n"
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("#" * 20_000_001, "20 MB", id="size"),
        pytest.param(ALIASES, "1,000,000", id="aliases"),
        pytest.param("title: " + "[" * 5000 + "]" * 5000, "50", id="nesting"),
        pytest.param("filters: {f: {require: " + "q > 1 or " * 1200 + "q > 1}}", "10,000", id="long rule"),
        pytest.param("filters: {f: {require: " + "(" * 2000 + "q > 1" + ")" * 2000 + "}}", "50", id="deep rule"),
        pytest.param("filters: {f: {require: " + "not " * 2000 + "q > 1}}", "50", id="many nots"),
    ],
)
def test_an_oversized_knowledge_base_is_refused(problems, text, limit):
    [problem] = problems(QUESTION + text)
    assert problem.code == "limit"
    assert limit in problem.message


@pytest.mark.parametrize(
    "rule",
    [
        " or ".join(["product.price < q"] * 450),
        "(" * 49 + "product.price < q" + ")" * 49,
        "product.price < q" + "+0" * 4000,
    ],
    ids=["wide", "deep", "long sum"],
)
def test_a_rule_just_inside_the_limits_works(load, rule):
    assert load(f"{QUESTION}filters: {{f: {{require: {rule}}}}}").recommend({"q": 500}).count == 1


def test_a_pattern_that_would_backtrack_for_ever_finishes(load):
    text = "catalog: {source: products.csv, attributes: {code: {extract: '(a+)+$', blank: other}}}\n" + QUESTION
    assert load(text, "code\n" + "a" * 200 + "!").recommend({}).products[0].attributes == {"code": "other"}


@pytest.mark.parametrize("weight", ["-1", "0", ".inf", "nan", "1e999"])
def test_an_authors_weights_are_finite_not_negative_and_not_all_zero(problems, weight):
    [problem] = problems(f"{QUESTION}utility: {{u: {{weight: {weight}, score: {{price: lower}}}}}}")
    assert "weight" in problem.message


@pytest.mark.parametrize(
    "arguments",
    [
        *({"answers": {"q": number}} for number in (float("nan"), float("inf"), 10**400, "1e999")),
        *({"weights": {"u": weight}} for weight in (-1, 0, float("nan"), float("inf"), "much")),
        {"weights": {"unknown": 1}},
        {"priorities": ["unknown"]},
        {"top": -1},
        {"top": 1001},
        {"top": "ten"},
        {"answers": ["q"]},
    ],
    ids=lambda arguments: str(arguments)[:40],
)
def test_a_callers_arguments_are_checked(load, arguments):
    advisor = load(QUESTION + "utility: {u: {score: {price: lower}}}")
    with pytest.raises(pickwise.errors.InputError):
        advisor.recommend(**{"answers": {}} | arguments)


def test_a_file_of_the_largest_size_loads(write):
    path = write(QUESTION)
    path.write_bytes(path.read_bytes().ljust(20_000_000, b"#"))
    assert pickwise.load(path).recommend({}).count == 6


@pytest.mark.parametrize(("depth", "code"), [(50, "bad-value"), (51, "limit")])
def test_the_nesting_limit_is_exact(problems, depth, code):
    assert [each.code for each in problems(QUESTION + "title: " + "[" * depth + "]" * depth)] == [code]


@pytest.mark.parametrize(("count", "last"), [(1000, 'Did you mean "type"?'), (1001, "limit of 1,000 errors")])
def test_every_error_up_to_the_limit_has_its_mend(problems, count, last):
    found = problems("questions:\n" + "".join(f"  q{n}: {{tpye: boolean}}\n" for n in range(count)))
    assert len(found) == count and last in found[-1].message
    assert all('Did you mean "type"?' in each.message for each in found[:-1])


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        (lambda advisor, size: advisor.reply(advisor.start().state, ("1 or " * 500)[:size]), 2000),
        (lambda advisor, size: advisor.recommend({}, top=size), 1000),
        (lambda advisor, size: advisor.record(product="a", event="purchase", user="u" * size), 200),
    ],
    ids=["message", "top", "user"],
)
def test_a_call_works_at_its_limit_and_not_past_it(load, call, limit):
    advisor = load(QUESTION + "history: {store: history.db}")
    call(advisor, limit)
    with pytest.raises(pickwise.errors.InputError, match=f"{limit:,}"):
        call(advisor, limit + 1)


def misspelt_names(write):
    questions = "".join(f"  question_{n}: {{type: boolean}}\n" for n in range(3000))
    filters = "".join(f"  f{n}: {{require: qestion_{n}}}\n" for n in range(3000))
    return write(f"questions:\n{questions}filters:\n{filters}")


def zip_bomb(write):
    path = write("catalog: {source: bomb.xlsx}\n" + QUESTION)
    with zipfile.ZipFile(path.with_name("bomb.xlsx"), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = 3 * 10**9  # the size is taken from the directory
    return path


def parquet_bomb(write):
    path = write("catalog: {source: bomb.parquet}\n" + QUESTION)
    repeated = pa.DictionaryArray.from_arrays([0] * 50_000, ["x" * 100_000])
    parquet.write_table(pa.table({"text": repeated}), path.with_name("bomb.parquet"), store_schema=False)
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's caps on a process")
@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (misspelt_names, "1,000 errors"),
        (zip_bomb, "500 MB"),
        (parquet_bomb, "500 MB"),
        (lambda write: write(ALIASES), "1,000,000 nodes"),
    ],
    ids=["misspelt names", "zip bomb", "Parquet bomb", "aliases"],
)
def test_the_refusal_comes_within_a_cap_on_memory_and_processor_time(write, make, limit):
    caps = "import resource as r; r.setrlimit(r.RLIMIT_DATA, (2**31, 2**31)); r.setrlimit(r.RLIMIT_CPU, (30, 30))"
    program = f"{caps}; from pickwise.interfaces.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "recommend", make(write)], capture_output=True, text=True)
    assert done.returncode == 1 and f"limit of {limit}" in done.stderr, done.stderr[-500:]


def test_the_manual_states_the_limits_of_the_code():
    manual = (Path(__file__).parent.parent / "docs" / "limits.md").read_text("utf-8")
    rows = [
        f"the file | {document.MAX_BYTES // 10**6} MB",
        f"aliases | {document.MAX_NODES:,} ",
        f"rule | {document.MAX_DEPTH} deep",
        f"one run | {document.MAX_ERRORS:,} ",
        f"a rule | {parser.MAX_LENGTH:,} ",
        f"unpacking | {limits.MAX_BYTES // 10**6} MB",
        f"table | {limits.MAX_CELLS:,} cells",
        f"a message | {conversation.MAX_MESSAGE:,} ",
        f"`top` | {recommender.MAX_TOP:,} ",
        f"`key` | {event_arguments.MAX_NAME} ",
    ]
    assert [row for row in rows if row not in manual] == []
