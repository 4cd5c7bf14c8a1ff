import textwrap

import pytest
from postgres import pgbouncer_url, postgres_url  # noqa: F401
from stores import backend, shop  # noqa: F401

import pickwise
from pickwise.errors import KnowledgeBaseError

LAPTOPS = """\
sku,brand,price,ram,weight,cpu,gpu,ports,touch,margin
a,Acer,400,4GB,2.2kg,i3,Intel HD,"usb, hdmi",no,10
b,Acer,700,8GB,1.4kg,i5,Intel HD,usb,yes,50
c,Dell,900,8GB,2.6kg,i5,Nvidia GTX,"usb, hdmi, lan",no,30
d,Dell,1500,16GB,1.2kg,i7,Intel Iris,"usb, thunderbolt",yes,90
e,Asus,2000,32GB,3kg,i7,Nvidia RTX,"hdmi, lan",no,70
f,Asus,600,,,,,,,20
"""
LAPTOP_CATALOG = """
catalog:
  source: products.csv
  id: sku
  attributes:
    brand: {}
    price: {unit: EUR}
    ram: {unit: GB}
    weight: {unit: kg}
    cpu: {order: [i3, i5, i7]}
    gpu: {}
    ports: {type: list}
    touch: {}
    margin: {private: true}
"""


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
