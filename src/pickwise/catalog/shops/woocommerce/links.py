"""The address of a product's page. That of a variation has its attributes, so that the page shows its price."""

import re
import unicodedata
from urllib.parse import urlencode

from pickwise.catalog.shops.export import Export, items_of, trim_zeros
from pickwise.text import truth_of


def links_of(export: Export, parents: list[int]) -> list[str]:
    post_ids, external = list(map(trim_zeros, export.texts("ID"))), export.texts("External URL")
    queries = [{"p": post_ids[parent]} for parent in parents]
    for column in export.matching(r"attribute \d+ name"):
        number = re.sub(r"\D", "", column)
        parts = export.rows(*(f"Attribute {number} {part}" for part in ("name", "value(s)", "global")))
        for row, (name, text, is_global) in enumerate(parts):
            if parents[row] == row or not name or len(values := items_of(text)) != 1:
                continue
            if truth_of(trim_zeros(is_global)):
                queries[row][f"attribute_pa_{_slug(name)}"] = _slug(values[0])
            else:
                queries[row][f"attribute_{_slug(name)}"] = values[0]
    return [
        external[parent] or (query["p"] and f"/?{urlencode(query)}")
        for parent, query in zip(parents, queries, strict=True)
    ]


def _slug(name: str) -> str:
    """The export has no slugs, so this is the one that WordPress proposes. The page ignores one that was edited."""
    plain = re.sub(r"[^\w\s./-]", "", unicodedata.normalize("NFKD", name.lower()))
    return re.sub(r"[\s./-]+", "-", plain).strip("-")
