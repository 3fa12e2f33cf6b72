key: tusk_colour
name: Tusk colour
priority: 335
include: part_colour
part_of: tusks
words: {prefix: tusks, noun: tusks}
