# How large must a herd be to keep a gene that 1 founder in 10 carries for 50 generations?
name: How large a herd keeps a rare gene
seed: 1
generations: 50
replicates: 1000
herd:
  size: 20
  pool: breeds/moor_black.json
  genes:
    silver: {Z/z: 1, z/z: 9}
traits:
  silver: silver has Z
record: {replicates: 100}
sweep:
  herd.size: [20, 50, 100, 200, 500, 1000]
