key: egg_layer
name: Egg layer
about: A matched pair, mare or stallion, drops that item now and then.
priority: 179
phase: magical
kind: behaviour
since: 0.2.0
alleles: Egg Fthr Wl Slm Ink Str Bne Lthr Endp n
labels: {Egg: egg, Fthr: feather, Wl: wool, Slm: slime ball, Ink: ink sac, Str: string, Bne: bone,
     Lthr: leather, Endp: ender pearl}
founders: {variant/n: 14/9, n/n: rest}
outcomes:
  - {id: lays-<token>, name: Lays <label>, pairs: variant/same}
  - {id: lays-carrier, name: Egg layer carrier, pairs: variant/n, shows: false}
  - {id: lays-mismatched, name: Mismatched pair, pairs: variant/variant, shows: false}
  - {id: wild}
values:
  interval: [4000, 14000]
