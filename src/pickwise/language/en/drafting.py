"""What `pickwise init` reads in English headers, and writes in English."""

# For each concept of authoring/drafting/, a pattern for the headers that stand for it, in lower case.
# These are ordinary words, and only clues: the cells decide. Add none for the sake of one table.
HEADERS = {
    "private": "margin|profit|markup|commission|wholesale|cogs|supplier|(purchase|buying|cost|dealer) price"
    "|(unit|item|our) cost|cost (per item|of goods)|internal(?! (memory|storage))",
    "id": "(id|uuid|sku|isbn|ean|upc|gtin|mpn|barcode|code|slug)( ?1[03])?$|^(no|nr|ref|index|row|key|number)$"
    "|(item|part|article|serial|product) (no|number)",
    "clerical": "date|time ?stamp|created|updated|modified|zip|postcode|phone( number)?$|fax|e ?mail|address"
    "|latitude|longitude|^(lat|lon|lng)$|seo|meta|tax|taxable|description|note|comment",
    "stock": "stock|inventory|qty|quantity|^availability$|(re|back ?|on )order",
    "stock_count": "in|on|hand|level|count|units|available",  # what else the header of the stock itself may say
    "change": "discount|saving",
    "unit_price": "(price|cost) per (?!night|month|day|person|week|year)[a-z]*|per (kg|l|litre|liter|sq)",
    "fee": "fee|expense|shipping|deposit",
    "rank": "rank|ranking",
    "popularity": "popularity|vote|reviews|sold|(rating|review) count|of rating",
    "rating": "rating|star|score|quality",
    "minimum": "min|minimum",
    "year": "year|built|vintage",
    "memory": "ram|memory",
    "storage": "storage|ssd|hdd|disk",
    "carat": "carat",
    "weight": "weight|mass",
    "living_area": "(living|floor) (area|space)|^area$",
    "rooms": "bedroom|bed|seat|guest|passenger",
    "count": "bath|bathroom|rooms|room count|door|port|core",
    "battery": "battery|^range$",
    "economy": "mpg|economy|efficiency",
    "power": "power|horsepower|torque|speed",
    "resolution": "resolution|pixel|megapixel",
    "gain": "return|yield|warranty|capacity",
    "wear": "odometer|driven",
    "burden": "risk|mileage|distance|noise|consumption|emission|calorie",
    "duration": "time|duration|runtime",
    "level": "complexity|difficulty",
    "screen": "screen|display|^size$",
    "extent": "length|width|height|depth|diameter|dimension",
    "volume": "volume",
    "area": "area",
    "code": "class|type|category|zone",
    "price_band": "price ?(range|level|band)?",
    "allergen": "allergen",
    "brand": "brand|make|maker|manufacturer|company|vendor|producer|publisher|winery|brewery",
    "features": "feature|amenity|amenities|facilities|equipment|port|connectivity",
    "kind": "^(product |item )?(type|category|categories|kind)( name)?$|genre|cuisine",
    "place": "neighbou?rhood|district|city|location|region|area|country",
    "style": "style|layout",
    "trait": "category|colou?r|size|material|gender|fuel|transmission|os|operating system$|platform",
    "subtype": "type",
    "person": "manager|owner|seller|agent|host|contact",
    "name": "name|title|^model|^product$|^item$",
    "variant": "^(variant|trim|edition|version)$",
    "link": "link|url|page",
    "image": "image|img|photo|picture|thumbnail|cover|poster",
    "cost": "cost",
    "sale": "sale|selling|special|offer|promo|promotional|discount(ed| price)|reduced|current|final",
    "former": "regular|list|old|was|original|compare at|msrp|mrp|rrp",
    # These three are read in cells too.
    "not_known": "no (data|info|information|details|value)( (available|provided|given))?|missing( (data|value))?"
    "|(not|none) (provided|given|stated|listed|reported|disclosed|defined|set|specified)|undefined|undisclosed"
    "|(data|information) (not available|unavailable)|to be (announced|confirmed|determined)|tbc",
    "on_offer": "(is |currently )?(in ?stock|available|published|active|enabled|for sale)",
    "withdrawn": "(is )?(discontinued|out ?of ?stock|sold( ?out)?|unavailable|inactive|disabled|archived|withdrawn)",
    "lasting_id": "id$|sku",
    "qualifier": "^(max|maximum|average|avg) | (average|avg)$",
    "generic": "type|name|size|of|max|min|average",
}

# By concept, the words for less and for more of it.
COMPARATIVES = {
    "price": ("cheaper", "pricier"),
    "popularity": ("", "more popular"),
    "rating": ("", "better rated"),
    "year": ("older", "newer"),
    "carat": ("smaller", "bigger"),
    "weight": ("lighter", "heavier"),
    "living_area": ("smaller", "bigger"),
    "economy": ("", "more economical"),
    "power": ("", "more powerful"),
    "resolution": ("", "sharper"),
    "duration": ("shorter", "longer"),
    "level": ("easier", "harder"),
    "screen": ("smaller", "bigger"),
}

