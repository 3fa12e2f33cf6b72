# How long does it take to get from two caught horses to a line of nothing but Extreme Hued Pangare?
name: From two caught horses to a true-breeding Extreme Hued Pangare line
seed: 1
generations: 20
replicates: 2000
herd:
  founders: 2
  pool: wild
  catch: hued_pangare shows
  size: 6
  stallions: 2
  keep: hued_pangare shows
  prefer: {hued_pangare is extreme: 10}
bloodlines: true
traits:
  extreme: hued_pangare is extreme
record: {replicates: 200}
goal: hued_pangare is Hpa/Hpa
