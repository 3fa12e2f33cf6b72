# The horses that pictures are painted from. Each is a map of genes to the pairs to try.

# A chart paints a colour on the first combination that has it, so each gene's plainest pair is first.
colours:
  agouti: [A/A, a/a]
  extension: [E/e, e/e]
  matp: [N/N, Cr/N, Cr/Cr, prl/prl, sun/sun]
  champagne: [c/c, Ch/c]
  dun: [d2/d2, D/d2]
  silver: [z/z, Z/z]
  grey: [N/N, G3/N]
  kit: [N/N, W4/N]

# A gene's icon is painted on the first of these on which it shows.
backdrops:
  bay: {agouti: [A/a]}
  tobiano: {agouti: [A/a], tobiano: [To/to]}
  chestnut: {extension: [e/e]}
  leopard: {agouti: [A/a], leopard: [LP/lp]}

# validate says on which of these a gene file can be seen.
coats:
  bay: {extension: [E/e], agouti: [A/a]}
  black: {extension: [E/e], agouti: [a/a]}
  chestnut: {extension: [e/e]}
  palomino: {extension: [e/e], matp: [Cr/N]}
  cremello: {extension: [e/e], matp: [Cr/Cr]}
  grey: {extension: [E/e], agouti: [A/a], grey: [G3/N]}
  white: {extension: [E/e], agouti: [A/a], kit: [W4/N]}
  bay tobiano: {extension: [E/e], agouti: [A/a], tobiano: [To/to]}
