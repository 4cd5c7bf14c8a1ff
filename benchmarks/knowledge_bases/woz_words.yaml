# The words of the restaurant domain, which an author would give as `also` words.
questions:
  area: [part of town, side of town]
  food: [cuisine]
options:
  barbeque: [barbecue, bbq]
  centre: [downtown]
  expensive: [fancy]
