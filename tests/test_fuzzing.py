import pytest

from support.fuzzing import Fuzzer


@pytest.mark.parametrize("target", Fuzzer.TARGETS)
def test_only_a_pickwise_error_comes_out(target, tmp_path):
    fuzzer = Fuzzer(tmp_path)
    for seed in range(120):
        try:
            fuzzer.run(target, seed)
        except Exception as error:
            pytest.fail(f"seed {seed} raised {error!r} on {fuzzer.given!a}")
