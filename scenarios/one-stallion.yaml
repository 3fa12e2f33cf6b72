# What does it cost a stud of 40 to keep only one stallion?
name: The cost of one stallion
seed: 1
generations: 20
replicates: 2000
herd:
  size: 40
  stallions: 1
  pool: breeds/patchwork_trotter.json
bloodlines: true
traits:
  cream: matp has Cr
record: {replicates: 100}
sweep:
  herd.stallions: [1, 2, 4, 8, 20]
