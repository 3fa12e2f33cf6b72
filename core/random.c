#include "core/random.h"

#include <Random123/threefry.h>
#include <glib.h>
#include <gsl/gsl_cdf.h>

hs_random_t
hs_random_keyed(uint64_t seed, uint64_t a, uint64_t b, uint64_t c)
{
    return (hs_random_t){ .key = { seed, a, b, c } };
}

uint64_t
hs_random_word(hs_random_t *self)
{
    if (self->left == 0) {
        threefry4x64_key_t key;
        memcpy(key.v, self->key, sizeof(key.v));
        threefry4x64_ctr_t block = threefry4x64((threefry4x64_ctr_t){ { self->counter++ } }, key);
        memcpy(self->words, block.v, sizeof(self->words));
        self->left = G_N_ELEMENTS(self->words);
    }
    return self->words[G_N_ELEMENTS(self->words) - self->left--];
}

double
hs_random_uniform(hs_random_t *self)
{
    return (double) (hs_random_word(self) >> 11) * 0x1p-53;
}

/* The upper 64 bits of a product of 128. */
static uint64_t
high_product(uint64_t a, uint64_t b)
{
    uint64_t middle = (a >> 32) * (uint32_t) b + ((a & UINT32_MAX) * (uint32_t) b >> 32);
    uint64_t other = (uint32_t) a * (b >> 32) + (uint32_t) middle;
    return (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
}

/* Lemire's method: the few words that would favour some results are drawn again. */
uint64_t
hs_random_below(hs_random_t *self, uint64_t count)
{
    uint64_t word = hs_random_word(self);
    while (word * count < count && word * count < -count % count) {
        word = hs_random_word(self);
    }
    return high_product(word, count);
}

double
hs_random_normal(hs_random_t *self)
{
    return gsl_cdf_ugaussian_Pinv(((double) (hs_random_word(self) >> 12) + 0.5) * 0x1p-52);
}

uint64_t
hs_random_seed(void)
{
    g_autoptr(GRand) source = g_rand_new();
    uint64_t high = g_rand_int(source);
    return high << 32 | g_rand_int(source);
}
