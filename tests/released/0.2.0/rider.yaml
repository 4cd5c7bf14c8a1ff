questions:
  age: {type: number, integer: true, min: 5, max: 120, priority: must}
  height: {type: number, unit: cm, min: 120, max: 220}
  practice:
    options: {rarely: {points: 0}, weekly: {points: 2}}
