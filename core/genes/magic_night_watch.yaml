key: magic_night_watch
name: Magic night watch
about: A matched pair watches a player through the night. Every wild horse carries one copy.
priority: 137
phase: magical
kind: behaviour
since: 0.2.0
alleles: Wst Wnr Wsi Wun Wbh n
founders: {variant/n: 20}
outcomes:
  - {id: watch-stare, name: Stares without moving, pairs: Wst/Wst}
  - {id: watch-approach, name: "Closes, then stares", pairs: Wnr/Wnr}
  - {id: watch-line_of_sight, name: Watches while it can see you, pairs: Wsi/Wsi}
  - {id: watch-unseen, name: Watches from where you cannot see it, pairs: Wun/Wun}
  - {id: watch-behind, name: Stands directly behind you, pairs: Wbh/Wbh}
  - {id: wild}
