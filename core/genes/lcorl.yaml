key: lcorl
name: LCORL / NCAPG (height)
symbols: NCAPG
priority: 84
phase: natural
kind: performance
alleles: L n
hardy_weinberg: {L: 0.30, n: rest}
outcomes:
  - {id: lcorl-tall, name: Tall, pairs: L/L, adds: {size: 0.1, speed: 0.02, jump: 0.04}}
  - {id: lcorl-mixed, name: Part tall, pairs: L/n, adds: {size: 0.05, speed: 0.01, jump: 0.02}}
  - {id: lcorl-plain, name: Wild type, pairs: n/n, shows: false}
