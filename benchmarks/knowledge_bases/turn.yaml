# Ten attributes and eight questions. support/workload.py says the same for the peers.
catalog:
  source: diamonds.csv
  id: id
  name: "{product.carat} ct {product.color} {product.clarity}"
  attributes:
    price: {type: number, unit: USD}
    carat: {type: number}
    cut: {order: [Fair, Good, Very Good, Premium, Ideal]}
    color: {order: [J, I, H, G, F, E, D]}
    clarity: {order: [I1, SI2, SI1, VS2, VS1, VVS2, VVS1, IF]}
    depth: {type: number}
    table: {type: number}
    x: {type: number}
    y: {type: number}
    z: {type: number}

questions:
  budget: {attribute: price, match: at_most, suggest: [1000, 2500, 5000, 10000], priority: 2}
  size: {attribute: carat, match: at_least, suggest: [0.5, 1, 1.5, 2], priority: 1}
  cut: {attribute: cut}
  color: {attribute: color}
  clarity: {attribute: clarity}
  depth: {attribute: depth, match: at_most, suggest: [60, 62, 64]}
  table: {attribute: table, match: at_most, suggest: [55, 57, 60]}
  white_metal: {type: boolean}

filters:
  looks_white:
    when: white_metal
    require: product.color >= "H"
    because: Color {product.color} looks white in platinum.

utility:
  economy: {score: {price: lower}}
  presence: {score: {carat: higher}}
  quality: {score: {cut: higher, color: higher, clarity: higher}}
