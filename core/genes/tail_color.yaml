key: tail_color
name: Tail colour
about: Dyes the tail, all over or in bands, in a colour that each copy carries.
priority: 114
include: hair_colour
words: {noun: tail}
alleles: Tlsld Tlstrp n
groups: {solid: Tlsld, striped: Tlstrp}
