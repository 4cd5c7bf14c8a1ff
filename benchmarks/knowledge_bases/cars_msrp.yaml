# A question for each of 13 columns. The model would name the car, and nobody shops by popularity.
catalog:
  source: cars_msrp.csv
  name: "{product.year} {product.make} {product.model}"
  attributes:
    make: {}
    model: {type: text}
    year: {type: number}
    fuel: {column: Engine Fuel Type}
    power: {column: Engine HP, type: number}
    cylinders: {column: Engine Cylinders, type: number}
    transmission: {column: Transmission Type}
    drive: {column: Driven_Wheels}
    doors: {column: Number of Doors, type: number}
    size: {column: Vehicle Size}
    style: {column: Vehicle Style}
    highway: {column: highway MPG, type: number}
    city: {column: city mpg, type: number}
    price: {column: MSRP, type: number}

questions:
  make: {attribute: make}
  year: {attribute: year}
  fuel: {attribute: fuel}
  power: {attribute: power}
  cylinders: {attribute: cylinders}
  transmission: {attribute: transmission}
  drive: {attribute: drive}
  doors: {attribute: doors}
  size: {attribute: size}
  style: {attribute: style}
  highway: {attribute: highway}
  city: {attribute: city}
  price: {attribute: price}

dialog: {order: adaptive, enough: 10}
