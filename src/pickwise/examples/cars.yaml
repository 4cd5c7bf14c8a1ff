format: 1
title: Used car advisor
notice: Fuel economy is the US EPA's rating for the car when new.

catalog:
  source: cars.csv
  id: id
  name: "{product.year} {product.make} {product.model} {product.engine:.1f} {product.gearbox}"
  show: [body, drive, mpg]
  attributes:
    make:
      values: {Volkswagen: [VW], Chevrolet: [Chevy]}
    model: {type: text}
    year: {type: number, less: [older], more: [newer]}
    body:
      values: {SUV: [sport utility], pickup: [truck, pickup truck], minivan: [van], two-seater: [roadster]}
    engine: {type: number, unit: L, label: engine size, less: [less powerful, smaller engine], more: [stronger, more powerful]}
    cylinders: {type: number}
    gearbox:
      values: {manual: [stick, stick shift], automatic: [auto]}
    gears: {type: number}  # blank for a continuously variable gearbox
    drive: {}
    fuel: {}
    city_mpg: {type: number, unit: mpg, label: city economy}
    highway_mpg: {type: number, unit: mpg, label: highway economy}
    # Averaged by fuel used, with 55% of the miles in town.
    mpg:
      formula: 1 / (0.55 / product.city_mpg + 0.45 / product.highway_mpg)
      unit: mpg
      label: combined economy
      less: [thirstier]
      more: [thriftier, more economical, more efficient]

questions:
  automatic_only:
    ask: Do you need an automatic, because of your license or because you have never driven a manual?
    label: automatic gearbox
    also: [automatic, automatic only]
    help: A car that you cannot drive is no use, so this answer is never given up to find a match.
    type: boolean
    priority: must

  purpose:
    ask: What will the car mostly do?
    also: [use, usage]
    help: This settles the kind of body and engine, and how much fuel economy counts.
    options:
      commuting: {label: Get me to work, also: [commute, work, errands]}
      family: {label: Carry the family, also: [kids, children, school run]}
      hauling: {label: Haul loads, also: [cargo, tools, building materials]}
      fun: {label: Be fun to drive, also: [sporty, sports car, weekend]}
    priority: 8
    default: commuting

  people:
    ask: How many people must it seat, counting you?
    also: [seats, passengers, persons]
    help: The ratings list no seats, so the advice goes by the class of the body.
    type: number
    integer: true
    min: 1
    max: 7
    suggest: [2, 4, 5, 7]
    priority: 10
    default:
      - {when: purpose == "family", value: 5}
      - 2

  roads:
    ask: Where do you drive most?
    also: [driving, terrain]
    help: A car that is thrifty on the highway may not be in town, and rough roads need four-wheel drive.
    options:
      city: {label: In town, also: [town, urban, traffic]}
      highway: {label: On the highway, also: [motorway, freeway, long distance]}
      snow: {label: On snow and ice, also: [winter, ice, mountains]}
      trails: {label: Off the road, also: [off-road, offroad, dirt, gravel]}
    priority: 6

  towing:
    ask: Will you tow a trailer or a boat?
    also: [tow, trailer, boat]
    help: Towing takes a large engine and a heavy body, and both cost fuel on every other day.
    type: boolean
    priority: 7
    default:
      - {when: purpose == "hauling", value: true}
      - false

  economy:
    ask: How many miles per gallon do you want at least?
    label: fuel economy
    also: [mpg, mileage]
    help: This is town and highway driving combined. About half of these cars manage 20.
    attribute: mpg
    match: at_least
    min: 0
    suggest: [15, 20, 25, 30]
    priority: 4
    default:
      - derived
      - {when: purpose == "commuting", value: 25}
    because: It does {product.city_mpg} mpg in town and {product.highway_mpg} on the highway.

  regular_fuel:
    ask: Should it run on regular gasoline?
    label: regular gasoline
    also: [regular gas, regular]
    help: Premium costs more, and diesel, E85 and natural gas are not sold everywhere.
    type: boolean
    priority: 2

  make:
    ask: Are there makes that you like?
    also: [brand, manufacturer]
    help: These come first where other things are equal. No other make is ruled out.
    attribute: make
    match: prefer
    multiple: true
    weight: 3

