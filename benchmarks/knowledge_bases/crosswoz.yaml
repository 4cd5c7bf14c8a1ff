language: zh
catalog:
  source: beijing_restaurants.json
  attributes:
    推荐菜: {type: list}
    人均消费: {type: number, unit: 元}
    评分: {type: number, unit: 分}
questions:
  推荐菜: {attribute: 推荐菜, multiple: true}
  人均消费: {attribute: 人均消费}
  评分: {attribute: 评分, match: at_least}
