key: weather_jump
name: Weather sensitive (jump)
priority: 176
include: weather
words: {prefix: wjump}