compatibility:
  a_family_needs_seats:
    when: purpose == "family"
    require: people >= 3
    because: A family car carries at least three.
  no_sports_car_for_a_crowd:
    when: purpose == "fun"
    require: people <= 4
    because: A sporty car seats four at most.
  no_sports_car_for_towing:
    when: purpose == "fun"
    require: not towing
    because: A sporty car cannot tow.
  no_sports_car_on_trails:
    columns: [purpose, roads]
    forbid:
      - [fun, trails]
    because: A sporty car sits too low for trails.

filters:
  drivable:
    when: automatic_only
    require: product.gearbox == "automatic"
    because: It is an automatic.
  family_room:
    when: purpose == "family"
    require: product.body in ["midsize", "minivan", "SUV"]
    because: Its {product.body} body has room for child seats and luggage.
  load_space:
    when: purpose == "hauling"
    require: product.body in ["pickup", "minivan", "SUV"]
    because: Its {product.body} body takes bulky loads.
  sporty:
    when: purpose == "fun"
    require: product.body in ["two-seater", "subcompact", "compact"] and product.cylinders >= 5
    because: It has {product.cylinders} cylinders in a small body.
  easy_to_park:
    when: purpose == "commuting" and roads == "city"
    require: product.body in ["subcompact", "compact", "midsize"]
    because: A {product.body} car is easy to park.
  back_seat:
    when: people >= 3
    require: product.body != "two-seater"
    because: It has more than two seats.
  room_for_five:
    when: people == 5
    require: product.body in ["compact", "midsize", "minivan", "SUV"]
    because: Cars of its class seat five.
  third_row:
    when: people >= 6
    require: product.body == "minivan" or (product.body == "SUV" and product.cylinders == 8)
    because: Minivans and large SUVs often have a third row; check that this one does.
  winter_grip:
    when: roads == "snow"
    require: product.drive == "four-wheel"
    because: Four-wheel drive keeps it moving on snow.
  ground_clearance:
    when: roads == "trails"
    require: product.drive == "four-wheel" and product.body in ["SUV", "pickup"]
    because: It has four-wheel drive and the ground clearance for trails.
  pulling_power:
    when: towing
    require: product.engine >= 4 and product.body in ["SUV", "pickup"]
    because: Its {product.engine:.1f} L engine can pull a trailer.
  cheap_to_fill:
    when: regular_fuel
    require: product.fuel == "regular"
    because: It runs on regular gasoline.

utility:
  town_economy:
    weight: [{when: roads == "city", value: 5}, {when: roads == "highway", value: 1}, 2]
    score: {city_mpg: higher}
  highway_economy:
    weight: [{when: roads == "highway", value: 5}, {when: roads == "city", value: 1}, 2]
    score: {highway_mpg: higher}
  power:
    weight: [{when: purpose == "fun" or towing, value: 8}, {when: purpose == "hauling", value: 4}, 1]
    score: {engine: higher}
  youth:
    label: newness
    weight: [{when: purpose == "family", value: 4}, 2]
    score: {year: {1999: 0, 2008: 10}}

dialog:
  order: adaptive
  first: [automatic_only, purpose]

tests:
  nothing_is_shown_before_the_gearbox_is_settled:
    answers: {purpose: commuting}
    expect: {status: incomplete}
  a_large_family_gets_a_third_row:
    answers: {automatic_only: false, purpose: family, people: 7}
    expect: {status: matched, all: 'product.body in ["minivan", "SUV"]'}
  towing_outlasts_economy:
    answers: {automatic_only: false, purpose: hauling, towing: true, economy: 30}
    expect: {status: relaxed, dropped: [economy], all: product.engine >= 4}
  a_manual_is_never_offered_to_someone_who_cannot_drive_one:
    answers: {automatic_only: true, economy: 36}
    priorities: [economy]
    expect: {status: relaxed, dropped: [economy], all: product.gearbox == "automatic"}
