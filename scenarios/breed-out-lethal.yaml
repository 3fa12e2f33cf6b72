# How fast does lethal white leave a herd: by itself, with carriers bred less, or with them sold?
name: Breeding out lethal white
seed: 1
generations: 30
replicates: 2000
herds:
  left-alone: {size: 60, pool: breeds/patchwork_trotter.json}
  bred-less:
    size: 60
    pool: breeds/patchwork_trotter.json
    prefer: {ednrb has O: 0.5}
  sires-sold:
    size: 60
    pool: breeds/patchwork_trotter.json
    keep: mare or not ednrb has O
traits:
  carrier: ednrb has O
record: {replicates: 200}
goal: {share: not ednrb has O, reach: 100%, herd: sires-sold}
