generations: 1
herd: {size: 4, pool: plain}
sweep: {herd.size: [2, 6], herd.mating: [pairs]}
