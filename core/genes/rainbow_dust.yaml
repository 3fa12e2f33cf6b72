key: rainbow_dust
name: Rainbow dust
about: Two copies kick up dust that runs through every hue.
priority: 151
phase: magical
kind: trail
since: 0.2.0
alleles: Rbw n
founders: {Rbw/Rbw: 0.25, n/n: rest}
outcomes:
  - {id: rainbow-dust, name: Rainbow dust, pairs: Rbw/Rbw}
  - {id: rainbow-dust-carrier, name: Rainbow dust carrier, pairs: Rbw/n, shows: false}
  - {id: wild}
values:
  cycle: [40, 300]
