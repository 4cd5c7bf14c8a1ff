catalog: {source: locks.csv, id: sku, name: "{product.name}"}
questions:
  budget: {attribute: price, match: at_most}
utility:
  strength: {score: {price: higher}}