# A question by its match. {} is the column's label. As a heading it may be any words, in any language.
ASK = {
    "equals": "{}: which would you like?",
    "any": "{}: which are you interested in?",
    "if_yes": "{}: is that a must?",
    "at_most": "{}: what is the most you would accept?",
    "at_least": "{}: what is the least you need?",
    "near": "{}: about how much would you like?",
    "range": "{}: what range suits you?",
    "between": "{}: what is it in your case?",
}

# The same as one sentence. Here and below, a label only goes inside a sentence if it ends in a word of HEADERS.
ASK_IN_A_SENTENCE = {
    "equals": "Which {} would you like?",
    "any": "Which {} are you interested in?",
    "at_most": "What is the highest {} you would accept?",
    "at_least": "What is the minimum {} you need?",
    "near": "About what {} would you like?",
    "range": "What range of {} suits you?",
}

# A better question for some concepts.
ASK_ABOUT = {
    "price": "What is the most you want to spend?",
    "rating": "What is the lowest {} you would accept?",
    "year": "From which year on?",
    "memory": "How much {} do you need at least?",
    "storage": "How much {} do you need at least?",
    "weight": "How heavy may it be at most?",
    "living_area": "How much space do you need at least?",
    "wear": "How far may it have been driven at most?",
    "duration": "What is the longest {} you would accept?",
    "price_band": "Which price range suits you?",
    "allergen": "Which {} must it be free of?",
    "brand": "Any brands you prefer?",
    "features": "Which {} do you need?",
    "kind": "What kind of {} are you looking for?",
    "place": "Which {} do you have in mind?",
    "grade": "What is the lowest {} you would accept?",
}

# The comments in a draft.
COMMENTS = {
    "top": "A first draft, guessed from the table: change whatever you know better, then run pickwise check on it.\n"
    "A line with no space after its # is an example. Remove the # to switch it on.",
    "attributes": "What is known of each product. less and more are words that shoppers may type.",
    "unused": "Other columns that you could add:",
    "questions": "When nothing fits, the answer with the lowest priority is given up first.",
    "default": "offered to shoppers who are unsure",
    "filters": "A filter says what an answer demands of a product.",
    "compatibility": "A compatibility rule says which answers go together.",
    "utility": "How the products that fit are ordered. A higher weight counts for more.",
    "dialog": "After first, adaptive asks the most telling question next; written keeps the order above.",
    "tests": "pickwise test checks that these answers still give this result.",
}

# Its other texts.
TEXTS = {
    "budget": "budget",
    "price": "price",
    "specification": "{value} {label}",  # in a name that is made up
    "count": "{value}-{label}",  # the same for a count, which may be 1
    "counted": "How many {} do you need at least?",
    "example": "example",
    "test": "typical_shopper",
    "because": "Its {} is {{product.{}}}.",
    "clash": "These answers do not go together.",
}

# Words that everyone puts in the same order, lowest first: from worse to better, and on other scales.
QUALITY = ("very poor, poor, below average, fair, average, above average, good, very good, premium, ideal, excellent",)
EXTENT = (
    "3xs, xxxs, 2xs, xxs, xs, s, m, l, xl, xxl, 2xl, xxxl, 3xl, 4xl, 5xl",
    "extra small, x-small, small, medium, large, x-large, extra large, xx-large",
    "none, very low, low, moderately low, medium, moderate, moderately high, high, very high",
    "very easy, easy, medium, moderate, hard, very hard",
)

# Questions for certain labels: a match or a concept, a pattern for the whole label, and the question with its groups.
ASK_BY_LABEL = (
    ("if_yes", r"is (.+)", r"Should it be \1?"),
    ("if_yes", r"has (.+)", r"Should it have \1?"),
    ("between", r"(.*s)", r"For how many \1?"),
    ("range", r"(.+) range", r"What range of \1 suits you?"),
    ("minimum", r"(?i)(.* )?age( .*)?", "How old is the youngest person it is for?"),
    ("kind", r"(?i)(.* )?(type|category|categories|kind)( .*)?", "What kind are you looking for?"),
)
PLURAL_ENDING = "s"  # of what is counted, such as bedrooms
SCRIPT = ""  # a pattern for a header in this language, if its script tells; otherwise its words do
UNIT_NAMES: dict[str, str] = {}  # where a draft writes a unit otherwise than by its name

# The rest is read in the headers of any table, and has no counterpart in the other languages.
# "Fast charging available" is about the product, and "currently available" about the stock.
EQUIPPED = r"(?!(?:is|not|now|still|currently|product|item|online)\b)(.+) (?:available|or not)"
UNITS_THAT_ARE_WORDS = {"in", "min", "second", "day", "week", "month", "year", "won", "try", "fr", "carat", "cop", "gr"}
MEASURED = {  # by a unit's dimension, or its name
    "mass": "weight", "length": "size", "power": "power", "economy": "fuel economy", "frequency": "speed",
    "charge": "battery", "volume": "volume", "data": "capacity",
    "cc": "engine size", "km": "distance", "mi": "distance",
}  # fmt: skip
ACRONYMS = {"ram", "cpu", "gpu", "ssd", "hdd", "os", "usb", "gps", "ac", "dc"}
