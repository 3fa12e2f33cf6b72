key: horn_colour
name: Horn colour
priority: 227
include: part_colour
part_of: unicorn_horn
words: {prefix: horn, noun: horn}
