key: mane_color
name: Mane colour
about: Dyes an adult's mane, all over or in bands, in a colour that each copy carries.
priority: 112
include: hair_colour
words: {noun: mane}
alleles: Mnsld Mnstrp n
groups: {solid: Mnsld, striped: Mnstrp}
