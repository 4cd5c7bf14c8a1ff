"""The general words of shopping. Nothing here belongs to one kind of product."""

_CUES = {
    "not": """not|dont|do not|doesnt|does not|wont|isnt|arent|cant|cannot|wouldnt|never|without|except|excluding
        |exclude|avoid|hate|hated|sick of|tired of|no good|dislike|neither|nor|non|nothing|anything but
        |everything but|all but|anything except|other than|apart from|besides|rather than|instead of
        |as opposed to|no way|不|不要|不想|不用|不需要|不会|不是|不能|别|没|没有|无|非|没必要|不必要|除了|排除
        |讨厌|不喜欢|不考虑|不行|不必|算了|除外|以外|之外""",
    "no": "no|nope|nah|n|false|not really|not at all|no need|no thanks|no thank you|否|不了",
    "yes": """yes|y|yeah|yep|yup|true|of course|definitely|absolutely|certainly|i do|i will|i am|yes please
        |correct|i think so|i guess so|是|是的|对|对的|要|会|需要|有|嗯|当然|必须|最好有|最好是""",
    "okay": "ok|okay|sure|fine|alright|sounds good|default|好|好的|可以|行|默认",
    "indifferent": """dont care|do not care|dont really care|do not really care|dont much care|couldnt care less
        |dont mind|do not mind|dont really mind|doesnt matter|does not matter|dont matter|do not matter
        |doesnt really matter|does not really matter|no matter|not matter|no preference|no preferences
        |no real preference|no particular preference|dont have a preference|do not have a preference
        |dont have any preference|do not have any preference|not important|isnt important|unimportant|irrelevant
        |not fussed|not fussy|not picky|not bothered|not particular|not concerned|dont worry|no issue
        |not an issue|isnt an issue|no object|not a concern|no concern|not a factor|no limit|unlimited|regardless
        |indifferent|no difference|all the same|up to you|you choose|you pick|you decide|your choice|surprise me
        |open to anything|skip|waive|drop|remove|forget|ignore|never mind|nevermind|idc|随便|随意|不差钱|多少都行
        |多少都可以|无所谓|不限|不在乎|不在意|不介意|没要求|没有要求|无要求|没什么要求|不重要|不是问题|没关系
        |跳过|不挑|去掉|删掉|删除|去除|拿掉""",
    "any": """any|anything|anywhere|anytime|whatever|whichever|wherever|either|all|none|pass|next|都行|都可以
        |均可|都好|任意|任何""",
    "unsure": """dont know|do not know|dunno|idk|not sure|unsure|no idea|no clue|not certain|uncertain|cant say
        |cant tell|hard to say|undecided|havent decided|not decided|dont really know|不知道|不清楚|不确定
        |不太清楚|不太确定|没想好|还没想好|不懂|说不好|不了解""",
    "below": """under|below|sub|before|less then|less than|lower than|smaller than|fewer than|beneath|short of|<
        |小于|低于|少于|不到|不足|不满|未满""",
    "above": """over|above|after|surpass|more then|more than|greater than|higher than|larger than|bigger than
        |longer than|exceed|exceeds|exceeding|beyond|past|in excess of|>|大于|高于|多于|超过|超出|超""",
    "at_most": """at most|at the most|up to|upto|max|maximum|tops|within|limit|cap|capped|ceiling|<=|≤|≦
        |stretch to|stretch it to|push it to|push to|could go to|can go to|as high as
        |at or below|at or under|最多|至多|最高|最大|顶多|上限|封顶|小于等于|小于或等于|小于或者等于|等于或小于
        |等于或者小于""",
    "at_least": """at least|at the least|min|minimum|starting at|starting from|upwards of|>=|≥|≧|at or above
        |at or over|at least or equal to|至少|最少|最低|最小|起码|下限|大于等于|大于或等于|大于或者等于
        |等于或大于|等于或者大于""",
    "and_below": """or less|or fewer|or lower|or smaller|or cheaper|or lighter|or older|or earlier|and less
        |and lower|and down|以下|以内|之下|之内|内|及以下|或以下|或更少|或更低|或更小|或者更少|或者更小|或者更低""",
    "and_above": """or more|or higher|or greater|or larger|or bigger|or better|or newer|or later|or longer
        |and more|and higher|and greater|and up|or up|upwards|onwards|plus|+|以上|之上|往上|起|起步|及以上|或以上
        |或更多|或更高|或更大|或者更多|或者更大|或者更高""",
    "about": """about|around|approximately|approx|roughly|near|nearly|close to|circa|ish|or so|give or take|≈
        |出头|大约|大概|约|差不多|接近|将近|左右|上下|附近""",
    "exactly": "exactly|precisely|equal to|equals|equals to|=|正好|刚好|等于",
    "between": "between|介于|之间|间",
    "from": "from|since|从|过",
    "to": "to|through|thru|till|until|-|–|—|~|..|...|到|至",
    "than": "than|比",
    "and": "and|&|和|与|跟|及|以及|还有|、",
    "or": "or|/|或|或者|或是|还是",
    "less": """less|fewer|lower|smaller|shorter|更小|更少|更低|更短|小一点|少一点|低一点|短一点|小点|少点|低点
        |小一些|少一些|低一些|太大|太高""",
    "more": """more|higher|bigger|larger|greater|longer|better|更大|更多|更高|更长|更好|更强|大一点|多一点|高一点
        |长一点|好一点|大点|多点|高点|大一些|多一些|高一些|太小|太少|太低""",
    "also": "also|too|as well|也",
    "raise": "increase|raise|add|another|extra|加|再加|增加|提高",
    "cut": "decrease|reduce|减|减少|降低",
    "restart": "restart|start over|start again|重新开始|重来",
    "correction": """actually|make it|make that|change it to|change that to|i mean|i meant|on second thought
        |sorry|no wait|wait no|scratch that|不对|改成|改为|换成|改到|其实""",
    "fallback": """if not|otherwise|failing that|if thats not|if that is not|if that isnt|or else|second choice
        |不然|否则|不行就|没有就|没有的话""",
    "priority": """matters most|matter most|matters the most|matters more|matter more|most important
        |more important|care most|care more|care the most|mostly care|priority|priorities|prioritize|prioritise
        |comes first|above all|very important|最重要|更重要|优先|最看重|更看重|看重|最在意|最在乎""",
    "keep": "keep|保留",
    "change": "change|edit|修改",
    "results": "show results|show me results|show the results|show me the results|show me what you have|看结果",
    "break": """,|.|;|!|?|but|however|though|although|just|only|then|so|how about|what about|i want|i need
        |i would like|id like|i prefer|id prefer|i would prefer|id rather|as long as|instead|try|但|但是|不过
        |可是|只要|而是|然后""",
    # Idioms whose parts would be read as numbers or as a denial.
    "idiom": """not only|why not|not bad|isnt bad|arent bad|not too bad|not a problem|no problem|no one|thank you
        |this one|that one|有没有|能不能|是不是|要不要|可不可以|好不好|会不会|不错|不一定|时间|房间|空间|中间
        |不如|不少|不管|要不|不好意思|特别|别的|分别|区别|级别|非常|没错|没问题|十分|千万|万一|一点|一下|一些
        |一起|一定|一般|一直|一样|一块|一共|一边|大一|大二|大三|大四|今天|明天|昨天|周一|周二|周三|周四|周五|周六|不仅|不但|无论
        |吃不到|找不到|需不需要|用不用|该不该|有必要|不过敏|没有过敏|以前|之前|原来|上一台|现在用""",
}
CUES = {phrase.strip(): cue for cue, phrases in _CUES.items() for phrase in phrases.split("|")}
_INCLUSIVE = {"at_most": ("less", "lower", "smaller"), "at_least": ("more", "greater", "higher", "larger", "bigger")}
_OR_EQUAL = ("{} than or equal to", "{} than or equal", "{} or equal to", "{} or equal than", "equal to or {} than")
CUES |= {form.format(word): cue for cue, words in _INCLUSIVE.items() for word in words for form in _OR_EQUAL}
THRIFTY = ("cheap", "inexpensive", "affordable", "not too expensive", "不要太贵", "别太贵", "不太贵")
MONEY = (
    "price",
    "cost",
    "budget",
    "spend",
    "pay",
    "price range",
    "价格",
    "价钱",
    "价位",
    "预算",
    "售价",
    "消费",
    "费用",
)
SAME_QUESTION = (
    MONEY,
    (
        "area",
        "location",
        "region",
        "neighborhood",
        "neighbourhood",
        "part of town",
        "side of town",
        "anywhere",
        "where",
        "地区",
        "位置",
    ),
    ("brand", "make", "maker", "manufacturer", "company", "品牌", "牌子", "厂商"),
    ("color", "colour", "颜色"),
    ("ram", "memory", "内存"),
    ("screen", "display", "屏幕"),
    ("cpu", "processor", "处理器"),
    ("weight", "weigh", "weighs", "重量"),
    ("light", "lightweight"),
    ("rating", "rated", "stars", "评分", "评价"),
    ("os", "operating system", "系统"),
)
SAME_OPTION = (
    (
        "cheap",
        "inexpensive",
        "affordable",
        "low cost",
        "low price",
        "low priced",
        "economical",
        "on a budget",
        "cheapest",
        "cheaper",
    ),
    (
        "moderate",
        "medium",
        "mid range",
        "mid priced",
        "mid price",
        "reasonably priced",
        "fair price",
        "average",
        "middling",
    ),
    ("expensive", "pricey", "costly", "high end", "upscale", "upmarket", "high priced", "luxury", "a fancy"),
    ("centre", "center", "central", "downtown"),
    ("grey", "gray"),
    ("barbecue", "barbeque", "bbq"),
    ("large", "big"),
    ("petrol", "gasoline"),
)
# What an attribute measures, or is called -> its comparatives for less, and for more.
COMPARATIVES = {
    "price": (
        "cheaper|less expensive|more affordable|too expensive|too pricey"
        "|not so expensive|not as expensive|better price|cheapest|便宜|太贵",
        "pricier|more expensive|dearer|更贵|贵一点|贵点",
    ),
    "weight": ("lighter|less heavy|too heavy|更轻|轻一点|轻点|轻一些|轻些|太重", "heavier|更重|重一点"),
    "size": (
        "smaller|more compact|too big|too large|更小|小一点|小点|太大",
        "bigger|larger|too small|更大|大一点|大点|太小",
    ),
    "year": ("older|更旧|旧一点", "newer|more recent|too old|更新|新一点"),
    "power": ("slower|weaker", "faster|more powerful|stronger|too slow|更快|快一点|更强"),
}
MEASURES = {
    "mass": "weight",
    "length": "size",
    "area": "size",
    "power": "power",
    "frequency": "power",
    "speed": "power",
}

