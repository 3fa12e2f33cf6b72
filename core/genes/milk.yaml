key: milk
name: Milk
about: A matched pair fills a bucket with water or lava. A foal with one of each is never born.
priority: 130
phase: magical
kind: behaviour
since: 0.2.0
alleles: Watr Lava n
splice: never
hardy_weinberg: {Watr: 0.08, Lava: 0.06, n: rest}
outcomes:
  - {id: water-milk, name: Water-bearing, pairs: Watr/Watr}
  - {id: lava-milk, name: Lava-bearing, pairs: Lava/Lava}
  - {id: milk-lethal, name: Incompatible humours, pairs: Watr/Lava,
     condition: milk-embryonic-lethal, fate: impossible}
  - {id: milk-carrier, name: Milk carrier, pairs: variant/n, shows: false}
  - {id: mares-milk, name: Mare's milk, shows: false}
