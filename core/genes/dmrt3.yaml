key: dmrt3
name: DMRT3 (gait)
labs:
  names: [Gait, SynchroGait, Gait Keeper]
priority: 68
phase: natural
kind: performance
alleles: A C
hardy_weinberg: {A: 0.05, C: rest}
outcomes:
  - {id: dmrt3-gaited, name: Gaited, pairs: A/A}
  - {id: dmrt3-carrier, name: One gait copy, pairs: A/C, shows: false}
  - {id: dmrt3-plain, name: No gait copy, pairs: C/C, shows: false}
