key: antler_glow
name: Antler glow
about: Two copies make the tips of antlers glow.
priority: 232
phase: magical
kind: part
since: 0.2.0
part_of: antlers
alleles: Glw n
founders: {Glw/Glw: 10, n/n: rest}
outcomes:
  - {id: antler-glow, name: Glowing antlers, pairs: Glw/Glw, called: glowing *}
  - {id: antler-glow-carrier, name: Antler glow carrier, pairs: Glw/n, shows: false}
  - {id: wild}
