from pathlib import Path

import pytest
from documentation import ROOT, Page

PAGES = [
    "README.md",
    "docs/tutorial.md",
    "docs/knowledge-base.md",
    "docs/command-line.md",
    "docs/python.md",
    "docs/conversation.md",
    "docs/association-rules.md",
    "docs/learning.md",
]
# The table that pages mean by laptops.csv or products.csv.
LAPTOPS = """\
sku,Company,brand,model,price,ram,weight,cpu,stock
a,Acer,Acer,Swift,700,8GB,1.4kg,Core i5,3
b,Hewlett-Packard,HP,Omen,1100,16GB,2.6kg,Core i7,1
c,Dell,Dell,Inspiron,400,4GB,2.1kg,Celeron,5
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("laptops.csv", "products.csv"):
        Path(name).write_text(LAPTOPS)


@pytest.mark.parametrize("name", PAGES)
def test_every_example_works(name):
    page = Page()
    page.run((ROOT / name).read_text("utf-8"))
    assert page.examples


@pytest.mark.parametrize(
    "example",
    [
        "```console\n$ pickwise init laptops.csv\nWrote advisor.yaml for 4 rows...\n```",
        "```sh\npickwise recommend nowhere.yaml\n```",
        "```yaml\ncatalog: {source: laptops.csv}\nquestion: {}\n```",
        "```python\nprint(1)\n```\n```text\n2\n```",
    ],
)
def test_a_wrong_example_is_caught(example):
    with pytest.raises(AssertionError):
        Page().run(example)
