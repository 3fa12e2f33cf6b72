key: agouti
name: Agouti
symbols: ASIP
about: >-
  One A holds black back towards the points, which makes a bay. A score from shade, extension and
  agouti decides which of four bays. A chestnut has no black to hold back, so it carries A unseen.
labs:
  names: [A Locus]
  positive: A
  tests: {Bay: A}
  superscripts: {AA: A, Aa: a}
priority: 20
phase: natural
kind: coat
short_form: always
carrot: false
alleles: A a
founders: {A/A: 25, A/a: 50, a/a: 25}
score:
  extension: {E/E: 1}
  agouti: {A/a: 0.5}
  shade: {ShD: 1.5, ShL: -1.5}
look: shade
outcomes:
  - {id: wild, when: agouti is a/a or extension is e/e}
  - {id: blood-bay, name: Blood bay, up_to: -1.5}
  - id: bay
    name: Bay
    called: plain bay
    above: -1.5
    up_to: 1.5
    note: "'agouti is bay' is the middle shade only. For all four bays, write 'base is bay'."
  - {id: liver-bay, name: Liver bay, above: 1.5, up_to: 3}
  - {id: seal-brown, name: Seal brown, above: 3}
values:
  shade: {range: [-0.75, 0.75], tracked: bay-spread}
  leg_jitter: {range: [0.86, 1.14], per_leg: true}
