# What becomes of a true-breeding black breed if a feral stallion gets in every fifth generation?
name: Feral blood enters a breed
seed: 1
generations: 40
replicates: 2000
herd:
  size: 50
  stallions: 10
  pool: breeds/moor_black.json
  mating: harem
migration:
  - {pool: wild, horses: 1, sex: stallion, every: 5}
traits:
  on-type: colour is black
record: {replicates: 20}
