generations: 4
herds:
  a: &h {size: 4, pool: plain}
  b: *h
  f: {size: 4, sires_from: a, dams_from: b}
migration:
  - {from: a, to: b, share: 10%, generations: [1, 3]}
  - {pool: breed.json, to: a, horses: 1, sex: stallion, every: 2}
