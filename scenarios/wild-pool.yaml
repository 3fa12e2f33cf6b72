# Do wild horses turn up as the game's wiki says?
# Fifty million founders and as many foals are enough to settle even a rate of 1 in 16,667.
name: The wild pool against the wiki
seed: 1
generations: 1
replicates: 500
herd:
  size: 100000
  pool: wild
record: {replicates: 20}
traits:
  hued-pangare: hued_pangare shows
  silent-A: base is chestnut and agouti has A
checks:
  - name: 1 founder in 833 shows Hued Pangare
    share: hued_pangare shows
    generation: 0
    expect: 1 in 833
    within: 4%
  - name: 1 founder in 877 shows the classic form
    share: hued_pangare is classic
    generation: 0
    expect: 1 in 877
    within: 4%
  - name: 1 founder in 16,667 shows the extreme form
    share: hued_pangare is extreme
    generation: 0
    expect: 1 in 16,667
    within: 15%
  # The wild table has far more Hpa/Hpa than random mating gives. In the foals those copies spread out.
  - name: 1 foal in 794 shows Hued Pangare
    share: hued_pangare shows
    generation: 1
    expect: 1 in 794
    within: 4%
  - name: half of all agouti copies are A
    allele: agouti:A
    generation: 0
    expect: 50%
    within: 2%
  - name: three chestnuts in four carry A
    share: agouti has A
    among: base is chestnut
    generation: 0
    expect: 75%
    within: 2%
  - name: no chestnut shows bay
    share: agouti shows
    among: base is chestnut
    generation: 0
    expect: 0
  - name: 15.0% of bays are blood bays
    share: agouti is blood-bay
    among: base is bay
    generation: 0
    expect: 15.0%
    within: 2%
  - name: 60.9% of bays are the middle shade
    share: agouti is bay
    among: base is bay
    generation: 0
    expect: 60.9%
    within: 2%
  - name: 18.7% of bays are liver bays
    share: agouti is liver-bay
    among: base is bay
    generation: 0
    expect: 18.7%
    within: 2%
  - name: 5.4% of bays are seal browns
    share: agouti is seal-brown
    among: base is bay
    generation: 0
    expect: 5.4%
    within: 2%
