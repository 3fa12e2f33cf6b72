key: ram_horn_tip
name: Ram horn tip
about: Two copies colour the points of ram horns.
priority: 238
phase: magical
kind: part
since: 0.2.0
part_of: ram_horns
alleles: Tip n
founders: {Tip/Tip: 5, n/n: rest}
outcomes:
  - {id: ram-horn-tip, name: Coloured horn tips, pairs: Tip/Tip, called: colour-tipped *}
  - {id: ram-horn-tip-carrier, name: Horn tip carrier, pairs: Tip/n, shows: false}
  - {id: wild}
values:
  tip: {saturation: [0.55, 1], brightness: [0.7, 1]}
