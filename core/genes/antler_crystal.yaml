key: antler_crystal
name: Crystal antlers
about: Two copies turn antlers to a gem.
priority: 233
phase: magical
kind: part
since: 0.2.0
part_of: antlers
alleles: Cry n
founders: {Cry/Cry: 5, n/n: rest}
outcomes:
  - {id: antler-crystal, name: Crystal antlers, pairs: Cry/Cry, called: crystal *}
  - {id: antler-crystal-carrier, name: Crystal antler carrier, pairs: Cry/n, shows: false}
  - {id: wild}
values:
  gem: {categories: 7}
