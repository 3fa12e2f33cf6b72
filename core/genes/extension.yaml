key: extension
name: Extension
symbols: MC1R
about: Decides whether a horse can make black pigment. Without an E it is chestnut.
labs:
  names: [Red Factor, RFactor, Black Factor, Red Black Factor, E Locus]
  tests: {Black: E, Red: e, Chestnut: e}
  alleles: {ea: e}
  superscripts: {EE: E, Ee: e}
priority: 10
phase: natural
kind: coat
alleles: E e
default: E
under_stack: true
short_form: always
carrot: false
founders: {E/E: 25, E/e: 50, e/e: 25}
look: colour
outcomes:
  - {id: chestnut, name: Chestnut, pairs: e/e}
  - {id: wild}
