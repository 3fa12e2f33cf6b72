key: leopard
name: Leopard complex (appaloosa)
symbols: TRPM1
about: LP switches the pattern on, and patn1 and patn2 decide which it is.
labs:
  names: [Leopard Complex, Appaloosa, LP]
priority: 73
phase: natural
kind: coat
splice_theme: white
alleles: LP lp
hardy_weinberg: {LP: 1/40, lp: rest}
white: true
outcomes:
  - {id: wild, pairs: lp/lp}
  - {id: mottled, name: Mottled (LP characteristics), pairs: LP/lp,
     when: patn1 is n/n and patn2 is n/n, called: mottled, white: false}
  - {id: varnish-roan, name: Varnish roan, pairs: LP/LP, when: patn1 is n/n and patn2 is n/n,
     white: false}
  - {id: leopard, name: Leopard, pairs: LP/lp, when: patn1 has PATN1 and patn2 is n/n}
  - {id: fewspot, name: Fewspot leopard, pairs: LP/LP, when: patn1 has PATN1 and patn2 is n/n}
  - {id: blanket, name: Spotted blanket, pairs: LP/lp, when: patn1 is n/n and patn2 has PATN2}
  - {id: snowcap, name: Snowcap blanket, pairs: LP/LP, when: patn1 is n/n and patn2 has PATN2}
  - {id: semi-leopard, name: Semi-leopard, pairs: LP/_, when: patn1 has PATN1 and patn2 has PATN2}
effects:
  - {pairs: LP/LP, condition: csnb}
values:
  seed: seed
  spot_size: [0.85, 1.15]
  spot_density: [0.90, 1.10]
  blanket_cover: [-0.06, 0.06]
  varnish_density: [0.85, 1.15]
  varnish_asymmetry: [-0.25, 0.25]
  varnish_mark: [0.55, 0.95]
