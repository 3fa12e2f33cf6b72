key: magic_sectoral_heterochromia
name: Magic sectoral heterochromia
about: Two different colours share each iris. They are painted over whatever the eye loci give.
priority: 170
phase: magical
kind: coat
since: 0.2.0
alleles: n green blue brown hazel gold chaos
default: n
hardy_weinberg: {n: rest, variant: 1/260}
outcomes:
  - {id: sectoral-matched, name: Matched pair, pairs: variant/same, shows: false}
  - {id: sectoral-<token>-<token2>, name: <token> & <token2>, pairs: variant/variant, look: eyes,
     called: <token> and <token2> split eyes}
  - {id: sectoral-carrier, name: Sectoral carrier, pairs: n/variant, shows: false}
  - {id: wild}
values:
  wedge: {categories: 12}
  wedge_step: {categories: 11}
  chaos: {saturation: [0.45, 0.95], brightness: [0.45, 0.9]}
