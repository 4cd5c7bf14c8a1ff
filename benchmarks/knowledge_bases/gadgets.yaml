# Long distinct names and links, a text with many values, and a list. support/gadgets.py fills it.
catalog:
  source: gadgets.csv
  id: sku
  name: "{product.title}"
  url: "{product.link}"
  show: [price, memory, weight]
  attributes:
    title: {type: text}
    link: {type: text}
    type: {type: text}
    brand: {type: text}
    series: {type: text}
    color: {type: text}
    features: {type: list, separator: "|"}
    price: {type: number, unit: USD, less: cheaper}
    memory: {type: number, unit: GB}
    storage: {type: number, unit: GB}
    screen: {type: number, unit: in}
    weight: {type: number, unit: kg, less: lighter}
    rating: {type: number}

questions:
  type: {attribute: type}
  budget: {attribute: price, match: at_most, suggest: [500, 1000, 2000], priority: 2}
  weight: {attribute: weight, match: at_most, suggest: [1, 1.5, 2], priority: 1}
  brand: {attribute: brand, multiple: true}
  memory: {attribute: memory, match: at_least, suggest: [8, 16, 32]}
  screen: {attribute: screen, match: range}
  needs: {attribute: features, match: all, multiple: true}

utility:
  economy: {score: {price: lower}}
  power: {score: {memory: higher, storage: higher}}
  portability: {score: {weight: lower}}
  quality: {score: {rating: higher}}

goes_with:
  tablets:
    advisor: gadgets.yaml
    answers: {type: '"tablet"', budget: budget - product.price}
