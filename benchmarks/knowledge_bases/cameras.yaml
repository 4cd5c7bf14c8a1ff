# A wish is a bound in the direction that a buyer wants. There is no utility, so the order is the engine's alone.
catalog:
  id: product_id
  attributes:
    Resolution: {type: number}
    Display: {type: number}
    Touchscreen: {type: boolean}
    WiFi: {type: boolean}
    NFC: {type: boolean}
    GPS: {type: boolean}
    Video: {type: number}  # an undocumented code; the dearest camera has 0, so lower is read as better
    Zoom: {type: number}
    Weight: {type: number}
    Price: {type: number}

questions:
  Resolution: {attribute: Resolution, match: at_least}
  Display: {attribute: Display, match: at_least}
  Touchscreen: {attribute: Touchscreen}
  WiFi: {attribute: WiFi}
  NFC: {attribute: NFC}
  GPS: {attribute: GPS}
  Video: {attribute: Video, match: at_most}
  Zoom: {attribute: Zoom, match: at_least}
  Weight: {attribute: Weight, match: at_most}
  Price: {attribute: Price, match: at_most}
