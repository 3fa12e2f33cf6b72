key: brow_ridge_colour
name: Brow ridge colour
priority: 348
include: part_colour
part_of: brow_ridge
words: {prefix: brow-ridge, noun: brow ridge}
