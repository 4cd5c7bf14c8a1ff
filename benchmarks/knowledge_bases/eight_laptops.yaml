language: zh
catalog:
  source: eight_laptops_zh.csv
  name: "{product.型号}"
  attributes:
    型号: {column: ID名称}
    价格: {type: number}
    CPU: {}
    屏幕尺寸: {type: number, unit: 英寸}

questions:
  价格: {attribute: 价格}
  CPU: {attribute: CPU}
  屏幕尺寸: {attribute: 屏幕尺寸, match: near}
