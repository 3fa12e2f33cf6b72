generations: 1
herd:
  founders:
    Rook: stallion EE aa
    Dawn: mare ee AA nCr
