import pytest

import pickwise
from pickwise.catalog.sources import read_table
from pickwise.catalog.table import ReadOptions

BUDGET = "questions:\n  budget: {attribute: price, match: at_most}\n"


@pytest.fixture
def source():
    """The name of the file that holds the text. With no suffix, its content alone tells the format."""
    return "export"


@pytest.fixture
def read_text(tmp_path, source):
    def read_text(text, **options):
        (tmp_path / source).write_text(text)
        return read_table(tmp_path / source, ReadOptions(**options))

    return read_text


@pytest.fixture
def load_text(tmp_path, source):
    """An advisor whose catalog is the text, with further `keys` in its catalog section."""

    def load_text(text, keys="", questions=BUDGET):
        (tmp_path / source).write_text(text)
        (tmp_path / "kb.yaml").write_text(f"catalog: {{source: {source}, {keys}}}\n{questions}")
        return pickwise.load(tmp_path / "kb.yaml")

    return load_text
