key: patn2
name: PATN2 (blanket pattern)
about: Shows nothing by itself. On a horse with LP, it changes the outcome of leopard.
labs:
  names: [Pattern-2]
priority: 94
phase: natural
kind: coat
splice_theme: white
alleles: PATN2 n
founders_if:
  leopard has LP: {PATN2/PATN2: 1, PATN2/n: 15, n/n: 84}
founders: {n/n: 100}
outcomes:
  - {id: wild}
