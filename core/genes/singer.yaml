key: singer
name: Singer
about: A matched pair sometimes plays the opening of a music disc.
priority: 180
phase: magical
kind: behaviour
since: 0.2.0
alleles: Cat Blks Chrp Far Mall Mlhi Stal Strd Wrd Wait Otsd Pgst Rlic Crtr Prcp n
labels: {Cat: Cat, Blks: Blocks, Chrp: Chirp, Far: Far, Mall: Mall, Mlhi: Mellohi, Stal: Stal,
     Strd: Strad, Wrd: Ward, Wait: Wait, Otsd: Otherside, Pgst: Pigstep, Rlic: Relic, Crtr: Creator,
     Prcp: Precipice}
founders: {variant/n: 0.8, n/n: rest}
outcomes:
  - {id: sings-<token>, name: Sings <label>, pairs: variant/same}
  - {id: sings-carrier, name: Singer carrier, pairs: variant/n, shows: false}
  - {id: sings-mismatched, name: Mismatched pair, pairs: variant/variant, shows: false}
  - {id: wild}
values:
  duration: [60, 220]
  volume: [0.5, 1.6]
