key: particle
name: Particle
about: >-
  Two variants leave a trail behind a moving horse. Two of one family both show, and of any other
  two the earlier does.
priority: 150
phase: magical
kind: trail
since: 0.2.0
alleles: Dst Dst2 Clrstr Rain Smflm Rain2 Skl Wtsmk Smk Wtsmk2 Prtl2 Bwswrl Whtswrl Lmstr Rflm Bflm
  Chrylf Dst3 Lava Smbflm Raid Sklk Sklk2 Sklk3 Shrk Ornspk Blspk Snw Whtstr Prtl Ooze Note Snc
  Dstrn Hrt Dig Grnstr Csmk Bkswrl Soul n
labels: {Dst: Dust, Dst2: Fading dust, Clrstr: Glow motes, Rain: Rain splash, Smflm: Small flame,
     Rain2: Water wake, Skl: Trial omen, Wtsmk: White smoke, Smk: Smoke, Wtsmk2: White ash,
     Prtl2: Reverse portal, Bwswrl: Spell swirl, Whtswrl: Ambient swirl, Lmstr: Totem sparks,
     Rflm: Flame, Bflm: Soul flame, Chrylf: Cherry petals, Dst3: Dust plume, Lava: Lava embers,
     Smbflm: Copper flame, Raid: Raid omen, Sklk: Sculk charge, Sklk2: Sculk vibration,
     Sklk3: Sculk soul, Shrk: Shriek, Ornspk: Spawner sparks, Blspk: Ominous sparks,
     Snw: Snowflakes, Whtstr: Electric sparks, Prtl: Portal motes, Ooze: Ooze, Note: Notes,
     Snc: Sonic ring, Dstrn: Enchanting glyphs, Hrt: Hearts, Dig: Sculk debris,
     Grnstr: Growth motes, Csmk: Campfire smoke, Bkswrl: Evoker swirl, Soul: Souls}
groups:
  dust: Dst Dst2 Dst3
  motes: Clrstr Whtstr Grnstr
  water: Rain Rain2
  fire: Smflm Wtsmk Smk Wtsmk2 Rflm Bflm Smbflm Csmk
  portal: Prtl2 Prtl
  swirl: Bwswrl Whtswrl Bkswrl
  life: Chrylf Hrt Soul
  sculk: Sklk Sklk2 Sklk3
  sparks: Ornspk Blspk
founders:
  variant/same: 0.15
  ? &kin dust/dust motes/motes water/water fire/fire portal/portal
     swirl/swirl life/life sculk/sculk sparks/sparks
  : 0.04
  n/n: rest
outcomes:
  - {id: wild, pairs: n/_}
  - {id: p-<lower>, name: <label>, pairs: variant/same, called: <label> trail}
  - {id: p-<lower>-<lower2>, name: <label> and <label2>, pairs: *kin,
     called: <label> and <label2> trail}
  - {id: p-<lower>, pairs: variant/variant}
values:
  site: {categories: 6}
  count: {categories: 4}
  data: [0, 1]
  color: {saturation: [0.6, 1], brightness: [0.62, 1]}
  color2: {saturation: [0.6, 1], brightness: [0.62, 1]}
