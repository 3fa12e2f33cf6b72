name: A run that has every dataset
generations: 30
replicates: 40
bloodlines: {drift: true}
twins: true
herds:
  a: {pool: breeds/fen_pony.json, size: 30, replace: 60%, mating: least-kinship}
  b: {pool: wild, size: 150, keep: not grey shows, mating: avoid-kin}
migration:
  - {from: a, to: b, share: 10%}
  - {pool: wild, to: a, horses: 1, every: 4}
goal: {share: base is bay, reach: 60%, herd: b}
checks:
  - {allele: "agouti:A", herd: b, generation: 0, expect: 50%, within: 50%}
record: {every: 4, pedigree: true, horses: true, replicates: 5}
sweep: {herds.a.size: [4, 200]}
