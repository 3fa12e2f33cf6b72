#include "analysis/stats/shuffled_pairs.h"

#include <math.h>

#include "core/catalogue/gene.h"

struct hs_shuffled_pairs {
    GByteArray *copies; /* two for each horse */
    size_t num_pairs;
    uint32_t *horses; /* scratch, by pair */
    double *logs;     /* of 1, 2 and so on */
    double observed;
};

/* Given the allele counts, a table's chance goes with 2^heterozygotes over the product of its
 * counts' factorials. */
static double
log_weight(hs_shuffled_pairs_t *self)
{
    memset(self->horses, 0, self->num_pairs * sizeof *self->horses);
    const uint8_t *copy = self->copies->data;
    double sum = 0;
    for (const uint8_t *end = copy + self->copies->len; copy < end; copy += 2) {
        sum += G_LN2 * (copy[0] != copy[1]) - self->logs[self->horses[hs_pair(copy[0], copy[1])]++];
    }
    return sum;
}

hs_shuffled_pairs_t *
hs_shuffled_pairs_new(size_t num_alleles, const uint64_t *pairs)
{
    hs_shuffled_pairs_t *self = g_new(hs_shuffled_pairs_t, 1);
    self->copies = g_byte_array_new();
    self->num_pairs = num_alleles * (num_alleles + 1) / 2;
    for (size_t pair = 0; pair < self->num_pairs; pair++) {
        uint8_t horse[] = { hs_pair_allele((hs_pair_t) pair, 0),
                            hs_pair_allele((hs_pair_t) pair, 1) };
        for (uint64_t i = 0; i < pairs[pair]; i++) {
            g_byte_array_append(self->copies, horse, 2);
        }
    }
    self->horses = g_new(uint32_t, self->num_pairs);
    self->logs = g_new(double, self->copies->len / 2);
    for (size_t i = 0; i < self->copies->len / 2; i++) {
        self->logs[i] = log((double) i + 1);
    }
    self->observed = log_weight(self);
    return self;
}

void
hs_shuffled_pairs_free(hs_shuffled_pairs_t *self)
{
    g_byte_array_unref(self->copies);
    g_free(self->horses);
    g_free(self->logs);
    g_free(self);
}

double
hs_shuffled_pairs_draw(hs_shuffled_pairs_t *self, hs_random_t *random)
{
    /* The last copy that is still single takes any other as its partner. */
    uint8_t *copies = self->copies->data;
    for (size_t single = self->copies->len; single > 2; single -= 2) {
        uint8_t *partner = &copies[hs_random_below(random, single - 1)], moved = copies[single - 2];
        copies[single - 2] = *partner;
        *partner = moved;
    }
    return log_weight(self) - self->observed;
}
