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
  white star: face or leg white
  white snip: face or leg white
  white blaze: face or leg white
  white sock: face or leg white
  white socks: face or leg white
  white stocking: face or leg white
  white stockings: face or leg white
  white face: face or leg white
  white legs: face or leg white
  white feet: face or leg white
  # As in "black and white tobiano".
  white tobiano: tobiano
  white overo: overo
  white frame overo: frame overo
  white tovero: tovero
  white sabino: sabino
  white pinto: pinto
  white paint: paint
  white appaloosa: appaloosa
  classic pearl: pearl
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
  one: []
  two: []
  three: []
  four: []
  born: []
  base: []

# Words that make up a colour, in any order, and the colours that they may be. An entry with one
# colour also stands for it among other words, and the earlier entry is tried first.
colours:
  dun: [bay dun, red dun, grullo]
  champagne: [gold champagne, amber champagne, classic champagne]
  silver: [silver bay, silver black]
  pearl: [chestnut pearl, bay pearl, black pearl]
  sunshine: [chestnut sunshine, bay sunshine, black sunshine]
  single cream: [palomino, buckskin, smoky black]
  double dilute: [cremello, perlino, smoky cream]
  red: [chestnut]
  chestnut single cream: [palomino]
  bay single cream: [buckskin]
  black single cream: [smoky black]
  chestnut double dilute: [cremello]
  bay double dilute: [perlino]
  black double dilute: [smoky cream]
  chestnut champagne: [gold champagne]
  bay champagne: [amber champagne]
  black champagne: [classic champagne]
  chestnut dun: [red dun]
  black dun: [grullo]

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
  primitive markings: dun shows
  # Minimal splash is a blaze and socks, with no patches.
  overo: >-
    ednrb is frame-overo or (mitf shows and not mitf is splash-minimal) or pax3 shows
    or kit is sabino or kit is broad-white or kit is speckled-white or kit is extensive-white
    or kit is near-white
  pinto: >-
    tobiano shows or ednrb is frame-overo or (mitf shows and not mitf is splash-minimal)
    or pax3 shows or kit is sabino or kit is broad-white or kit is speckled-white
    or kit is extensive-white or kit is near-white
  face or leg white: >-
    markings shows or kit is minimal-white or kit is modest-white or mitf is splash-minimal
  horned: horned
