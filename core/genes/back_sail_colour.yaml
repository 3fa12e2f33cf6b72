key: back_sail_colour
name: Back sail colour
priority: 244
include: part_colour
part_of: back_sail
words: {prefix: back-sail, noun: sail}
