key: horn_glow
name: Horn glow
about: Two copies make a unicorn horn glow.
priority: 228
phase: magical
kind: part
since: 0.2.0
part_of: unicorn_horn
alleles: Glw n
founders: {Glw/Glw: 12.5, n/n: rest}
outcomes:
  - {id: horn-glow, name: Glowing horn, pairs: Glw/Glw, called: glowing *}
  - {id: horn-glow-carrier, name: Horn glow carrier, pairs: Glw/n, shows: false}
  - {id: wild}
