key: passification
name: Passification
about: A player who feeds the horse its offering is no longer attacked or fled from.
priority: 198
phase: magical
kind: behaviour
since: 0.2.0
alleles: Prm Tmp FPr APr FTm ATm n
labels: {Prm: permanently passified, Tmp: temporarily passified,
     FPr: permanently passified as a foal, APr: permanently passified as an adult,
     FTm: temporarily passified as a foal, ATm: temporarily passified as an adult}
founders: {variant/same: 0.5, variant/n: 4, n/n: rest}
outcomes:
  - {id: passification-<lower>, name: <label>, pairs: variant/n variant/same}
  - {id: passification-both, name: Two ways in, pairs: variant/variant}
  - {id: wild}
values:
  offering: {categories: 16}
  amount: {range: [1, 6], power: 1.8}
  duration: [1200, 12000]
  cooldown: [600, 6000]
