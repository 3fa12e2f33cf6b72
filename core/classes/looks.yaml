# What horse people call a look, beyond the names that colour.yaml and the genes give.

# Another way to say a look. A word with several readings is refused with the choices, and one with
# none says nothing that the genes decide.
synonyms:
  sorrel: chestnut
  liver chestnut: chestnut
  dark chestnut: chestnut
  red chestnut: chestnut
  brown: seal brown
  seal: seal brown
  seal bay: seal brown
  red bay: blood bay
  dark bay: [liver bay, seal brown]
  mahogany bay: [liver bay, seal brown]
  smokey: smoky
  grulla: grullo
  blue dun: grullo
  mouse dun: grullo
  zebra dun: bay dun
  classic dun: bay dun
  dunskin: buckskin dun
  dunalino: palomino dun
  silver dapple: silver
  sable champagne: amber champagne, seal brown
  dapple grey: grey
  dappled grey: grey
  flea-bitten grey: grey
  fleabitten grey: grey
  iron grey: grey
  steel grey: grey
  rose grey: grey
  blue roan: black, roan
  strawberry roan: chestnut, roan
  red roan: [bay roan, chestnut roan]
  piebald: black, pinto
  paint: pinto
  frame: frame overo
  tovero: tobiano, overo
  splash: splash white
  splashed white: splash white
  mealy: pangare
  dorsal stripe: primitive markings
  star: face or leg white
  snip: face or leg white
  blaze: face or leg white
  sock: face or leg white
  socks: face or leg white
  stocking: face or leg white
  stockings: face or leg white
  unicorn: unicorn horn
  horn: horned
  horns: horned
  blue eyes: []
  no markings: []
  solid: []
  horse: []
  and: []
  with: []
  a: []
  born: []
  base: []

# Words that make up a colour, in any order, and the colours that they may be.
colours:
  dun: [bay dun, red dun, grullo]
  champagne: [gold champagne, amber champagne, classic champagne]
  silver: [silver bay, silver black]
  pearl: [chestnut pearl, bay pearl, black pearl]
  sunshine: [chestnut sunshine, bay sunshine, black sunshine]
  red: [chestnut]
  chestnut dun: [red dun]
  black dun: [grullo]
  silver black dun: [silver grullo]
  chestnut champagne: [gold champagne]
  bay champagne: [amber champagne]
  black champagne: [classic champagne]

# A general word covers each marking or part that only horses of its selector show.
general:
  flaxen: flaxen shows
  sooty: sooty shows
  pangare: pangare shows
  hued pangare: hued_pangare shows
  rabicano: rabicano shows
  splash white: mitf shows or pax3 shows
  appaloosa: leopard shows
  blanket: leopard is blanket or leopard is snowcap
  overo: >-
    ednrb is frame-overo or mitf shows or pax3 shows or kit is sabino or kit is broad-white
    or kit is speckled-white or kit is extensive-white or kit is near-white
  pinto: >-
    tobiano shows or ednrb is frame-overo or mitf shows or pax3 shows or kit is sabino
    or kit is broad-white or kit is speckled-white or kit is extensive-white or kit is near-white
  face or leg white: markings shows or kit is minimal-white or kit is modest-white
  horned: horned
