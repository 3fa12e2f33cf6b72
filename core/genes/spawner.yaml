key: spawner
name: Spawner
about: A matched pair makes two of that creature whenever it is fed by hand.
priority: 182
phase: magical
kind: behaviour
since: 0.2.0
include: mobs
alleles: Aly Arma Axo Bat Bee Cml Cat Chk Cod Cow Dol Fox Frg Glsq Gt Ghst Lma Mshr Ntls Oce Pnd Prt
  Pig Plr Pff Rbt Slm Shp Snf Sqd Strd Tdp Tlma Trpf Trt Wtr Wlf Blz Bog Brz Cvsp Crp Drw End Endm
  Evk Ghs Gua Hgl Hsk Mag Phn Pig2 Plg Rav Shk Slv Skl Slme Spd Stry Vex Vin Wtch Wth Zmb Zvil Cha n
founders: {variant/n: 20/68, n/n: rest}
outcomes:
  - {id: spawner-Cha, name: Spawns a creature from another mod, pairs: Cha/Cha,
     note: Cha/Cha acts only if both copies hold one chaos seed. That is not simulated.}
  - {id: spawner-<token>, name: Spawns <label>s, pairs: variant/same}
  - {id: spawner-carrier, name: Spawner carrier, pairs: variant/n, shows: false}
  - {id: spawner-mismatched, name: Mismatched pair, pairs: variant/variant, shows: false}
  - {id: wild}
values:
  variant: [0, 0.999]
  chaos: seed
