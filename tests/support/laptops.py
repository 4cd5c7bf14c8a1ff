"""Six laptops, which most tests use as their catalog."""

LAPTOPS = """\
sku,brand,price,ram,weight,cpu,gpu,ports,touch,margin
a,Acer,400,4GB,2.2kg,i3,Intel HD,"usb, hdmi",no,10
b,Acer,700,8GB,1.4kg,i5,Intel HD,usb,yes,50
c,Dell,900,8GB,2.6kg,i5,Nvidia GTX,"usb, hdmi, lan",no,30
d,Dell,1500,16GB,1.2kg,i7,Intel Iris,"usb, thunderbolt",yes,90
e,Asus,2000,32GB,3kg,i7,Nvidia RTX,"hdmi, lan",no,70
f,Asus,600,,,,,,,20
"""
LAPTOP_CATALOG = """
catalog:
  source: products.csv
  id: sku
  attributes:
    brand: {}
    price: {unit: EUR}
    ram: {unit: GB}
    weight: {unit: kg}
    cpu: {order: [i3, i5, i7]}
    gpu: {}
    ports: {type: list}
    touch: {}
    margin: {private: true}
"""
