"""Files that are long enough to be parsed in parts, and whose names and ids seldom repeat."""

import pytest

import pickwise
from pickwise.errors import KnowledgeBaseError

ROWS = 25_000
NAMES = [f"{'A long name ' * 8}{row} in blue" for row in range(ROWS)]  # alike in their first and last words


@pytest.fixture
def read(tmp_path):
    def read(names, ids=range(ROWS)):
        lines = ["sku,name", *(f"{sku},{name}" for sku, name in zip(ids, names, strict=True))]
        (tmp_path / "t.csv").write_text("\n".join(lines), encoding="utf-8", newline="")
        catalog = "catalog: {source: t.csv, id: sku, name: name, attributes: {name: {type: text}}}"
        (tmp_path / "kb.yaml").write_text(f"{catalog}\nquestions: {{q: {{type: boolean}}}}", encoding="utf-8")
        return list(cells_of(pickwise.load(tmp_path / "kb.yaml").knowledge_base.products.catalog.columns["name"]))

    return read


def cells_of(column):
    return map(column.distinct().__getitem__, column.codes.tolist())


def test_repeats_gaps_and_padding_among_distinct_names(read):
    odd = {7: NAMES[3], 21_000: NAMES[3], 22_000: "N/A", 23_000: "", 24_000: "\xa0Größe \u3000"}
    meant = odd | {22_000: None, 23_000: None, 24_000: "Größe"}
    written = [odd.get(row, name) for row, name in enumerate(NAMES)]
    assert read(written) == [meant.get(row, name) for row, name in enumerate(NAMES)]


@pytest.mark.parametrize("again", ["5", "5 "])
def test_an_id_that_repeats_far_down_is_refused(read, again):
    with pytest.raises(KnowledgeBaseError, match='"5" in rows 7 and 25001'):
        read(["Lamp"] * ROWS, [*range(ROWS - 1), again])


def test_a_file_whose_ids_are_all_blank_is_refused(read):
    with pytest.raises(KnowledgeBaseError, match='no id in its column "sku"'):
        read(["Lamp", "Desk"], ["", " "])


@pytest.mark.parametrize("size", ["15 in", '15"'])
def test_a_line_break_within_quotes_never_starts_a_row(read, size):
    names = [f"{name}\ns,and more" for name in NAMES[2:]]
    assert read([size, *(f'"{name}"' for name in names), size]) == [size, *names, size]
