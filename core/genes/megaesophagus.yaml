key: megaesophagus
name: Megaesophagus
priority: 101
phase: natural
kind: disorder
alleles: meg N
carrot: false
founders: {meg/N: 1.7, N/N: rest}
outcomes:
  - {id: megaesophagus, name: Megaesophagus, pairs: meg/meg, condition: megaesophagus,
     fate: dies-at-birth, adds: {health: -14, speed: -0.03, jump: -0.10}}
  - {id: megaesophagus-carrier, name: Megaesophagus carrier, pairs: meg/N, shows: false}
  - {id: wild}
