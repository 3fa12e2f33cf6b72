key: food_preference
name: Food preference
about: The horse takes its favourite food whatever its diet. Of two variants, the earlier wins.
priority: 177
phase: magical
kind: behaviour
since: 0.2.0
alleles: App Car Sug Mel Bre Cke Bee Ptt Cod Bef Chr Coc n
labels: {App: apples, Car: carrots, Sug: sugar, Mel: melon, Bre: bread, Cke: cake, Bee: beetroot,
     Ptt: baked potatoes, Cod: cooked cod, Bef: steak, Chr: sweet berries, Coc: cocoa beans}
founders: {variant/n: 1.5, n/n: rest}
outcomes:
  - {id: loves-<token>, name: Loves <label>, pairs: variant/_}
  - {id: wild}
