# Made up for this test, like its products and shoppers.
format: 1
title: Bicycle advisor
include: [rider.yaml]
translations: {de: advisor.de.yaml}

catalog:
  source: bicycles.csv
  id: sku
  group: model
  name: "{product.model}"
  url: "https://shop.example/{product.id}"
  show: [price, weight]
  available: product.stock > 0
  attributes:
    model: {}
    size: {order: [S, M, L]}
    kind: {help: What the bicycle is built for.}
    color: {}
    price: {unit: EUR, less: cheaper, column: sale, otherwise: list}
    weight: {unit: kg, less: lighter}
    level: {type: number}
    motor: {type: boolean}
    stock: {private: true}

questions:
  use:
    options:
      town: {label: Around town, examples: [I ride to work], image: "https://shop.example/town.png"}
      trail: {label: On trails, help: Unpaved paths.}
  budget: {attribute: price, match: at_most, suggest: [500, 1000], default: [derived, 700]}

computed:
  score: {formula: practice.points + use_points, private: true}
  use_points: {cases: [{when: use == "trail", value: 2}, 0], private: true}
  rider: {label: kind of rider, cases: [{when: score <= 1, value: beginner}, skilled]}

compatibility:
  children_stay_in_town: {columns: [age, use], forbid: [["< 10", trail]]}

filters:
  frame: {allow: frames.csv}
  motor_age: {when: age < 14, require: not product.motor}
  trails: {when: use == "trail", require: product.kind == "mountain", because: "A {product.kind} bike."}
  gentle: {when: rider == "beginner", require: product.level <= 2, because: "It suits a {rider}."}

utility:
  economy: {weight: 2, score: {price: lower}}
  lightness: {score: {weight: lower}}
  pushed: {when: age >= 60, weight: 3, score: product.motor, because: Its motor helps uphill.}

goes_with:
  locks: {label: A lock, advisor: locks.yaml, answers: {budget: budget - product.price}}

dialog: {first: [use], enough: 2, counts: true, variety: true}

history:
  store: history.sqlite
  text: [model]
  audit: true
  anonymous_per_day: 5
  handoff: {mode: always, min_events: 10, min_user_events: 3}

tests:
  children_get_no_motor:
    answers: {age: 12}
    expect: {status: matched, all: not product.motor}
  a_short_beginner_gets_a_small_frame:
    answers: {age: 30, height: 155, use: town, practice: rarely}
    expect: {computed: {rider: beginner}, all: product.size == "S"}
