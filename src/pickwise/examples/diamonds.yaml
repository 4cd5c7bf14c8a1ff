format: 1
title: Diamond advisor
notice: The prices are historical and are not offers.

catalog:
  source: diamonds.csv.gz
  id: id
  name: "{product.carat:.2f} ct {product.color} {product.clarity}, {product.cut} cut"
  show: [price, width]
  attributes:
    price: {type: number, unit: USD, less: [cheaper, less expensive], more: [pricier]}
    carat: {type: number, unit: ct, less: [smaller, lighter], more: [bigger, larger, heavier]}
    cut:
      order: [Fair, Good, Very Good, Premium, Ideal]
      less: [less sparkly]
      more: [sparklier, more sparkle, better cut]
    color:
      order: [J, I, H, G, F, E, D]
      less: [warmer]
      more: [whiter]
    clarity:
      order: [I1, SI2, SI1, VS2, VS1, VVS2, VVS1, IF]
      less: [less clean]
      more: [cleaner, clearer]
    depth: {type: number, unit: "%", less: [shallower], more: [deeper]}
    table: {type: number, unit: "%"}
    # A few stones were never measured, and have 0 here.
    width: {column: x, type: number, unit: mm, missing: [0], less: [narrower], more: [wider]}
    price_per_carat: {formula: product.price / product.carat, unit: USD}

questions:
  piece:
    ask: What is the diamond for?
    label: piece of jewelry
    also: [jewelry, jewellery, occasion]
    help: A ring is seen from close up every day. A pendant is seen from further away, and a collector looks for rarity.
    options:
      engagement: {label: An engagement ring, also: [engagement ring, proposal, propose, wedding]}
      everyday: {label: An everyday ring, also: [everyday ring, daily wear]}
      pendant: {label: A pendant, also: [necklace]}
      collection: {label: A collection, also: [collector, collecting, investment]}
    priority: 6
    default: engagement

  budget:
    ask: What is the most you want to spend on the stone?
    also: [price, spend, cost]
    help: Size, cut, color and clarity all raise the price, so the budget decides what has to be traded off.
    attribute: price
    match: at_most
    min: 0
    suggest: [1000, 2500, 5000, 10000]
    priority: 10
    default:
      - derived
      - {when: piece == "collection", value: 15000}
      - {when: piece == "engagement", value: 5000}
      - 1500
    because: At {product.price} USD it is within your budget.

  focus:
    ask: What matters most to you?
    label: main wish
    help: For the same money you can have a larger stone, a livelier one or a purer one. This sets the order of the results.
    options:
      size: {label: As large as possible, also: [big, large, biggest]}
      sparkle: {label: The most sparkle, also: [sparkly, brilliance, fire]}
      purity: {label: White and pure, also: [pure, quality]}
      value: {label: Value for money, also: [bargain, good deal]}
    priority: 2

  size:
    ask: How large should it be at least, in carats?
    also: [carat, carats, weight]
    help: Half a carat is about 5 mm across, one carat 6.4 mm and two carats 8 mm.
    attribute: carat
    match: at_least
    min: 0
    suggest: [0.3, 0.5, 0.7, 1, 1.5, 2]
    priority: 7
    because: It weighs {product.carat:.2f} ct.

  metal:
    ask: What metal will it be set in?
    also: [setting, band]
    help: White metal shows up any tint in a stone. Yellow and rose gold hide it, so a cheaper color will do.
    ask_when: piece != "collection"
    options:
      white: {label: Platinum or white gold, also: [platinum, white gold, silver]}
      yellow: {label: Yellow or rose gold, also: [yellow gold, rose gold]}
    priority: 4
    default:
      - {when: piece == "engagement", value: white}

  inclusions:
    ask: How clean must it look?
    also: [clarity, flaws]
    help: Nearly all diamonds have tiny marks inside. You pay a good deal to be rid of those that only a loupe shows.
    options:
      tolerant: {label: Small marks are fine, also: [marks are fine]}
      eye_clean: {label: Clean to the naked eye, also: [eye clean, eye-clean, naked eye]}
      loupe_clean: {label: Next to flawless under a loupe, also: [flawless, loupe clean, loupe]}
    priority: 3
    default:
      - {when: piece == "collection", value: loupe_clean}
      - {when: piece == "pendant", value: tolerant}
      - eye_clean

  cut:
    ask: What is the lowest cut grade you would take?
    help: The cut decides how much light comes back out of the stone. It is the last thing to save on.
    attribute: cut
    match: at_least
    options: [Good, Very Good, Premium, Ideal]
    priority: 5
    default:
      - {when: focus == "sparkle", value: Ideal}
      - Very Good
    because: Its cut is graded {product.cut}.

  colorless:
    ask: Must it be graded colorless (D to F)?
    also: [colourless, icy]
    help: G and H look white once they are set, and cost less. The difference shows beside a colorless stone.
    type: boolean
    priority: 1

