# How much of a small stud's variety does a studbook save, against random mating and harems?
name: What a studbook saves
seed: 1
generations: 30
replicates: 2000
herd:
  size: 40
  pool: breeds/patchwork_trotter.json
bloodlines: true
record: {replicates: 100}
sweep:
  herd.mating: [harem, random, least-kinship]
