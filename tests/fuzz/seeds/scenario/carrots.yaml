generations: 2
bloodlines: {drift: true}
mutation: {rate: 0.001, genes: [voided]}
herd:
  founders: stable.csv
  size: 10
  prefer: {best: speed, share: 20%}
  carrots:
    - {feed: [stabilizer, "known:dun:het"], horses: 2, sex: mare, generation: 1}
