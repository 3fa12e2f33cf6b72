key: skeleton
name: Skeleton
about: Two copies leave only bones, tinted by the coat, so colour and markings can still be told.
priority: 191
phase: magical
kind: coat
since: 0.2.0
alleles: Skel n
carrot: false
splice: never
founders: {n/n: 100}
outcomes:
  - {id: skeleton, name: Skeleton, pairs: Skel/Skel, look: part}
  - {id: carrier, name: Skeleton carrier, pairs: Skel/n, shows: false}
  - {id: wild}
eyes:
  - {when: skeleton shows, eye_colour: Blk, eye_sclera: Blk, eye_sector: WT}
values:
  coat_opacity: {range: [0.55, 0.65], floor: 0, ceiling: 1}
  shade_strength: {range: [0.8, 0.9], floor: 0, ceiling: 1}
