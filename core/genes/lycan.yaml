key: lycan
name: Lycanthropy
about: A matched pair turns into that animal for the night.
priority: 152
phase: magical
kind: behaviour
since: 0.2.0
include: mobs
alleles: Arma Cml Cat Chk Cow Fox Frg Gt Lma Mshr Oce Pnd Pig Plr Rbt Shp Snf Strd Tlma Trt Wtr Wlf
  Cha n
founders: {variant/same: 0.03, n/n: rest}
outcomes:
  - {id: lycan-chaos, name: Chaos shape, pairs: Cha/Cha,
     note: Cha/Cha acts only if both copies hold one chaos seed. That is not simulated.}
  - {id: lycan-<lower>, name: <label>, pairs: variant/same}
  - {id: lycan-carrier, name: Lycanthropy carrier, pairs: variant/n, shows: false}
  - {id: lycan-mismatched, name: "Two shapes, neither taken", pairs: variant/variant, shows: false}
  - {id: wild}
values:
  cloud: {saturation: [0.55, 1], brightness: [0.7, 1]}
  chaos: seed
