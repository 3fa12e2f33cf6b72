# Does a breed built around Hued Pangare keep it, and how many of its hues?
name: Hued Pangare in a closed stud
seed: 1
generations: 50
replicates: 5000
herd:
  size: 40
  stallions: 8
  pool: breeds/fen_pony.json
bloodlines: true
traits:
  hued: hued_pangare shows
  extreme: hued_pangare is extreme
record: {replicates: 1000}
checks:
  # Without `expect`, theory supplies it.
  - name: the founders show it as the breed file says
    share: hued_pangare shows
    generation: 0
  - name: on average, Hpa neither spreads nor fades
    allele: hued_pangare:Hpa
    within: 15%
