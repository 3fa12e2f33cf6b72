key: cheek_spike_colour
name: Cheek spike colour
priority: 346
include: part_colour
part_of: cheek_spikes
words: {prefix: cheek-spikes, noun: cheek spikes}
