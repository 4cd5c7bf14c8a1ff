"""What the words of a column's name say about how shoppers use it."""

import re
from dataclasses import dataclass
from typing import Literal

from pickwise.quantities import PRICE_WORDS

Bilingual = tuple[str, str]  # a text in English and in Chinese; a draft's `language`, 0 or 1, is an index into it


@dataclass(frozen=True)
class Concept:
    key: str
    words: str  # a pattern; Latin words match whole and may be plural, Chinese ones match anywhere
    interest: float = 0  # how much shoppers care, where an unknown choice is 1; 0 is never asked
    match: str | None = None
    better: Literal["higher", "lower"] | None = None
    less: Bilingual = ("", "")  # the comparatives that the draft declares for the attribute
    more: Bilingual = ("", "")
    ask: Bilingual | None = None
    dimension: str | None = None  # of its unit
    never_zero: bool = False  # if so, a 0 in the column stands for "not known"

    def is_in(self, label: str) -> bool:
        return bool(re.search(rf"(?:(?<![a-z])|(?=[^a-z]))(?:{self.words})(?:(?<![a-z])|s?(?![a-z]))", label.lower()))


# In each table the first concept that fits is taken. Bookkeeping columns may be of any type, and are never asked about.
BOOKKEEPING = (
    Concept("private", "margin|profit|markup|commission|wholesale|cogs|supplier|(purchase|buying|cost|dealer) price"
            "|(unit|item|our) cost|cost (per item|of goods)|internal(?! (memory|storage))|成本|利润|毛利|进价|进货价"
            "|采购价|佣金|供应商"),
    Concept("id", "(id|pid|uuid|sku|asin|isbn|ean|upc|gtin|mpn|barcode|code|handle|slug)( ?1[03])?$|^(no|nr|ref|index"
            "|order|row|key|number|numero|unnamed.*)$|(item|part|article|serial|product) (no|number)|编号"
            "|编码|货号|序号|条码"),
    Concept("clerical", "(?<!release )date|time ?stamp|created|updated|modified|(yr|mo|year|month) sold|zip|postcode"
            "|phone( number)?$|fax|e ?mail|address|lat|latitude|lon|lng|longitude|seo|meta|tax|taxable|position"
            "|compare at|version|description|note|comment|日期|发布|更新|电话|地址|邮编|经度|纬度|描述|简介|备注"),
    Concept("stock", "stock|inventory|qty|quantity|available|availability|^(is )?published|库存|有货|在售"),
)  # fmt: skip

PRICE = Concept(
    "price", PRICE_WORDS,
    10, "at_most", "lower", ("cheaper", "便宜"), ("pricier", "贵"),
    ("What is the most you want to spend?", "您的预算最多是多少？"), never_zero=True,
)  # fmt: skip

