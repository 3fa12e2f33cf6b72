key: colour
name: Colour
about: >-
  One traditional name for each horse: white if its whole coat is covered, else grey, else its base
  colour as cream, pearl, champagne, dun and silver change it. Patterns are not colour.
words: "* in colour"
outcomes:
  - {id: white, covered: true}
  - {id: grey, when: grey shows, with_age: true}
# Every other horse starts with the name of its base, and each step may rename it.
steps:
  - - when: matp is single-cream
      names: {chestnut: palomino, bay: buckskin, black: smoky-black}
    - when: matp is double-dilute
      names: {chestnut: cremello, bay: perlino, black: smoky-cream}
    - {when: matp is classic-pearl, others: "*-pearl"}
    - {when: matp is sunshine, others: "*-sunshine"}
  - - when: champagne shows
      names: {chestnut: gold-champagne, bay: amber-champagne, black: classic-champagne}
      others: "*-champagne"
  - - when: dun is dun
      names: {chestnut: red-dun, black: grullo}
      others: "*-dun"
  - - {when: silver shows, unless: base is chestnut, others: "silver-*"}
