key: weather_speed
name: Weather sensitive (speed)
priority: 175
include: weather
words: {prefix: wspeed}
