key: prkdc
name: PRKDC (SCID)
labs:
  names: [SCID, Severe Combined Immunodeficiency]
priority: 96
phase: natural
kind: disorder
alleles: scid N
carrot: false
founders: {scid/N: 2.8, N/N: rest}
outcomes:
  - {id: scid, name: SCID (no immune system), pairs: scid/scid, condition: scid,
     fate: dies-at-birth, adds: {health: -17, speed: -0.03, jump: -0.12}}
  - {id: prkdc-carrier, name: PRKDC (SCID) carrier, pairs: scid/N, shows: false}
  - {id: wild}
