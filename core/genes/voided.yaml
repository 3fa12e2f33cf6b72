key: voided
name: Voided
caveat: Voided blackens white markings, so it cannot be seen on a horse without white.
priority: 610
phase: magical
kind: coat
removable: true
alleles: Vd n
founders: {Vd/Vd: 0.004, Vd/n: 0.076, n/n: 99.92}
seen_if: (white shows or leopard is varnish-roan) and not extreme_white_dominant shows
outcomes:
  - {id: voided, name: Voided, pairs: Vd/_}
  - {id: wild}
