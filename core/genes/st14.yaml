key: st14
name: ST14
labs:
  names: [NFS, Naked Foal Syndrome]
priority: 90
phase: natural
kind: disorder
alleles: nfs N
carrot: false
founders: {nfs/N: 1.8, N/N: rest}
outcomes:
  - {id: naked-foal-syndrome, name: Naked foal syndrome, pairs: nfs/nfs,
     condition: naked-foal-syndrome, fate: dies-at-birth,
     adds: {health: -13, speed: -0.04, jump: -0.15}}
  - {id: st14-carrier, name: ST14 carrier, pairs: nfs/N, shows: false}
  - {id: wild}
