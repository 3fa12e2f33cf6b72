key: back_crystal_colour
name: Crystal growth colour
priority: 337
include: part_colour
part_of: back_crystals
words: {prefix: back-crystals, noun: crystals}
