key: sun_sensitivity
name: Sun sensitivity
about: Two copies are hurt by daylight and look for shade. The game does not count it as a disorder.
priority: 138
phase: magical
kind: behaviour
since: 0.2.0
alleles: Sun n
splice: never
founders: {Sun/n: 3, n/n: rest}
outcomes:
  - {id: sun-sensitive, name: Sun-sensitive, pairs: Sun/Sun}
  - {id: sun-sensitivity-carrier, name: Sun sensitivity carrier, pairs: Sun/n, shows: false}
  - {id: wild}
