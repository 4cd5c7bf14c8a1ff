"""What `pickwise init` reads in German headers, and writes in German. The English file explains each kind."""

HEADERS = {
    "private": "marge|gewinn|einkaufspreis|ek preis|provision|lieferant",
    "id": "artikel ?(nummer|nr)|art nr|bestellnummer",
    "clerical": "datum|beschreibung|bemerkung|plz|adresse|telefon|mwst",
    "stock": "(lager)?bestand|verfügbarkeit",
    "change": "rabatt",
    "unit_price": "grundpreis",
    "fee": "gebühr(en)?|versand(kosten)?|nebenkosten|kaution",
    "popularity": "beliebtheit|verkäufe|bewertungen",
    "rating": "bewertung|sterne",
    "year": "baujahr|jahrgang|erstzulassung|^jahr$",
    "memory": "arbeitsspeicher",
    "storage": "speicher|festplatte",
    "carat": "karat",
    "weight": "gewicht",
    "living_area": "wohnfläche",
    "rooms": "zimmer|schlafzimmer|sitze|sitzplätze|betten",
    "count": "bäder|türen|kerne",
    "battery": "akku|akkulaufzeit|reichweite",
    "power": "leistung|drehmoment|geschwindigkeit",
    "resolution": "auflösung",
    "gain": "garantie|rendite|kapazität",
    "wear": "kilometerstand|laufleistung",
    "burden": "risiko|verbrauch|entfernung|lautstärke|kalorien",
    "duration": "dauer|spieldauer",
    "level": "schwierigkeit",
    "screen": "bildschirm|bildschirmgröße|diagonale",
    "extent": "länge|breite|höhe|tiefe|durchmesser",
    "volume": "volumen|inhalt",
    "area": "fläche",
    "price_band": "preisklasse",
    "allergen": "allergene",
    "brand": "marke|hersteller|verlag",
    "features": "ausstattung|funktionen|anschlüsse",
    "kind": "^(typ|kategorie|produktart)$|küche",
    "place": "stadt|stadtteil|^ort$|herkunft",
    "style": "stil|bauform|karosserie",
    "trait": "farbe|größe|geschlecht|kraftstoff|getriebe|betriebssystem",
    "name": "titel|bezeichnung|produktname|^modell$",
    "variant": "^(variante|ausführung)$",
    "image": "bild",
    "cost": "kosten",
    "sale": "angebot(spreis)?|aktionspreis|sonderpreis",
    "former": "uvp|listenpreis|regulärer|alter preis",
    "not_known": "keine (daten|angaben|informationen?)|ohne angaben?|nicht (angegeben|definiert)",
    "on_offer": "auf lager|verfügbar|lieferbar|vorrätig|aktiv",
    "withdrawn": "ausverkauft|eingestellt|vergriffen|verkauft|nicht (auf lager|verfügbar|lieferbar|vorrätig)",
    "lasting_id": "nummer",
}

COMPARATIVES = {
    "price": ("billiger", "teurer"),
    "popularity": ("", "beliebter"),
    "rating": ("", "besser bewertet"),
    "year": ("älter", "neuer"),
    "carat": ("kleiner", "größer"),
    "weight": ("leichter", "schwerer"),
    "living_area": ("kleiner", "größer"),
    "economy": ("", "sparsamer"),
    "power": ("", "stärker"),
    "resolution": ("", "schärfer"),
    "duration": ("kürzer", "länger"),
    "level": ("einfacher", "schwieriger"),
    "screen": ("kleiner", "größer"),
}

ASK = {
    "equals": "{}: Was darf es sein?",
    "any": "{}: Was interessiert Sie?",
    "if_yes": "{}: Muss das sein?",
    "at_most": "{}: Wie viel darf es höchstens sein?",
    "at_least": "{}: Wie viel brauchen Sie mindestens?",
    "near": "{}: Wie viel ungefähr?",
    "range": "{}: Welcher Bereich passt Ihnen?",
    "between": "{}: Welche Zahl gilt für Sie?",
}

ASK_IN_A_SENTENCE: dict[str, str] = {}

ASK_ABOUT = {
    "price": "Wie viel möchten Sie höchstens ausgeben?",
    "rating": "{}: Wie gut soll es mindestens sein?",
    "year": "Ab welchem Jahr?",
    "memory": "Wie viel {} brauchen Sie mindestens?",
    "storage": "Wie viel {} brauchen Sie mindestens?",
    "weight": "Wie schwer darf es höchstens sein?",
    "living_area": "Wie viel Platz brauchen Sie mindestens?",
    "wear": "Wie weit darf es höchstens gefahren sein?",
    "duration": "{}: Wie lange darf es höchstens sein?",
    "price_band": "Welche Preisklasse passt Ihnen?",
    "allergen": "{}: Was darf nicht enthalten sein?",
    "brand": "Bevorzugen Sie bestimmte Marken?",
    "features": "{}: Was brauchen Sie?",
    "kind": "{}: Wonach suchen Sie?",
    "place": "{}: Woran denken Sie?",
    "grade": "{}: Wie gut soll es mindestens sein?",
}

COMMENTS = {
    "top": "Ein Entwurf, aus der Tabelle erraten: Ändern Sie, was Sie besser wissen, dann hilft pickwise check.\n"
    "Eine Zeile ohne Leerzeichen nach dem # ist ein Beispiel. Ohne das # wird sie wirksam.",
    "attributes": "Was über jedes Produkt bekannt ist. less und more sind Wörter, die Kunden tippen können.",
    "unused": "Weitere Spalten, die Sie aufnehmen könnten:",
    "questions": "Wenn nichts passt, wird die Antwort mit der niedrigsten priority zuerst aufgegeben.",
    "default": "der Vorschlag für unsichere Kunden",
    "filters": "Ein Filter sagt, was eine Antwort von einem Produkt verlangt.",
    "compatibility": "Eine Verträglichkeitsregel sagt, welche Antworten zusammenpassen.",
    "utility": "So werden die passenden Produkte geordnet. Ein höheres weight zählt mehr.",
    "dialog": "Nach first stellt adaptive die aufschlussreichste Frage; written behält die Reihenfolge oben bei.",
    "tests": "pickwise test prüft, ob diese Antworten noch dieses Ergebnis liefern.",
}

TEXTS = {
    "budget": "Budget",
    "price": "Preis",
    "specification": "{label} {value}",
    "count": "{label} {value}",
    "counted": "Wie viele {} brauchen Sie mindestens?",
    "example": "beispiel",
    "test": "typischer_kunde",
    "because": "{}: {{product.{}}}.",
    "clash": "Diese Antworten passen nicht zusammen.",
}

QUALITY = ("ungenügend, mangelhaft, ausreichend, befriedigend, gut, sehr gut, ausgezeichnet",)
EXTENT = (
    "sehr klein, klein, mittel, gross, sehr gross",
    "sehr niedrig, niedrig, mittel, hoch, sehr hoch",
    "sehr leicht, leicht, mittel, schwer, sehr schwer",
)

ASK_BY_LABEL = (("if_yes", r"(?:hat|mit) (.+)", r"\1: Muss das sein?"),)
PLURAL_ENDING = ""
SCRIPT = ""
UNIT_NAMES = {"inch": "Zoll", "carat": "Karat", "days": "Tage", "weeks": "Wochen", "months": "Monate", "years": "Jahre"}
