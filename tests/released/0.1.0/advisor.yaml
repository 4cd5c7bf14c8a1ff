# Made up for this test, like its products and shoppers.
format: 1
title: Bicycle advisor
language: en
notice: Prices include tax.
phrases: {greeting: Welcome.}

catalog:
  source: bicycles.csv
  read: {delimiter: ";", decimal: ","}
  id: sku
  group: model
  name: "{product.model} {product.size}"
  url: "https://shop.example/{product.id}"
  show: [price, weight]
  available: product.stock > 0
  attributes:
    model: {}
    size: {order: [S, M, L]}
    kind: {column: Type, values: {mountain: [MTB]}}
    price: {type: number, unit: EUR, less: cheaper}
    weight: {unit: kg, less: lighter, missing: [0]}
    gears: {extract: '(\d+)-speed', type: number}
    extras: {type: list, separator: "|", blank: []}
    motor: {type: boolean}
    stock: {private: true}
    price_per_gear: {formula: product.price / product.gears}

questions:
  age: {type: number, integer: true, min: 5, max: 120, priority: must}
  use:
    options: {town: {label: Around town, also: [commuting]}, trail: On trails}
    priority: 5
    default: town
  hills: {type: boolean, ask_when: use == "town"}
  budget:
    attribute: price
    match: at_most
    suggest: [500, 1000]
    default: [derived, {when: use == "trail", value: 1200}, 700]
  weight: {attribute: weight, if_missing: keep}
  extras: {attribute: extras}
  gears: {attribute: gears, match: near, weight: 2}

compatibility:
  children_stay_in_town: {when: age < 10, require: use == "town", because: Trails start at ten.}
  no_hills_table: {columns: [use, hills], forbid: [[trail, no]]}

filters:
  motor_age: {when: age < 14, require: not product.motor}
  trails: {when: use == "trail", require: product.kind == "mountain", because: "A {product.kind} bike."}
  climbing: {when: hills, require: product.gears >= 7 or product.motor}

utility:
  economy: {weight: 2, score: {price: lower}}
  lightness: {weight: [{when: hills, value: 4}, 1], score: {weight: {9: 10, 25: 0}}}

dialog: {order: adaptive, first: [use], enough: 2, max_options: 8}

history:
  store: history.sqlite
  text: [model]
  handoff: {mode: always, min_events: 10, min_user_events: 3}

tests:
  children_get_no_motor:
    answers: {age: 12}
    expect: {status: matched, all: not product.motor}
