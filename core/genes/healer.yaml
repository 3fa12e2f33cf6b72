key: healer
name: Healer
about: Two copies put a red stripe along an adult's mane, and heal players nearby.
priority: 116
phase: magical
kind: coat
since: 0.2.0
alleles: Hlr n
hardy_weinberg: {Hlr: 0.09, n: rest}
seen_if: not (colour is white and extreme_white_dominant shows)
outcomes:
  - {id: healer, name: Healer, pairs: Hlr/Hlr, called: healer's stripe}
  - {id: healer-carrier, name: Healer carrier, pairs: Hlr/n, shows: false}
  - {id: wild}
values:
  opacity: [0.35, 0.9]
