key: ear_fin_colour
name: Ear fin colour
priority: 344
include: part_colour
part_of: ear_fins
words: {prefix: ear-fins, noun: ear fins}
