"""One WooCommerce export, in three languages."""

import csv
import io

# The exporter's columns in English, German and Chinese, then the cells of seven rows.
COLUMNS = [
    ("ID", "ID", "ID", "1|2|3|4|5|6|7"),
    ("Type", "Typ", "类型", "simple|simple|simple, downloadable|simple|variable|variation|variation"),
    ("SKU", "Artikelnummer", "货号", "a|b|c|d|tee|tee-s|tee-m"),
    ("GTIN, UPC, EAN, or ISBN", "GTIN, UPC, EAN oder ISBN", "条码", "4006381333931||||||"),
    ("Name", "Name", "名称", "Mug|Launch|Book|Staff cap|Tee|Tee - S|Tee - M"),
    ("Published", "Veröffentlicht", "已发布", "1|'-1|1|1|1|1|1"),
    ("Is featured?", "Ist hervorgehoben?", "是否推荐？", "0|1|0|0|1|0|0"),
    ("Visibility in catalog", "Sichtbarkeit", "可见性", "visible|visible|search|hidden|visible|visible|visible"),
    ("Short description", "Kurzbeschreibung", "简短描述", "A mug||A book||A tee||"),
    ("Description", "Beschreibung", "描述", "Holds tea|New|Long||Soft||"),
    ("Date sale price starts", "Angebot beginnt", "促销开始日期", "||||||"),
    ("Date sale price ends", "Angebot endet", "促销截止日期", "||2001-01-01 23:59:59||||"),
    ("Tax status", "Steuerstatus", "税状态", "taxable|taxable|none|taxable|taxable|taxable|taxable"),
    ("Tax class", "Steuerklasse", "税类", "|||||parent|parent"),
    ("In stock?", "Vorrätig?", "有货？", "1|1|1|1|1|1|0"),
    ("Stock", "Bestand", "库存", "7|9||3||4|0"),
    ("Low stock amount", "Geringer Bestand", "库存不足", "2||||||"),
    ("Backorders allowed?", "Rückstände erlaubt?", "允许缺货下单？", "0|0|0|0|0|0|0"),
    ("Sold individually?", "Nur einzeln?", "单独出售？", "0|0|1|0|0|0|0"),
    ("Weight (kg)", "Gewicht (kg)", "重量(kg)", "1|2||1|1||"),
    ("Length (cm)", "Länge (cm)", "长度(cm)", "9||||||"),
    ("Width (cm)", "Breite (cm)", "宽度(cm)", "9||||||"),
    ("Height (cm)", "Höhe (cm)", "高度(cm)", "||||||"),
    ("Allow customer reviews?", "Rezensionen erlauben?", "允许评价？", "1|1|1|1|1|0|0"),
    ("Purchase note", "Hinweis zum Kauf", "购物备注", "||Code SECRET||||"),
    ("Sale price", "Angebotspreis", "促销价格", "15||9||||"),
    ("Regular price", "Regulärer Preis", "常规售价", "20|90|12|10||25|26"),
    ("Categories", "Kategorien", "分类", "Home > Cups|Home|Books|Wear|Wear > Tees||"),
    ("Tags", "Schlagwörter", "标签", "gift, new||gift||||"),
    ("Shipping class", "Versandklasse", "运费类", "||||||"),
    ("Images", "Bilder", "图片", "https://s.example/a.jpg||||https://s.example/t.jpg||"),
    ("Download limit", "Downloadlimit", "下载限制", "||3||||"),
    ("Download expiry days", "Ablauftage", "下载过期天数", "||||||"),
    ("Parent", "Übergeordnetes Produkt", "父级", "|||||tee|tee"),
    ("Grouped products", "Gruppierte Produkte", "分组产品", "||||||"),
    ("Upsells", "Zusatzverkäufe", "追加销售", "c||||||"),
    ("Cross-sells", "Querverkäufe", "交叉销售", "||||||"),
    ("External URL", "Externe URL", "外部链接", "||||||"),
    ("Button text", "Button-Text", "按钮文本", "||||||"),
    ("Position", "Position", "位置", "0|0|0|0|0|1|2"),
    ("Cost of goods", "Warenkosten", "商品成本", "4.17|31|1|2||6|6"),
    ("Brands", "Marken", "品牌", "Acme > Junior|Acme|Bolt|Bolt|Bolt, Acme||"),
    ("Download 1 name", "Download 1 Name", "下载 1 名称", "||SECRET||||"),
    ("Download 1 URL", "Download 1 URL", "下载 1 网址", "||https://s.example/SECRET.pdf||||"),
    ("Attribute 1 name", "Attribut 1 Name", "属性 1 名称", "Origin||||Weight|Weight|Weight"),
    ("Attribute 1 value(s)", "Attribut 1 Wert(e)", "属性 1 值", "SECRET||||light, heavy|light|heavy"),
    ("Attribute 1 visible", "Attribut 1 Sichtbar", "属性 1 可见", "0||||0||"),
    ("Attribute 1 global", "Attribut 1 Global", "属性 1 全局", "0||||1|1|1"),
    ("Meta: _bin", "Meta: _bin", "元数据：_bin", "SECRET||||||"),
]
ENGLISH, GERMAN, CHINESE = range(3)


def export(language, names=None):
    kept = [column for column in COLUMNS if names is None or column[ENGLISH] in names]
    text = io.StringIO()
    csv.writer(text).writerows(zip(*([column[language], *column[-1].split("|")] for column in kept), strict=True))
    return text.getvalue()
