# What becomes of this breed in a closed herd? Change what you like, and give this file to
# `herdsim run`. The manual's page on scenarios has every field.
name: {{name}}
seed: 1                 # the same seed breeds the same horses; without one, each run differs
generations: {{generations}}         # founders are generation 0
replicates: {{replicates}}        # the whole herd is bred this many times, to tell luck from rule
{{gene_files}}herd:
  size: {{size}}             # living horses in every generation
  # stallions: 10       # half, unless you say; with fewer, genes are lost faster
  # The breed file, relative to this one, or a breed of the game.
  pool: {{pool}}{{place}}
  # genes:              # tries other weights, and leaves the breed file alone
  #   silver: {Z/z: 1, z/z: 3}
  # keep: not grey shows    # sells every other foal
  # survival: {grey shows: 90%}   # only so many such foals live
record: {replicates: {{recorded}}}   # herds that are stored one by one; averages cover them all

# Kinds of horse to count in every generation, beside every allele, pair and colour.
traits:{{traits}}

# Claims for the run to test. These hold for the breed as it is now, so one may fail once you change
# the breed or select in the herd. `within: 10%` allows a tenth of the figure either way.
checks:{{checks}}
