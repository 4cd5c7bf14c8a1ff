"""Knowledge bases with every kind of question, for the tools of language models."""

SHOP = """
questions:
  budget: {attribute: price, match: at_most, min: 0, priority: 9}
  brand: {attribute: brand}
  memory: {attribute: ram, match: at_least, options: [4, 8, 16]}
  ports: {attribute: ports}
  weight: {attribute: weight, min: 0.5, max: 5}
  touch: {attribute: touch}
  seats: {type: number, integer: true, min: 1, max: 9}
  needs: {options: {gaming: Games, office: Office work}, multiple: true, priority: must}
filters:
  games: {when: '"gaming" in needs', require: product.gpu != "Intel HD" and product.weight > 2}
  house_rule: {when: touch, require: product.margin > 60}
utility:
  economy: {score: {price: lower}}
  profit: {score: {margin: higher}}
"""


CHINESE = """
language: zh
catalog: {source: products.csv, attributes: {价格: {}, 重量: {}}}
questions:
  预算: {attribute: 价格, required: true}
  重量: {attribute: 重量, type: choice}
utility: {实惠: {score: {价格: lower}}}
"""


CHINESE_TABLE = "价格,重量\n3000,1.234\n5000,0.00001\n7000,1234.5\n9000,-2\n"
