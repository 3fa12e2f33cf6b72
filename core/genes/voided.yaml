key: voided
name: Voided
caveat: Voided blackens white and pale grey, so it cannot be seen on a horse without white or grey.
priority: 610
phase: magical
kind: coat
removable: true
alleles: Vd n
founders: {Vd/Vd: 0.004, Vd/n: 0.076, n/n: 99.92}
seen_if: >-
  (white shows or leopard is varnish-roan) and not extreme_white_dominant shows or grey shows
outcomes:
  - id: voided
    name: Voided
    pairs: Vd/_
    layers:
      # The second mask spares pale hair that is not white, such as a flaxen mane.
      - masks: [{type: PIGMENT, channel: total, from: 0.02, to: 0.16, invert: true},
                {type: LUMA, channel: saturation, from: 0.045, to: 0.06, invert: true}]
        op: {type: TOWARD, color: "050505", strength: 99}
  - {id: wild}
