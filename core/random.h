/* Counter-based random numbers: a stream is named by its seed and place, not by who draws it. */
#pragma once

#include <herdsim/horse.h>
#include <stdint.h>

struct hs_random {
    uint64_t key[4];
    uint64_t counter;
    uint64_t words[4];
    unsigned left;
};

/* Streams that differ in any argument are independent. */
hs_random_t hs_random_keyed(uint64_t seed, uint64_t a, uint64_t b, uint64_t c);
uint64_t hs_random_word(hs_random_t *self);
/* On [0, 1). */
double hs_random_uniform(hs_random_t *self);
/* From 0 to count - 1. */
uint64_t hs_random_below(hs_random_t *self, uint64_t count);
/* Mean 0, standard deviation 1. */
double hs_random_normal(hs_random_t *self);
/* A fresh seed from the system. */
uint64_t hs_random_seed(void);
