about: Each copy helps or hinders only while its weather lasts. The body numbers stay as they are.
phase: magical
kind: behaviour
since: 0.2.0
alleles: R+ Rv T+ Tv S+ Sv n
labels: {R+: better in rain, Rv: worse in rain, T+: better in a storm, Tv: worse in a storm,
     S+: better in snowfall, Sv: worse in snowfall}
founders: {variant/n: 20/6, n/n: rest}
outcomes:
  - {id: <prefix>-<token>, name: <label>, pairs: variant/n variant/same}
  - {id: <prefix>-mixed, name: Mixed weather sense, pairs: variant/variant}
  - {id: wild}
values:
  delta: {mean: 0.18, deviation: 0.09, floor: 0.02}
