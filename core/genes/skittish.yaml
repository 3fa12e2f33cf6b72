key: skittish
name: Skittishness
about: A matched pair runs from one kind of creature at one time of day.
priority: 147
phase: magical
kind: behaviour
since: 0.2.0
alleles: Fdc Fdh Fdp Fde Fda Fnc Fnh Fnp Fne Fna Fac Fah Fap Fae Faa n
groups:
  herds: Fdc Fnc Fac
  monsters: Fdh Fnh Fah
  riders: Fdp Fnp Fap
  horses: Fde Fne Fae
  everything: Fda Fna Faa
founders: {herds/same: 0.5, monsters/same: 0.6, riders/same: 0.3, horses/same: 0.25,
     everything/same: 0.15, herds/n: 2, monsters/n: 2.2, riders/n: 1.6, horses/n: 1.2,
     everything/n: 0.8, n/n: rest}
outcomes:
  - {id: flee-day-passive, name: Flees herds by day, pairs: Fdc/same}
  - {id: flee-day-hostile, name: Flees monsters by day, pairs: Fdh/same}
  - {id: flee-day-players, name: Flees riders by day, pairs: Fdp/same}
  - {id: flee-day-horses, name: Flees horses by day, pairs: Fde/same}
  - {id: flee-day-all, name: Flees everything by day, pairs: Fda/same}
  - {id: flee-night-passive, name: Flees herds after dark, pairs: Fnc/same}
  - {id: flee-night-hostile, name: Flees monsters after dark, pairs: Fnh/same}
  - {id: flee-night-players, name: Flees riders after dark, pairs: Fnp/same}
  - {id: flee-night-horses, name: Flees horses after dark, pairs: Fne/same}
  - {id: flee-night-all, name: Flees everything after dark, pairs: Fna/same}
  - {id: flee-always-passive, name: Flees herds always, pairs: Fac/same}
  - {id: flee-always-hostile, name: Flees monsters always, pairs: Fah/same}
  - {id: flee-always-players, name: Flees riders always, pairs: Fap/same}
  - {id: flee-always-horses, name: Flees horses always, pairs: Fae/same}
  - {id: flee-always-all, name: Flees everything always, pairs: Faa/same}
  - {id: wild}
