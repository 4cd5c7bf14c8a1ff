"""What `pickwise init` reads in Chinese headers, and writes in Chinese. The English file explains each kind."""

from pickwise.language.zh.table_words import UNITS

HEADERS = {
    "private": "成本|利润|毛利|进价|进货价|采购价|佣金|供应商",
    "id": "编号|编码|货号|序号|条码",
    "clerical": "日期|发布|更新|电话|地址|邮编|经度|纬度|描述|简介|备注",
    "stock": "库存",
    "change": "折扣|优惠",
    "unit_price": "单价",
    "fee": "运费|费率|物业费",
    "rank": "排名",
    "popularity": "销量|人气|评论数",
    "rating": "评分|星级|好评",
    "minimum": "起购|最低",
    "year": "年份|年代|上市",
    "memory": "内存",
    "storage": "存储|硬盘",
    "carat": "克拉",
    "weight": "重量|净重",
    "living_area": "面积",
    "rooms": "卧室|座位",
    "count": "卫生间|核心",
    "battery": "续航|电池",
    "economy": "能效",
    "power": "功率|马力|速度",
    "resolution": "像素|分辨率",
    "gain": "收益|保修|容量",
    "burden": "风险|里程|距离|噪音|油耗|热量",
    "duration": "时长|时间",
    "level": "难度",
    "screen": "尺寸|屏幕",
    "extent": "长度|宽度|高度|厚度",
    "volume": "容积",
    "code": "类型",
    "price_band": "价位|价格",
    "allergen": "过敏原",
    "brand": "品牌|厂商|厂家",
    "features": "功能|设施|配置|接口",
    "kind": "^类型|类别|分类|品类|菜系",
    "place": "区域|地区|城市|商圈|产地",
    "style": "风格|户型",
    "trait": "颜色|尺码|材质|系统",
    "subtype": "类型",
    "person": "经理|联系人",
    "name": "名称|名字|品名|标题|型号|书名|店名|车型",
    "image": "图",
    "link": "链接|网址",
    "sale": "促销|特价|现价|折后|优惠价",
    "former": "原价|定价",
    "not_known": "(暂无|无|没有)(数据|信息|资料)|未(提供|填写|注明|标注|说明)",
    "on_offer": "(是否)?(有货|在售|上架)",
    "withdrawn": "(是否|已)?(停产|停售|下架|缺货|无货|售罄)",
    "lasting_id": "号",
}

COMPARATIVES = {
    "price": ("便宜", "贵"),
    "popularity": ("", "热门"),
    "rating": ("", "评分高"),
    "year": ("旧", "新"),
    "carat": ("小", "大"),
    "weight": ("轻", "重"),
    "living_area": ("小", "大"),
    "economy": ("", "省"),
    "power": ("", "强劲"),
    "resolution": ("", "清晰"),
    "duration": ("短", "长"),
    "level": ("简单", "难"),
    "screen": ("小", "大"),
}

ASK = {
    "equals": "{}想选哪种？",
    "any": "您对哪些{}感兴趣？",
    "if_yes": "需要{}吗？",
    "at_most": "{}最多能接受多少？",
    "at_least": "{}至少要多少？",
    "near": "{}大约想要多少？",
    "range": "{}希望在什么范围？",
    "between": "{}是多少？",
}

ASK_IN_A_SENTENCE: dict[str, str] = {}

ASK_ABOUT = {
    "price": "您的预算最多是多少？",
    "rating": "{}至少要多少？",
    "year": "最早接受哪一年的？",
    "memory": "{}至少要多大？",
    "storage": "{}至少要多大？",
    "weight": "重量最多能接受多少？",
    "living_area": "{}至少要多大？",
    "wear": "{}最多能接受多少？",
    "duration": "{}最长能接受多久？",
    "price_band": "您想要什么价位？",
    "allergen": "需要避开哪些{}？",
    "brand": "有偏好的品牌吗？",
    "features": "需要哪些{}？",
    "kind": "您想要哪种{}？",
    "place": "您想选哪个{}？",
    "grade": "{}至少要什么等级？",
}

COMMENTS = {
    "top": "这是根据表格推测的初稿，可以随意修改，改完后用 pickwise check 检查。\n"
    "# 后面没有空格的行是示例，删掉 # 即可启用。",
    "attributes": "每件商品的属性。less 和 more 是顾客可能会说的词。",
    "unused": "还可以添加的列：",
    "questions": "没有商品符合时，先放弃 priority 最低的回答。",
    "default": "顾客拿不准时的默认值",
    "filters": "过滤规则：某个回答对商品有什么要求。",
    "compatibility": "兼容规则：哪些回答可以同时成立。",
    "utility": "符合条件的商品如何排序。weight 越大越重要。",
    "dialog": "adaptive 先问最有区分度的问题；written 按上面的顺序提问。",
    "tests": "pickwise test 会检查这些回答是否仍然得到这个结果。",
}

TEXTS = {
    "budget": "预算",
    "price": "价格",
    "specification": "{label} {value}",
    "count": "{label} {value}",
    "counted": "{}至少要几个？",
    "example": "示例",
    "test": "典型顾客",
    "because": "它的{}是{{product.{}}}。",
    "clash": "这些回答不能同时成立。",
}

QUALITY = ("很差, 差, 较差, 一般, 良, 良好, 优, 优秀",)
EXTENT = ("低, 中低, 中, 中高, 高", "小, 中, 大")

ASK_BY_LABEL = (
    ("if_yes", r"(?:is |has |是否)(.+)", r"需要\1吗？"),
    ("minimum", r"(?i)(.* )?age( .*)?", "使用者最小几岁？"),
)
PLURAL_ENDING = ""
SCRIPT = "(?s)(?!.*[\u3040-\u30ff]).*[\u4e00-\u9fff]"  # with kana, it would be Japanese
# Symbols such as kg and GB stay as they are, but words such as inch do not.
UNIT_NAMES = {name: words.split("|")[0] for name, words in UNITS.items() if len(name) > 2}