# A unit, or else what it measures -> the names of questions that, having no unit of their own, may be in it.
MEASURED_IN = {
    "years": ("age", "年龄"),
    "mass": ("weight", "重量"),
    "length": ("screen", "display", "size", "inches", "length", "width", "height", "range", "distance", "屏幕", "尺寸"),
    "area": ("area", "size", "面积"),
    "volume": ("volume", "capacity", "size", "容量"),
    "data": ("ram", "memory", "storage", "disk", "ssd", "内存", "硬盘"),
    "time": ("time", "duration", "battery", "时长", "续航"),
    "power": ("power", "horsepower", "功率"),
}
PEOPLE = frozenset("people person persons guests travellers travelers passengers pax 人".split())  # noqa: SIM905
COMPANION = frozenset(
    """wife husband partner girlfriend boyfriend spouse friend son daughter kid child baby toddler adult mum mom mother
    dad father brother sister colleague 老婆 老公 妻子 丈夫 爱人 女朋友 男朋友 儿子 女儿 妈妈 爸爸""".split()  # noqa: SIM905
)
COMPANIONS = frozenset(  # of no known number
    """friends sons daughters kids children babies toddlers adults parents brothers sisters colleagues
    大人 成人 小孩 孩子 儿童 朋友 同事 老人""".split()  # noqa: SIM905
)
REMOVALS = frozenset(
    """remove drop forget skip ignore delete ditch scratch lose cancel rid minus replace swap
    去掉 删掉 删除 去除 拿掉 跳过""".split()  # noqa: SIM905
)
HOW_OFTEN = frozenset(["sometimes", "occasionally", "rarely", "daily", "偶尔", "有时", "经常", "很少", "每天", "天天"])

