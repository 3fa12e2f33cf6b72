# Can a line that has been chestnut for generations throw a seal brown when it is outcrossed?
# The chestnuts hide A and the blacks hide a dark shade. Their foals show both.
name: A chestnut line throws a seal brown
seed: 1
generations: 12
replicates: 2000
herds:
  chestnut: {size: 40, pool: breeds/ember_cob.json}
  black: {size: 40, pool: breeds/moor_black.json}
  cross: {size: 40, sires_from: black, dams_from: chestnut}
traits:
  seal-brown: agouti is seal-brown
record: {replicates: 200}
checks:
  - name: the chestnut line itself never throws one
    herd: chestnut
    share: agouti is seal-brown
    expect: 0
  # Half of the foals get A from their dam, and 0.7 x 0.8 of those get ShD from both parents.
  - name: 28% of the outcrossed foals are seal brown
    herd: cross
    share: agouti is seal-brown
    expect: 28%
    within: 15%
