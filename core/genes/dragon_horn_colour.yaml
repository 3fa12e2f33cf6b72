key: dragon_horn_colour
name: Dragon horn colour
priority: 240
include: part_colour
part_of: dragon_horns
words: {prefix: dragon-horns, noun: dragon horns}
