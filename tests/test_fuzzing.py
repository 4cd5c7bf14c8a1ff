import pytest

from support.documentation import run
from support.fuzzing import Fuzzer
from support.seeds import seeds

FEWER = {"quantities": 30, "yaml": 60}  # each of their runs builds an advisor and its lexicon
RUNS = dict.fromkeys(Fuzzer.TARGETS, 120) | dict.fromkeys(Fuzzer.FURTHER_TARGETS, 5) | FEWER


@pytest.mark.parametrize("target", RUNS)
def test_only_a_pickwise_error_comes_out(target, tmp_path):
    fuzzer = Fuzzer(tmp_path)
    for seed in seeds(RUNS[target]):
        try:
            fuzzer.run(target, seed)
        except Exception as error:
            pytest.fail(f"seed {seed} raised {error!r} on {fuzzer.given!a}")


@pytest.mark.filterwarnings("error")
def test_bytes_in_no_encoding_are_refused_without_a_warning(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"PK\x05\xa6\xff")
    assert "Save it in UTF-8" in run("init", tmp_path / "a.csv", "-o", tmp_path / "a.yaml").stderr


@pytest.mark.filterwarnings("error")
def test_init_takes_the_largest_numbers_without_a_warning(tmp_path):
    (tmp_path / "a.csv").write_text("name,price,size\nAlto,10,1e308\nBasso,20,1e308\nCanto,30,1e308\nDuo,45,1e307\n")
    assert run("init", tmp_path / "a.csv", "-o", tmp_path / "a.yaml").exit_code == 0


@pytest.mark.parametrize(
    ("text", "cause"), [("```yaml\ntitle: Shop\n```\n", "Markdown"), ("title:\xa0Shop\nnotice: Hello\n", "no-break")]
)
def test_yaml_that_was_copied_from_a_page_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "kb.yaml").write_text(text, "utf-8")
    assert cause in run("check", tmp_path / "kb.yaml").output
