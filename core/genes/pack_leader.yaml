key: pack_leader
name: Leader of the pack
about: A matched pair is followed by that animal.
priority: 181
phase: magical
kind: behaviour
since: 0.2.0
include: mobs
alleles: Aly Arma Axo Bat Bee Cml Cat Chk Cod Cow Dol Fox Frg Glsq Gt Ghst Lma Mshr Ntls Oce Pnd Prt
  Pig Plr Pff Rbt Slm Shp Snf Sqd Strd Tdp Tlma Trpf Trt Wtr Wlf Cha n
founders: {variant/n: 22/38, n/n: rest}
outcomes:
  - {id: pack-Cha, name: Leads an animal from another mod, pairs: Cha/Cha,
     note: Cha/Cha acts only if both copies hold one chaos seed. That is not simulated.}
  - {id: pack-<token>, name: Leads <label>s that are already nearby, pairs: variant/same}
  - {id: pack-carrier, name: Leader of the pack carrier, pairs: variant/n, shows: false}
  - {id: pack-mismatched, name: Mismatched pair, pairs: variant/variant, shows: false}
  - {id: wild}
values:
  chaos: seed
