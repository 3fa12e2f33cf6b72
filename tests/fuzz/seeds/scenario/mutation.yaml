generations: 2
herd: {size: 4, pool: plain, genes: {my.x: A/A}}
mutation:
  - {gene: my.x, from: A, to: a, rate: 1 in 1000, back: 1%}
  - {from: brindle:n, to: brindle:Brn, rate: 0.5}
  - game