compatibility:
  collectors_want_color:
    when: piece == "collection"
    require: colorless
    because: Collectors look for colorless stones.
  collectors_want_clarity:
    columns: [piece, inclusions]
    forbid:
      - [collection, tolerant]
    because: A stone with visible marks is of little interest to a collector.
  purity_means_clean:
    when: focus == "purity"
    require: inclusions != "tolerant"
    because: A pure stone has no marks that you can see.

filters:
  engagement_cut:
    when: piece == "engagement"
    require: product.cut >= "Very Good"
    because: Its {product.cut} cut gives the sparkle that an engagement ring needs.
  sound_for_daily_wear:
    when: piece in ["engagement", "everyday"]
    require: product.clarity >= "SI2"
    because: It has no large inclusions that could weaken it in daily wear.
  collectible_size:
    when: piece == "collection"
    require: product.carat >= 1
    because: Stones of a carat or more are the ones that collectors trade.
  white_in_white_metal:
    when: metal == "white"
    require: product.color >= "H"
    because: Color {product.color} looks white in platinum or white gold.
  graded_colorless:
    when: colorless
    require: product.color >= "F"
    because: Color {product.color} is graded colorless.
  eye_clean:
    when: inclusions == "eye_clean"
    # A larger stone is a larger window, so it needs a grade more.
    require: product.clarity >= "VS2" or (product.clarity == "SI1" and product.carat < 1)
    because: At this size, clarity {product.clarity} is usually clean to the naked eye.
  loupe_clean:
    when: inclusions == "loupe_clean"
    require: product.clarity >= "VVS2"
    because: At clarity {product.clarity}, even a loupe shows next to nothing.
  lively_proportions:
    when: focus == "sparkle"
    require: 59 <= product.depth <= 62.6 and 54 <= product.table <= 58
    because: A depth of {product.depth}% and a table of {product.table}% send the light back to the eye.

utility:
  presence:
    label: size
    weight: [{when: focus == "size", value: 12}, {when: piece == "pendant", value: 5}, 4]
    score: {width: higher}
  brilliance:
    label: sparkle
    weight: [{when: focus == "sparkle", value: 8}, {when: piece == "engagement", value: 3}, 2]
    score:
      cut: {Fair: 0, Good: 4, Very Good: 7, Premium: 8, Ideal: 10}
      depth: {57: 0, 60: 10, 62: 10, 65: 0}
  whiteness:
    weight: [{when: focus == "purity" or piece == "collection", value: 4}, {when: metal == "yellow", value: 0.25}, 1]
    score: {color: higher}
  cleanness:
    weight: [{when: focus == "purity" or piece == "collection", value: 4}, {when: inclusions == "tolerant", value: 0.25}, 1]
    score: {clarity: higher}
  economy:
    label: value for money
    weight: [{when: focus == "value", value: 8}, 1]
    score: {price_per_carat: lower}
  # Counts only for a customer who says that price matters most.
  thrift:
    label: affordability
    weight: 0
    score: {price: lower}

dialog:
  order: adaptive
  first: [piece, budget, focus]

tests:
  a_platinum_engagement_ring_is_white_and_well_cut:
    answers: {piece: engagement, budget: 5000, metal: white}
    expect:
      status: matched
      all: product.price <= 5000 and product.color >= "H" and product.cut >= "Very Good"
  a_collector_gets_colorless_stones_without_asking:
    answers: {piece: collection}
    expect:
      status: matched
      all: product.color >= "F" and product.clarity >= "SI1" and product.carat >= 1
  a_large_eye_clean_stone_is_vs2_or_better:
    answers: {size: 1, inclusions: eye_clean}
    expect: {status: matched, all: product.clarity >= "VS2"}
  the_budget_outlasts_the_size:
    answers: {budget: 1000, size: 2}
    expect: {status: relaxed, dropped: [size], all: product.price <= 1000}
  unless_size_comes_first:
    answers: {budget: 1000, size: 2}
    priorities: [size]
    expect: {status: relaxed, dropped: [budget], all: product.carat >= 2}
