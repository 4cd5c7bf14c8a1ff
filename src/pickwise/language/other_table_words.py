"""A few words in catalogs whose languages have no folder. The kinds are those of en/table_words.py."""

YES = ("oui", "sí")
NO = ("non",)
NOT_KNOWN = ("inconnu",)
PRICE = ("prix", "loyer", "alquiler", "precio", "preço", "prijs", "pris", "hinta", "cena", "цена")
MULTIPLIERS: dict[str, int] = {}
MULTIPLYING_LETTERS: dict[str, str] = {}
UNITS = {"JPY": "円", "RUB": "руб"}
OWN_UNITS: dict[str, tuple[str, str]] = {}
