generations: 9
mating: harem
health: {mode: no_deaths}
herd: {size: 12, founders: 2, pool: {plain: 1, breed.json: 3}, catch: ednrb has O, prefer: {dun shows: 3}, replace: 25%, twins: true}
events:
  - {generation: 2, until: 3, size: 6, sexes: coin}
  - {generation: 4, size: 20, over: 3, keep: not grey shows}
  - {generation: 6, until: 7, survival: {dun shows: 90%, mare and ednrb has O: 1 in 3, grey shows: 0}}
  - {generation: 7, survival: all}
