import pytest

from support.fuzzing import Fuzzer
from support.seeds import seeds

FEWER = {"quantities": 30, "yaml": 60}  # each of their runs builds an advisor and its lexicon


@pytest.mark.parametrize("target", Fuzzer.TARGETS)
def test_only_a_pickwise_error_comes_out(target, tmp_path):
    fuzzer = Fuzzer(tmp_path)
    for seed in seeds(FEWER.get(target, 120)):
        try:
            fuzzer.run(target, seed)
        except Exception as error:
            pytest.fail(f"seed {seed} raised {error!r} on {fuzzer.given!a}")
