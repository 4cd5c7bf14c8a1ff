# Unlike diamonds: lists, gaps, many distinct texts, arithmetic, conditions, near and prefer. support/wide.py fills it.
catalog:
  source: flats.csv
  id: id
  name: "{product.title}"
  show: [rent, area, distance]
  available: product.rent > 0
  attributes:
    title: {type: text}
    street: {type: text}
    agent: {type: text}
    district: {type: text}
    kind: {type: text}
    amenities: {type: list, separator: "|"}
    transit: {type: list, separator: "|"}
    rent: {type: number, unit: EUR, less: cheaper}
    charges: {type: number, unit: EUR}
    deposit: {type: number, unit: EUR}
    area: {type: number, more: larger}
    rooms: {type: number}
    floor: {type: number}
    built: {type: number}
    distance: {type: number, unit: km, less: closer}
    noise: {type: number}
    energy: {order: [G, F, E, D, C, B, A]}
    lift: {type: boolean}
    pets: {type: boolean}
    furnished: {type: boolean}
    margin: {type: number, private: true}
    rent_per_area: {formula: product.rent / product.area}

questions:
  household:
    options: [single, couple, family, students]
    priority: 5
    default: [derived, couple]
  income: {type: number, unit: EUR, suggest: [2000, 4000, 6000], priority: 8}
  people: {type: number, min: 1, max: 8, suggest: [1, 2, 4]}
  budget: {attribute: rent, match: at_most, priority: 10}
  space: {attribute: area, match: range}
  district: {attribute: district, multiple: true}
  agent: {attribute: agent}
  kind: {attribute: kind, default: [derived]}
  needs: {attribute: amenities, match: all, multiple: true}
  lines: {attribute: transit, match: prefer, multiple: true}
  floor: {attribute: floor, match: near}
  energy: {attribute: energy, match: at_least}
  pets: {attribute: pets, match: if_yes}
  pram: {type: boolean, ask_when: household == "family"}

compatibility:
  families_are_several:
    when: household == "family"
    require: people >= 3

filters:
  affordable:
    require: product.rent + product.charges <= income / 3
  room_for_all:
    require: product.area / people >= 14
  quiet_for_children:
    when: household == "family"
    require: product.noise <= 60 and product.rooms >= 3
  no_stairs:
    when: pram
    require: product.lift or product.floor <= 1
  for_sharing:
    when: household == "students"
    require: product.furnished or "laundry" in product.amenities

utility:
  economy: {weight: [{when: household == "students", value: 6}, 2], score: {rent: lower, charges: lower}}
  comfort: {score: {area: higher, energy: higher, noise: lower}}
  location: {score: {distance: lower}}

dialog: {order: adaptive}
