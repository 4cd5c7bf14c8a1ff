"""What `pickwise init` reads in Italian headers, and writes in Italian. The English file explains each kind."""

HEADERS = {
    "private": "margine|ricarico|prezzo di acquisto|fornitore",
    "id": "^codice( articolo| prodotto)?$",
    "clerical": "descrizione|indirizzo|telefono|^iva$",
    "stock": "giacenza|scorte|disponibilità",
    "change": "sconto",
    "unit_price": "prezzo al (kg|litro|mq)",
    "fee": "spedizione|commissioni|cauzione",
    "popularity": "popolarità|vendite|recensioni",
    "rating": "valutazione|stelle|punteggio",
    "year": "^anno|annata|immatricolazione",
    "memory": "memoria",
    "storage": "archiviazione",
    "carat": "carati",
    "weight": "peso",
    "living_area": "superficie",
    "rooms": "camere|locali|posti|letti",
    "count": "bagni|porte",
    "battery": "batteria|autonomia",
    "power": "potenza|coppia|velocità",
    "resolution": "risoluzione",
    "gain": "garanzia|rendimento|capacità",
    "wear": "chilometraggio",
    "burden": "rischio|consumi|distanza|rumore",
    "duration": "durata",
    "level": "difficoltà",
    "screen": "schermo",
    "extent": "lunghezza|larghezza|altezza|profondità|diametro",
    "volume": "capienza",
    "price_band": "fascia di prezzo",
    "allergen": "allergeni",
    "brand": "marca|marchio|produttore|editore",
    "features": "dotazioni|funzioni|caratteristiche",
    "kind": "^(tipo|categoria|tipologia)$|cucina",
    "place": "città|quartiere|regione|paese",
    "style": "stile|carrozzeria",
    "trait": "colore|taglia|materiale|alimentazione|cambio",
    "name": "nome|titolo|^modello$",
    "variant": "^(variante|allestimento)$",
    "image": "immagine",
    "cost": "costo",
    "sale": "offerta|scontato",
    "former": "listino",
    "not_known": "nessun (dato|valore)|nessuna informazione|non (indicat|dichiarat|specificat|definit|pervenut)[oa]",
    "on_offer": "disponibile|attivo",
    "withdrawn": "esaurito|venduto|non disponibile|fuori produzione",
    "lasting_id": "codice",
}

COMPARATIVES = {
    "price": ("più economico", "più caro"),
    "popularity": ("", "più popolare"),
    "rating": ("", "più apprezzato"),
    "year": ("più vecchio", "più recente"),
    "carat": ("più piccolo", "più grande"),
    "weight": ("più leggero", "più pesante"),
    "living_area": ("più piccolo", "più grande"),
    "economy": ("", "più efficiente"),
    "power": ("", "più potente"),
    "resolution": ("", "più nitido"),
    "duration": ("più breve", "più lungo"),
    "level": ("più facile", "più difficile"),
    "screen": ("più piccolo", "più grande"),
}

ASK = {
    "equals": "{}: cosa preferisci?",
    "any": "{}: cosa ti interessa?",
    "if_yes": "{}: è indispensabile?",
    "at_most": "{}: qual è il massimo che accetti?",
    "at_least": "{}: qual è il minimo che ti serve?",
    "near": "{}: quanto, all'incirca?",
    "range": "{}: quale intervallo fa per te?",
    "between": "{}: quale numero vale per te?",
}

ASK_IN_A_SENTENCE: dict[str, str] = {}

ASK_ABOUT = {
    "price": "Quanto vuoi spendere al massimo?",
    "rating": "{}: qual è il minimo che accetti?",
    "year": "Da quale anno in poi?",
    "memory": "{}: qual è il minimo che ti serve?",
    "storage": "{}: qual è il minimo che ti serve?",
    "weight": "Quanto può pesare al massimo?",
    "living_area": "Di quanto spazio hai bisogno come minimo?",
    "wear": "Quanta strada può aver fatto al massimo?",
    "duration": "{}: quanto al massimo?",
    "price_band": "Quale fascia di prezzo fa per te?",
    "allergen": "{}: cosa non deve contenere?",
    "brand": "Hai delle marche preferite?",
    "features": "{}: cosa ti serve?",
    "kind": "{}: cosa stai cercando?",
    "place": "{}: cosa hai in mente?",
    "grade": "{}: qual è il minimo che accetti?",
}

COMMENTS = {
    "top": "Una prima bozza, dedotta dalla tabella: cambia ciò che conosci meglio, poi esegui pickwise check.\n"
    "Una riga senza spazio dopo il # è un esempio. Togli il # per attivarla.",
    "attributes": "Ciò che si sa di ogni prodotto. less e more sono parole che i clienti possono scrivere.",
    "unused": "Altre colonne che potresti aggiungere:",
    "questions": "Quando nulla va bene, si rinuncia per prima alla risposta con la priority più bassa.",
    "default": "proposto ai clienti indecisi",
    "filters": "Un filtro dice che cosa una risposta richiede a un prodotto.",
    "compatibility": "Una regola di compatibilità dice quali risposte possono stare insieme.",
    "utility": "Come vengono ordinati i prodotti adatti. Un weight più alto conta di più.",
    "dialog": "Dopo first, adaptive pone la domanda più utile; written mantiene l'ordine qui sopra.",
    "tests": "pickwise test verifica che queste risposte diano ancora questo risultato.",
}

TEXTS = {
    "budget": "budget",
    "price": "prezzo",
    "specification": "{label} {value}",
    "count": "{label} {value}",
    "counted": "{}: qual è il numero minimo che ti serve?",
    "example": "esempio",
    "test": "cliente_tipico",
    "because": "{}: {{product.{}}}.",
    "clash": "Queste risposte non sono compatibili.",
}

QUALITY = ("pessimo, scarso, sufficiente, discreto, buono, molto buono, ottimo, eccellente",)
EXTENT = (
    "molto piccolo, piccolo, medio, grande, molto grande",
    "molto basso, basso, medio, alto, molto alto",
    "molto facile, facile, medio, difficile, molto difficile",
)

ASK_BY_LABEL = (("if_yes", r"(?:ha|con) (.+)", r"\1: è indispensabile?"),)
PLURAL_ENDING = ""
SCRIPT = ""
UNIT_NAMES = {
    "inch": "pollici", "carat": "carati", "days": "giorni", "weeks": "settimane", "months": "mesi", "years": "anni",
}  # fmt: skip
