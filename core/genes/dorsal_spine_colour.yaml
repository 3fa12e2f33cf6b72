key: dorsal_spine_colour
name: Dorsal spine colour
priority: 242
include: part_colour
part_of: dorsal_spines
words: {prefix: dorsal-spines, noun: dorsal spines}
