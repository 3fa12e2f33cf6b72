key: cleansing_light
name: Cleansing light
about: The undead take damage near the horse.
priority: 164
phase: magical
kind: behaviour
since: 0.2.0
alleles: Cln n
founders: {Cln/Cln: 1, n/n: rest}
outcomes:
  - {id: active, name: Cleansing light, pairs: Cln/Cln}
  - {id: wild}
values:
  radius: [4, 8]
