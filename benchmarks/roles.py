"""Whether `init` finds the name, the price and the products on offer in real tables, in any language of the headers.

A role is right, or wrong with a doubt that offers the right column, or wrong in silence. A header that the glossary
lacks is replaced by a meaningless one, so that no word of the original helps.
"""

import csv
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.support.harness import Figure, Settings, timed
from pickwise.authoring.drafting.identity import roles_of
from pickwise.authoring.drafting.plan import plan_for
from pickwise.authoring.drafting.reading import read_features
from pickwise.authoring.drafting.roles import Role, Roles
from pickwise.authoring.drafting.writing import write_text
from pickwise.catalog.sources import read_table
from pickwise.catalog.table import ReadOptions, Table
from pickwise.knowledge_base.document import Document
from pickwise.knowledge_base.loading import read_knowledge_base
from pickwise.language.wording.phrases import BUILT_IN
from pickwise.progress import silently


class Case(NamedTuple):
    file: str
    name: str | None  # the column of the title
    price: str | None
    offered: int  # rows
    columns: tuple[str, ...] | None = None  # for a file without a header


_CASES = (
    Case("laptop_price.csv", "Product", "Price_euros", 1303),
    Case("laptops_decimal_comma.csv", "Model Name", "Price (Euros)", 1303),
    Case("eight_laptops_zh.csv", "ID名称", "价格", 8),
    Case("bgg_board_games.csv", "Name", None, 20342),
    Case("cameras.csv", "Model", "Price", 1038),
    Case("cars_msrp.csv", "Model", "MSRP", 11914),
    Case("ames_housing.csv", None, "SalePrice", 2930),
    Case("mutual_funds_india.csv", "s", None, 814),
    Case("open_ev_data.json", "model", None, 293),
    Case("zh_shanghai_flats_gbk.csv", "小区", "总价", 210, ("小区", "户型", "面积", "总价", "关注", "带看", "区域")),
    Case("fr_used_cars.csv", "Modele", "Prix", 7178),  # 148 more rows are NULL throughout
    Case("es_televisions.csv", "nombre", "precio", 117),
    Case("credit_cards.json", "name", None, 174),
    Case("alko_price_list.xlsx", "Nimi", "Hinta", 11953),
    Case("prestashop_bathrooms.csv", "Name *", "Price", 48),
    Case("magento_sample_products.csv", "Product name", "Current price", 1847),
    Case("shopify_products.json", "title", "price", 61),
    Case("residences_in_columns.xlsx", "name", "Room Rate Shared Double Bedroom", 11),
    Case("shopify_bicycles.csv", "Title", "Price", 745),
    Case("woocommerce_sample_products.csv", "Product name", "Price", 22),
    Case("google_feed_apparel.xml", "title", "Current price", 317),
    Case("google_feed_pets.tsv", "title", "Current price", 381),
)
_GLOSSARY = Path(__file__).parent / "support" / "headers.csv"
_LANGUAGES = ("German", "French", "Spanish", "Chinese", "Turkish")


def run(settings: Settings) -> Iterator[Figure]:
    tables = {case: read_table(settings.file(case.file), ReadOptions(columns=case.columns)) for case in _CASES}
    for language in ("as they are", *_LANGUAGES, "meaningless"):
        verdicts: dict[str, list[str]] = {"right": [], "asked": [], "silent": []}
        doubts = 0
        for case, table in tables.items():
            if table.shop and language != "as they are":
                continue  # the platform sets these headers
            headers = dict(zip(table.names, _translated(table.names, language), strict=True))
            renamed = replace(table, names=list(headers.values()), turned=None)
            roles = _roles(renamed)
            doubts += len(roles.doubts)
            for role, verdict in _judged(case, renamed, roles, headers):
                verdicts[verdict].append(f"{case.file} {role}")
        right, asked, silent = verdicts.values()
        note = f"{len(right)} right, {doubts} doubts in all; asked: {', '.join(asked) or 'none'}"
        yield Figure(f"headers {language}: wrong in silence", len(silent), at_most=0, note="; ".join([*silent, note]))
    for case in (each for each in _CASES if each.file in ("laptop_price.csv", "ames_housing.csv")):
        large = _repeated(tables[case], settings.scratch / case.file, 10_000 if settings.quick else 100_000)
        table, reading = timed(read_table, large, ReadOptions())
        guessing = timed(_roles, table)[1]
        note = f"{guessing:,.0f} ms for {len(table):,} rows of {len(table.names)} columns"
        yield Figure(f"{case.file}, repeated: guessing to reading", guessing / reading, "x", note=note)


def _roles(table: Table) -> Roles:
    return roles_of(table, read_features(table, []), {}, [])


def _translated(headers: list[str], language: str) -> list[str]:
    if language == "as they are":
        return headers
    with _GLOSSARY.open(encoding="utf-8") as file:
        glossary = {header: row.get(language) for row in csv.DictReader(file) for header in row["headers"].split("|")}
    translated = [glossary.get(header.strip()) or f"x{at}q" for at, header in enumerate(headers)]
    counts = Counter(translated)
    return [each if counts[each] == 1 else f"{each} {at}" for at, each in enumerate(translated)]


def _judged(case: Case, table: Table, roles: Roles, headers: dict[str, str]) -> Iterator[tuple[Role, str]]:
    def verdict(role: Role, is_right: bool, wanted: str | None) -> tuple[Role, str]:
        offers = (wanted is None or headers[wanted] in each.candidates for each in roles.doubts if each.role == role)
        return role, "right" if is_right else "asked" if any(offers) else "silent"

    for role, found, wanted in (("name", roles.title, case.name), ("price", roles.price, case.price)):
        yield verdict(role, _are_alike(table, found.header if found else None, wanted and headers[wanted]), wanted)
    offered = len(table)
    if table.shop:
        offered = table.column(table.shop.available).texts().count("yes")
    elif roles.available:
        draft = write_text(plan_for(table, None, {}, silently, lambda _: None), "Shop", case.file, {})
        offered = read_knowledge_base(Document(draft, "draft.yaml"), BUILT_IN, table).products.available.sum()
    yield verdict("available", offered == case.offered, "discontinued" if "discontinued" in headers else None)


def _are_alike(table: Table, one: str | None, other: str | None) -> bool:
    """A table may hold the names twice."""
    if one is None or other is None:
        return one == other
    return bool(np.mean(np.array(table.column(one).texts()) == np.array(table.column(other).texts())) > 0.9)


def _repeated(table: Table, path: Path, size: int) -> Path:
    rows = list(zip(*(each.texts() for each in table.columns), strict=True))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([table.names, *(rows[at % len(rows)] for at in range(size))])
    return path
