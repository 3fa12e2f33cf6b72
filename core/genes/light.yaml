key: light
name: Light
about: Each variant makes one part of the horse glow gold, and lights the ground around it.
priority: 160
phase: magical
kind: coat
since: 0.2.0
alleles: Lthf Ltmn Lteye n
hardy_weinberg: {variant: 0.005, n: rest}
outcomes:
  - {id: hooves-mane, name: Glowing hooves and mane, pairs: Lthf/Ltmn,
     seen_if: not (colour is white and extreme_white_dominant shows)}
  - {id: hooves-eyes, name: Glowing hooves and eyes, pairs: Lthf/Lteye}
  - {id: mane-eyes, name: Glowing mane and eyes, pairs: Ltmn/Lteye}
  - {id: hooves, name: Glowing hooves, pairs: Lthf/_,
     seen_if: not ((colour is white or tobiano shows) and extreme_white_dominant shows)}
  - {id: mane, name: Glowing mane, pairs: Ltmn/_,
     seen_if: not (colour is white and extreme_white_dominant shows)}
  - {id: eyes, name: Glowing eyes, pairs: Lteye/_, look: eyes}
  - {id: wild}
