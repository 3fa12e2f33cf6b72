key: music_enjoyer
name: Music enjoyer
about: Its bond grows while a jukebox plays nearby.
priority: 168
phase: magical
kind: behaviour
since: 0.2.0
alleles: Msc n
founders: {Msc/Msc: 1.6, n/n: rest}
outcomes:
  - {id: active, name: Music-loving, pairs: Msc/Msc}
  - {id: wild}
