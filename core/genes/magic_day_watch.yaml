key: magic_day_watch
name: Magic day watch
about: A matched pair watches a player through the day.
priority: 148
phase: magical
kind: behaviour
since: 0.2.0
alleles: Wst Wnr Wsi Wun Wbh n
founders: {variant/n: 1.5, n/n: rest}
outcomes:
  - {id: day-watch-stare, name: Stares by day without moving, pairs: Wst/Wst}
  - {id: day-watch-approach, name: "Closes, then stares, by day", pairs: Wnr/Wnr}
  - {id: day-watch-line_of_sight, name: Watches by day while it can see you, pairs: Wsi/Wsi}
  - {id: day-watch-unseen, name: Watches by day from where you cannot see it, pairs: Wun/Wun}
  - {id: day-watch-behind, name: Stands directly behind you by day, pairs: Wbh/Wbh}
  - {id: wild}
