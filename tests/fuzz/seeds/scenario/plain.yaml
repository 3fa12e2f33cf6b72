seed: 1
generations: 5
replicates: 10
herd:
  size: 8
  stallions: 25%
  pool: breed.json
  genes: {dun: {D/d2: 1, d2/d2: 3}, mod.x: X/n}
record: {every: 2, replicates: all, horses: true}
