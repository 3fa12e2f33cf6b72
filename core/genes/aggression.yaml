key: aggression
name: Aggression
about: A matched pair attacks one kind of target at one time of day.
priority: 136
phase: magical
kind: behaviour
since: 0.2.0
alleles: Adc Adh Adp Ade Ada Anc Anh Anp Ane Ana Aac Aah Aap Aae Aaa n
groups:
  herds: Adc Anc Aac
  monsters: Adh Anh Aah
  riders: Adp Anp Aap
  horses: Ade Ane Aae
  everything: Ada Ana Aaa
founders: {herds/same: 0.2, monsters/same: 0.4, riders/same: 0.08, horses/same: 0.2,
     everything/same: 0.03, herds/n: 1.4, monsters/n: 1.6, riders/n: 0.8, horses/n: 1,
     everything/n: 0.4, n/n: rest}
outcomes:
  - {id: aggressive-day-passive, name: Hunts herds by day, pairs: Adc/same}
  - {id: aggressive-day-hostile, name: Hunts monsters by day, pairs: Adh/same}
  - {id: aggressive-day-players, name: Hunts riders by day, pairs: Adp/same}
  - {id: aggressive-day-horses, name: Hunts horses by day, pairs: Ade/same}
  - {id: aggressive-day-all, name: Hunts everything by day, pairs: Ada/same}
  - {id: aggressive-night-passive, name: Hunts herds after dark, pairs: Anc/same}
  - {id: aggressive-night-hostile, name: Hunts monsters after dark, pairs: Anh/same}
  - {id: aggressive-night-players, name: Hunts riders after dark, pairs: Anp/same}
  - {id: aggressive-night-horses, name: Hunts horses after dark, pairs: Ane/same}
  - {id: aggressive-night-all, name: Hunts everything after dark, pairs: Ana/same}
  - {id: aggressive-always-passive, name: Hunts herds always, pairs: Aac/same}
  - {id: aggressive-always-hostile, name: Hunts monsters always, pairs: Aah/same}
  - {id: aggressive-always-players, name: Hunts riders always, pairs: Aap/same}
  - {id: aggressive-always-horses, name: Hunts horses always, pairs: Aae/same}
  - {id: aggressive-always-all, name: Hunts everything always, pairs: Aaa/same}
  - {id: wild}
