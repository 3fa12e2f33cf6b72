key: molten_hooves
name: Molten hooves
about: The horse leaves hoofprints that fade. White needs one copy, and the others a matched pair.
priority: 154
phase: magical
kind: trail
since: 0.2.0
alleles: MltW MltB MltC MltM n MltH
default: n
founders: {MltW/MltW: 0.2, MltW/n: 2, MltB/MltB: 0.3, MltC/MltC: 0.5, MltM/MltM: 0.2,
     MltH/MltH: 0.1, n/n: rest}
outcomes:
  - {id: white, name: "Molten hooves: white", pairs: MltW/_, called: white hoofprints}
  - {id: black, name: "Molten hooves: black", pairs: MltB/MltB, called: black hoofprints}
  - {id: colour, name: "Molten hooves: colour", pairs: MltC/MltC, called: coloured hoofprints}
  - {id: multicolour, name: "Molten hooves: multicolour", pairs: MltM/MltM,
     called: multicoloured hoofprints}
  - {id: horn-tip, name: "Molten hooves: horn tip", pairs: MltH/MltH,
     called: horn-coloured hoofprints}
  - {id: carrier, name: Carries molten hooves, pairs: variant/_, shows: false}
  - {id: wild}
values:
  color: {saturation: [0.6, 1], brightness: [0.62, 1]}
  color2: {saturation: [0.6, 1], brightness: [0.62, 1]}
