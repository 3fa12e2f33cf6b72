key: base_alarm
name: Base alarm
about: The horse calls out when a monster comes near.
priority: 167
phase: magical
kind: behaviour
since: 0.2.0
alleles: Alm n
founders: {Alm/n: 4, n/n: rest}
outcomes:
  - {id: active, name: Alarm, pairs: Alm/_}
  - {id: wild}
