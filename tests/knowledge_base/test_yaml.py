"""Reading the file, and what an author is told about a slip."""

import pytest

import pickwise
from support.results import matching


def where(problem):
    return problem.place.line, problem.place.column


def test_options_stay_the_text_that_was_typed(load):
    advisor = load("questions: {q: {options: [yes, no, 010, 16:9, 1.10, null, 2024-01-01]}}")
    assert list(advisor.counts({})["q"]) == ["yes", "no", "010", "16:9", "1.10", "null", "2024-01-01"]


def test_a_boolean_may_be_written_yes(load):
    advisor = load("questions: {q: {type: boolean, required: yes}}")
    assert advisor.recommend({}).missing == ["q"]


def test_names_may_be_in_any_script(load):
    advisor = load("""
        questions: {用途: {options: [游戏, 办公]}, बजट: {type: number}}
        filters: {显卡: {when: 用途 == "游戏", require: '"Nvidia" in product.gpu and product.price < बजट'}}
    """)
    assert matching(advisor, **{"用途": "游戏", "बजट": 1000}) == "c"


def test_anchors_and_merges_are_followed(load):
    advisor = load("""
        questions:
          most: &money {attribute: price, match: at_most}
          least: {<<: *money, match: at_least}
    """)
    assert matching(advisor, least=600, most=700) == "bf"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_read(write, encoding):
    path = write("title: Café für Anfänger\nquestions: {q: {type: boolean}}")
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert pickwise.load(path).knowledge_base.title == "Café für Anfänger"


def test_one_run_reports_every_error_with_its_place_and_mend(write):
    path = write("""
        questions:
          usage: {options: [office, gaming], defualt: office}
          budget: {attribute: prise}
        filters:
          power:
            when: usage == "gamming"
            require: product.ram >= "much"
          cheap: {require: product.price < budget and usge == "office"}
    """)
    with pytest.raises(pickwise.PickwiseError) as refusal:
        pickwise.load(path)
    expected = [
        ("2:38", '"default"'),
        ("3:23", '"price"'),
        ("6:20", '"gaming"'),
        ("7:26", "number"),
        ("8:47", '"usage"'),
    ]
    for line, (place, mend) in zip(str(refusal.value).splitlines(), expected, strict=True):
        assert line.startswith(f"{path}:{place}: ")
        assert mend in line


def test_two_filters_of_one_name_are_an_error_naming_both_lines(problems):
    [problem] = problems("""
        questions: {q: {type: boolean}}
        filters:
          cheap: {require: product.price < 500}
          cheap: {require: product.price < 900}
    """)
    assert where(problem) == (4, 3)
    assert "lines 3 and 4" in problem.message


@pytest.mark.parametrize(
    ("items", "line"), [(["- a", "b", "- c"], 5), (["- a", "  b", "- c"], 5), (["a", "- b"], 4), (["- a", "b"], 5)]
)
def test_a_forgotten_dash_is_an_error_at_its_line(problems, items, line):
    [problem] = problems("questions:\n  q:\n    options:\n" + "".join(f"      {item}\n" for item in items))
    assert problem.place.line == line
    assert "- " in problem.message or "[a, b]" in problem.message


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("\task: Which?", "tab"),
        ('    ask: "Which?', "quote"),
        ("    ask: Tell me: which?", "single quotes"),
        ("    also: [a, b", '"]"'),
        ('    ask_when: "a" in tags', "single quotes"),
        ("    ask: @home", "single quotes"),
        ("    required: perhaps", "yes or no"),
        ("    priority: high", "must"),
        ("    match: at_mots", '"at_most"'),
        ("    filters: {}", "indent"),
    ],
)
def test_a_slip_is_explained_at_its_line(problems, slip, words):
    [problem] = problems(f"questions:\n  q:\n    type: boolean\n{slip}\n    label: Q\n")
    assert problem.place.line == 4
    assert words in problem.message


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("format: 2", "format 1"),
        ("language: fr", "en, de"),
        ("dialog: {first: [qq]}", 'no question "qq"'),
        ("phrases: {nonsense: Hello}", "no phrase"),
        ("tests: {t: {answers: {q: c}, expect: {count: 1}}}", 'does not offer "c"'),
        ("compatibility: {c: {require: product.price > 1}}", "filters"),
        ("compatibility: {c: {columns: [q], allow: [[a, b]]}}", "2 cells"),
        ("compatibility: {c: {columns: [q], forbid: [[c]]}}", 'does not offer "c"'),
        ("filters: {f: {when: q == 'a'}}", "require"),
        ("filters: {f: {require: product.touch, because: '{product.margin}'}}", "private"),
        ("utility: {u: {score: {brand: higher}}}", "order"),
        ("utility: {u: {score: {price: {1: 11}}}}", "0 to 10"),
    ],
)
def test_a_faulty_section_is_refused(problems, section, words):
    [problem] = problems(f"questions: {{q: {{options: [a, b]}}}}\n{section}\n")
    assert problem.place.line == 2
    assert words in problem.message


@pytest.mark.parametrize("content", [b"", b"- a", b"just words", b"title: x", b"\x00\x01\xff\x80" * 50])
def test_a_file_that_is_no_knowledge_base_is_refused(tmp_path, content):
    (path := tmp_path / "kb.yaml").write_bytes(content)
    with pytest.raises(pickwise.PickwiseError, match=r"kb\.yaml:1:1"):
        pickwise.load(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(pickwise.PickwiseError, match=r"absent\.yaml"):
        pickwise.load(tmp_path / "absent.yaml")
