key: base
name: Base colour
about: The pigment under every dilution and pattern, from extension and agouti alone. Bay covers all four shades.
words: "*-based"
outcomes:
  - {id: chestnut, when: extension is e/e}
  - {id: bay, when: agouti has A}
  - {id: black}
