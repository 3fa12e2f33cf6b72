key: potion_milk
name: Potion milk
about: A mare fills a bottle with a potion. A stallion has the same outcome, and gives none.
priority: 178
phase: magical
kind: behaviour
since: 0.2.0
alleles: Spd Str Rgn Fir Nvs Wtr Jmp Inv Res Hst Wkn Drk n
labels: {Spd: Swiftness, Str: Strength, Rgn: Regeneration, Fir: Fire Resistance, Nvs: Night Vision,
     Wtr: Water Breathing, Jmp: Leaping, Inv: Invisibility, Res: Resistance, Hst: Haste,
     Wkn: Weakness, Drk: Darkness}
founders: {variant/n: 10/12, n/n: rest}
outcomes:
  - {id: brew-<token>, name: <label> milk, pairs: variant/n}
  - {id: brew2-<token>, name: Strong <label> milk, pairs: variant/same}
  - {id: brew-mixed, name: Mixed brew, pairs: variant/variant}
  - {id: wild}
