key: ram_horn_form
name: Ram horn form
about: The shape of ram horns, on a horse that has them.
priority: 237
phase: magical
kind: part
since: 0.2.0
part_of: ram_horns
alleles: Crl Crk Fhn Scr Hzt
default: Crl
hardy_weinberg: {Crl: rest, Crk: 0.12, Fhn: 0.08, Scr: 0.1, Hzt: 0.04}
outcomes:
  - {id: ram-horn-four, name: Four horns, pairs: Fhn/_, called: four *}
  - {id: ram-horn-curl, name: Curled horns, pairs: Crl/_, called: curled *}
  - {id: ram-horn-corkscrew, name: Corkscrew horns, pairs: Crk/_, called: corkscrew *}
  - {id: ram-horn-horizontal, name: Horizontal twist horns, pairs: Hzt/_, called: horizontal *}
  - {id: ram-horn-scurs, name: Scurs, called: stubby *}
