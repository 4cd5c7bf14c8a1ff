# Write each translation after its key. The original stands above it, and is used while the key is blank.
# Keep whatever stands in {braces}, and put such a text in quotes. A value takes its name first, then other words.

# Bicycle advisor
title: Fahrradberater

catalog:
  attributes:
    model:
      # model
      label:
    size:
      # size
      label: Größe
      values:
        S:
        M:
        L:
    kind:
      # kind
      label:
      # What the bicycle is built for.
      help:
      values:
        city:
        mountain:
    color:
      # color
      label: Farbe
      values:
        red: [rot, weinrot]
        blue: [blau]
        green: [grün]
    price:
      # price
      label: Preis
      # [cheaper]
      less: [günstiger]
    weight:
      # weight
      label: Gewicht
      # [lighter]
      less: [leichter]
    level:
      # level
      label:
    motor:
      # motor
      label:

questions:
  age:
    # age
    label:
  height:
    # height
    label: Körpergröße
    ask: "Wie groß sind Sie?"
  practice:
    # practice
    label:
    options:
      rarely:
        # rarely
        label:
      weekly:
        # weekly
        label:
  use:
    # use
    label:
    options:
      town:
        # Around town
        label: In der Stadt
        # [I ride to work]
        examples:
      trail:
        # On trails
        label: Im Gelände
        # Unpaved paths.
        help:
    ask: "Wo fahren Sie?"
  budget:
    # budget
    label:

computed:
  rider:
    # kind of rider
    label: Fahrertyp
    values:
      # beginner
      beginner: Anfänger
      # skilled
      skilled: Könner

filters:
  trails:
    # "A {product.kind} bike."
    because:
  gentle:
    # "It suits a {rider}."
    because: "Es passt zu einem {rider}."

utility:
  economy:
    # economy
    label:
  lightness:
    # lightness
    label:
  pushed:
    # pushed
    label:
    # Its motor helps uphill.
    because:

goes_with:
  locks:
    # A lock
    label:

# Each tells whether an original has changed since it was translated.
checksums:
  title: "0b8b1357"
  catalog.attributes.model.label: "8c360703"
  catalog.attributes.size.label: "97761488"
  catalog.attributes.kind.label: c5d2f226
  catalog.attributes.kind.help: f6829eb2
  catalog.attributes.color.label: aa5ef495
  catalog.attributes.price.label: "8c2b5a53"
  catalog.attributes.price.less: "1741b11a"
  catalog.attributes.weight.label: "45a37706"
  catalog.attributes.weight.less: "41429874"
  catalog.attributes.level.label: f7ca5313
  catalog.attributes.motor.label: "05f9ea95"
  questions.age.label: "7ecb18bc"
  questions.height.label: d4359b21
  questions.practice.label: d85281ff
  questions.practice.options.rarely.label: "8394a23e"
  questions.practice.options.weekly.label: "7822f32e"
  questions.use.label: ba9fd3d8
  questions.use.options.town.label: e68576fd
  questions.use.options.town.examples: "19f0de57"
  questions.use.options.trail.label: "9b1f04a4"
  questions.use.options.trail.help: "030f2734"
  questions.budget.label: "83db9116"
  computed.rider.label: "693ae5ca"
  computed.rider.values.beginner: "58d88ad8"
  computed.rider.values.skilled: "79445a0e"
  filters.trails.because: "93bf01cb"
  filters.gentle.because: a45800e6
  utility.economy.label: bf2c0ef2
  utility.lightness.label: d197c3c9
  utility.pushed.label: b3fb5564
  utility.pushed.because: "9fac2348"
  goes_with.locks.label: "1dde3a51"
