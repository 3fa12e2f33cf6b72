key: body_plate_colour
name: Body plate colour
priority: 246
include: part_colour
part_of: body_plates
words: {prefix: body-plates, noun: body plates}
