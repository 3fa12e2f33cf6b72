key: flaxen
name: Flaxen
about: Lightens the mane and tail of a chestnut. Any other horse carries it unseen.
labs:
  cautions: {ff: "a flaxen horse, which is Fl1/Fl1 or the like"}
priority: 31
phase: natural
kind: coat
splice_theme: dilution
alleles: Fl2 Fl1 f
hardy_weinberg: {Fl2: 0.10, Fl1: 0.28, f: 0.62}
score:
  flaxen: {Fl2: 2, Fl1: 1}
outcomes:
  - {id: wild, when: flaxen is f/f or extension has E}
  - {id: mild-flaxen, name: Mild flaxen, score: 1,
     seen_if: not (matp is single-cream or matp is double-dilute)}
  - {id: flaxen, name: Flaxen, score: 2, seen_if: not matp is double-dilute}
  - {id: strong-flaxen, name: Strong flaxen, score: 3}
  - {id: extreme-flaxen, name: Extreme flaxen, score: 4}
values:
  expression: [-0.4, 0.4]
  tail_offset: [-0.45, 0.45]
  rootDepth: [0, 0.55]
