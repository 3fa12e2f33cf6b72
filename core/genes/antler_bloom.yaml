key: antler_bloom
name: Blooming antlers
about: Two copies grow leaves, moss or blossom on antlers.
priority: 234
phase: magical
kind: part
since: 0.2.0
part_of: antlers
alleles: Blm n
founders: {Blm/Blm: 8, n/n: rest}
outcomes:
  - {id: antler-bloom, name: Blooming antlers, pairs: Blm/Blm, called: blooming *}
  - {id: antler-bloom-carrier, name: Antler bloom carrier, pairs: Blm/n, shows: false}
  - {id: wild}
values:
  growth: {categories: 3}