# Words that add nothing to a bare "any" or "no".
FILLER = frozenset(
    """a an the i im id ill it its that thats this is are be will would do does really please
    thanks fine ok okay good great works work one ones of them those these kind kinds type types
    sort at all me for with to you recommend suggest like want need think guess so much very
    actually honestly oh um hmm well ah go take is way option choice thing suits range 的 了 吧
    啊 呢 呀 哦 我 就 都 太 怎 么 什 谢 个 那 这 很""".split()  # noqa: SIM905
)
# Everyday words. They are never taken for a misspelling, and an option spelt like one needs its question near.
COMMON = FILLER | frozenset(
    """about above across actually address after again against almost alone along already also
    always am among and another answer any anyone anything around as ask asked available away
    back bad because been before being below best better between both bring but buy by call
    called came can cannot care case change check choose close come could course day dear did
    different doing done down each early either else enough even ever every exactly far feel few
    find first found from further get give given glad going gone goodbye got had happy has have
    having he hear heard hello help her here hey hi him his hope hour house how idea if in
    information instead interested into just keep know known last late later least leave less let
    lets list little live located long look looking lot love made main make many matter may maybe
    mean meant might mind mine money month more most mostly must my myself name near needs never
    new next nice night no none nor not nothing now number off offer often on once only open or
    order other others our out over own part people perfect perhaps person phone pick place
    places plain point possible prefer pretty probably problem put question quick quite rather
    ready real reason right said same say search second see seem seems send serve served serves
    serving set shall she short should show side since some someone something somewhere soon
    sorry sound sounds speak start stay still stop such sure talk tell than thank their then
    there theres they things third though thought three through time today together told tonight
    too town tried true try trying two under until up us use used using wait wanted wants was
    watch we week went were what whats when where whether which while who whole whose why wife
    wish within without wonder wonderful word words worse worst worth write wrong year yes yet
    your yours""".split()  # noqa: SIM905
)