NUMBERS = (
    Concept("change", "discount|saving|折扣|优惠", 0.3, "at_least"),
    Concept("unit_price", "(price|cost) per (?!night|month|day|person|week|year)|per (kg|l|litre|liter|sq)"
            "|单价", 0.2, "at_most"),
    Concept("fee", "fee|expense|shipping|deposit|运费|费率|物业费", 1.2, "at_most", "lower"),
    PRICE,
    Concept("rank", "rank|ranking|排名", 0),
    Concept("popularity", "popularity|vote|reviews|users|owned|sales|sold|(rating|review) count|(of|num) rating"
            "|销量|关注|人气|评论数", 0, "at_least", "higher", more=("more popular", "热门")),
    Concept("rating", "rating|star|score|overall qual|quality|评分|星级|好评", 1.5, "at_least", "higher",
            more=("better rated", "评分高"), ask=("What is the lowest {} you would accept?", "{}至少要多少？")),
    Concept("minimum", "min|minimum|起购|最低", 1.1, "at_most"),
    Concept("year", "year$|^year|yr b|built|release|vintage|年份|年代|上市", 1.1, "at_least", "higher", ("older", "旧"),
            ("newer", "新"), ("From which year on?", "最早接受哪一年的？"), never_zero=True),
    Concept("memory", "ram|memory|内存", 2, "at_least", "higher", dimension="data", never_zero=True,
            ask=("How much {} do you need at least?", "{}至少要多大？")),
    Concept("storage", "storage|ssd|hdd|disk|存储|硬盘", 1.4, "at_least", "higher", dimension="data",
            ask=("How much {} do you need at least?", "{}至少要多大？")),
    Concept("carat", "carat|克拉", 2, "at_least", "higher", ("smaller", "小"), ("bigger", "大"), never_zero=True),
    Concept("weight", "weight|mass|gewicht|poids|peso|重量|净重", 1.2, "at_most", None, ("lighter", "轻"),
            ("heavier", "重"), ("How heavy may it be at most?", "重量最多能接受多少？"), "mass", True),
    Concept("living_area", "(liv|living|floor|carpet) (area|space)|^area$|面积", 1.8, "at_least", "higher",
            ("smaller", "小"), ("bigger", "大"), ("How much space do you need at least?", "{}至少要多大？"),
            "area", True),
    Concept("rooms", "bedroom|bed|seat|sleeps|guest|passenger|卧室|座位", 1.8, "at_least"),
    Concept("count", "bath|bathroom|room|door|cars|port|core|slot|卫生间|核心", 0.9, "at_least"),
    Concept("battery", "battery|range$(?<!focus range)|续航|电池", 1.6, "at_least", "higher", never_zero=True),
    Concept("economy", "mpg|economy|efficiency|能效", 1.3, "at_least", "higher", more=("more economical", "省"),
            dimension="economy", never_zero=True),
    Concept("power", "power|horsepower|torque|speed|功率|马力|速度", 1.3, "at_least", "higher",
            more=("more powerful", "强劲"), dimension="power", never_zero=True),
    Concept("resolution", "resolution|pixel|megapixel|像素|分辨率", 1.4, "at_least", "higher", more=("sharper", "清晰"),
            dimension="pixels", never_zero=True),
    Concept("gain", "return|yield|warranty|zoom|capacity|收益|保修|容量", 1.1, "at_least", "higher"),
    Concept("wear", "odometer|(kms?|kilomet(er|re)s|miles|distance) driven", 1.5, "at_most", "lower",
            ask=("How far may it have been driven at most?", "{}最多能接受多少？")),
    Concept("burden", "risk|mileage|distance|noise|consumption|emission|calorie|风险|里程|距离|噪音|油耗|热量",
            1.5, "at_most"),
    Concept("duration", "time|duration|runtime|时长|时间", 1.3, "at_most", None, ("shorter", "短"), ("longer", "长"),
            ("What is the longest {} you would accept?", "{}最长能接受多久？"), dimension="time", never_zero=True),
    Concept("level", "complexity|difficulty|难度", 1.2, "near", None, ("easier", "简单"), ("harder", "难"),
            never_zero=True),
    Concept("screen", "screen|display|^size$|尺寸|屏幕", 1.5, "near", None, ("smaller", "小"), ("bigger", "大"),
            dimension="length", never_zero=True),
    Concept("extent", "length|width|height|depth|diameter|dimension|长度|宽度|高度|厚度", 0.5, dimension="length",
            never_zero=True),
    Concept("volume", "volume|容积", 0.9, "near", dimension="volume", never_zero=True),
    Concept("area", "area", 0.6, "at_least", dimension="area"),
    Concept("code", "class|type|category|zone|类型", 0),
)  # fmt: skip

CHOICES = (
    Concept("price_band", "price ?(range|level|band)?|价位|价格", 2.5,
            ask=("Which price range suits you?", "您想要什么价位？")),
    Concept("allergen", "allergen|过敏原", 2, "none", ask=("Which {} must it be free of?", "需要避开哪些{}？")),
    Concept("brand", "brand|make|maker|manufacturer|company|vendor|producer|publisher|marke|marque|marca|hersteller"
            "|winery|brewery|distillery|品牌|厂商|厂家", 1.8, ask=("Any brands you prefer?", "有偏好的品牌吗？")),
    Concept("features", "feature|amenity|amenities|facilities|equipment|port|connectivity|功能|设施|配置|接口",
            1.3, "all", ask=("Which {} do you need?", "需要哪些{}？")),
    Concept("kind", "^(product |item )?(type|category|categories|kind)( name)?$|genre|cuisine|food"
            "|^(typ|tipo|tyyppi|kategorie|catégorie|categoría|categoria)$|^类型|类别|分类|品类|菜系", 2.2,
            ask=("What kind of {} are you looking for?", "您想要哪种{}？")),
    Concept("place", "neighbou?rhood|district|city|location|region|area|country|区域|地区|城市|商圈|产地", 1.7,
            ask=("Which {} do you have in mind?", "您想选哪个{}？")),
    Concept("style", "style|body( type)?$|layout|风格|户型", 1.9),
    Concept("trait", "category|colou?r|size|material|gender|fuel|transmission|os|operating system$|platform"
            "|domain|cut|颜色|尺码|材质|系统", 1.4),
    Concept("subtype", "type|类型", 1.1),
    Concept("person", "manager|owner|seller|agent|host|contact|经理|联系人", 0.2),
)  # fmt: skip

GRADE = Concept("grade", "", 1.4, "at_least", "higher",
                ask=("What is the lowest {} you would accept?", "{}至少要什么等级？"))  # fmt: skip
UNKNOWN = Concept("", "", 1)
UNKNOWN_NUMBER = Concept("", "", 0.55)


def concept_of(label: str, among: tuple[Concept, ...]) -> Concept | None:
    return next((concept for concept in among if concept.is_in(label)), None)
