# ruff: noqa: E402 - the process is set up before anything large is imported
from support import economy

economy.set_up_process()

import gc
import textwrap

import pytest

import pickwise
from pickwise.errors import KnowledgeBaseError
from support.laptops import LAPTOP_CATALOG, LAPTOPS
from support.postgres import pgbouncer_url, postgres_url  # noqa: F401
from support.stores import backend, shop  # noqa: F401


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would start with the files that have the most tests


def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        economy.longest_first(items)


def pytest_collection_finish():
    gc.freeze()  # the modules and tests stay to the end, so no collection need search them


def pytest_runtest_setup():
    economy.pace_collector()


@pytest.fixture
def write(tmp_path):
    """Writes kb.yaml beside products.csv. Text without a catalog section gets the six laptops, at its end."""

    def write(text, table=LAPTOPS):
        text = textwrap.dedent(text).lstrip("\n")
        (tmp_path / "products.csv").write_text(textwrap.dedent(table).lstrip("\n"), encoding="utf-8")
        (tmp_path / "kb.yaml").write_text(text if "catalog:" in text else text + LAPTOP_CATALOG, encoding="utf-8")
        return tmp_path / "kb.yaml"

    return write


@pytest.fixture
def load(write):
    return lambda *files: pickwise.load(write(*files))


@pytest.fixture
def problems(load):
    """The errors of a knowledge base that must not load."""

    def problems(*files):
        with pytest.raises(KnowledgeBaseError) as refusal:
            load(*files)
        return refusal.value.problems

    return problems
