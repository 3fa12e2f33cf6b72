key: mushroom
name: Mushroom
symbols: MFSD12
caveat: Mushroom can hardly be seen on a black or a bay.
labs:
  cautions: {mumu: "a mushroom horse, which is Mu/Mu"}
priority: 32
phase: natural
kind: coat
splice_theme: dilution
alleles: Mu mu
hardy_weinberg: {Mu: 1/34, mu: rest}
seen_if: base is chestnut and not matp is double-dilute or dun is dun
outcomes:
  - {id: mushroom, name: Mushroom, pairs: Mu/Mu}
  - {id: mushroom-carrier, name: Mushroom carrier, pairs: Mu/mu, shows: false}
  - {id: wild}
