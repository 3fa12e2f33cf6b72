key: horn_dust
name: Horn dust
about: Two copies make a unicorn horn shed coloured specks.
priority: 229
phase: magical
kind: part
since: 0.2.0
part_of: unicorn_horn
alleles: Dst n
founders: {Dst/Dst: 8, n/n: rest}
outcomes:
  - {id: horn-dust, name: Dusting horn, pairs: Dst/Dst, called: dusting *}
  - {id: horn-dust-carrier, name: Horn dust carrier, pairs: Dst/n, shows: false}
  - {id: wild}
