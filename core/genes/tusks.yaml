key: tusks
name: Tusks
about: Each variant gives an adult its own kind of tusk, and a mixed pair gives both.
priority: 334
phase: magical
kind: part
since: 0.2.0
alleles: Nar n Tsk Sab
default: n
founders: {Nar/n: 0.1, n/Tsk: 0.2, n/Sab: 0.15, n/n: rest}
outcomes:
  - {id: tusks_sabre, name: Boar tusks and sabre fangs, pairs: Tsk/Sab}
  - {id: tusks_narwhal, name: Boar tusks and a narwhal horn, pairs: Nar/Tsk, horn: true,
     called: boar tusks and narwhal horn}
  - {id: sabre_narwhal, name: Sabre fangs and a narwhal horn, pairs: Nar/Sab, horn: true,
     called: sabre fangs and narwhal horn}
  - {id: narwhal, name: Narwhal horn, pairs: Nar/_, horn: true}
  - {id: tusks, name: Boar tusks, pairs: Tsk/_}
  - {id: sabre, name: Sabre fangs, pairs: Sab/_}
  - {id: wild}
values:
  length: {range: [0, 0.6], floor: 0, ceiling: 1}
  girth: {range: [0.85, 1.15], floor: 0.7, ceiling: 1.6}
  curve: {range: [0, 1], floor: 0, ceiling: 1}
  style: {categories: 6}
  seed: seed
