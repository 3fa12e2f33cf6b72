generations: 3
herd: {size: 6, pool: plain, genes: {agouti: A/a}}
traits: {t: agouti has A}
checks:
  - {share: agouti has A, among: mare, generation: 0, expect: 75%, within: 5%}
  - {allele: "agouti:A"}
  - {lost: "agouti:a", expect: 0, at_most: 1%}
  - {heterozygosity: agouti}
goal: {share: agouti is a/a, reach: 90%}
