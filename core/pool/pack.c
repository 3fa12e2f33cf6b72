#include "core/pool/pack.h"

#include <math.h>

static const double FOAL_CHANCE = 0.05;

/* The band's stallions, if `drawn` came up in their range. */
static unsigned
band_stallions(const hs_band_sizes_t *band, unsigned adults, double drawn)
{
    double stallions = fmax(fmin(drawn, adults), adults - band->mares.high);
    return (unsigned) fmin(stallions, fmax(adults - band->mares.low, band->stallions.low));
}

static double
num_choices(hs_range_t range)
{
    return range.high - range.low + 1;
}

/* Adds the chance of each number of stallions among the adults, times `weight`. */
static void
add_band(const hs_band_sizes_t *band, unsigned adults, double weight, double *chances)
{
    hs_range_t range = band->stallions;
    for (unsigned drawn = 0; drawn <= adults; drawn++) {
        /* The last stands for all greater draws too. */
        double ways = drawn < adults ? drawn >= range.low && drawn <= range.high
                                     : fmax(range.high - fmax(range.low, adults) + 1, 0);
        chances[band_stallions(band, adults, drawn)] += weight * (ways / num_choices(range));
    }
}

static void
adult_stallions(const hs_spawn_t *self, unsigned adults, double chances[HS_LARGEST_PACK + 1])
{
    const hs_herd_rules_t *rules = &self->pool->herd;
    if (self->most == 1 && adults == 1) {
        chances[0] = chances[1] = 0.5;
    } else {
        add_band(&rules->bachelor, adults, rules->bachelor_chance, chances);
        add_band(&rules->traditional, adults, 1 - rules->bachelor_chance, chances);
    }
}

static double
binomial(unsigned k, unsigned n, double p)
{
    double chance = pow(p, k) * pow(1 - p, n - k);
    for (unsigned i = 0; i < k; i++) {
        chance *= (double) (n - i) / (i + 1);
    }
    return chance;
}

hs_pack_sexes_t
hs_spawn_sexes(const hs_spawn_t *self)
{
    hs_pack_sexes_t sexes = { 0 };
    for (unsigned size = self->fewest; size <= self->most; size++) {
        for (unsigned foals = 0; foals <= size; foals++) {
            double grown[HS_LARGEST_PACK + 1] = { 0 };
            adult_stallions(self, size - foals, grown);
            double chance = binomial(foals, size, FOAL_CHANCE) / (self->most - self->fewest + 1);
            for (unsigned colts = 0; colts <= foals; colts++) {
                double both = chance * binomial(colts, foals, 0.5);
                for (unsigned s = 0; s <= size - foals; s++) {
                    sexes.of[size - s - colts][s + colts] += both * grown[s];
                }
            }
        }
    }
    return sexes;
}

hs_pack_t
hs_spawn_draw(const hs_spawn_t *self, hs_random_t *random)
{
    hs_pack_t pack = { .spawn = self };
    pack.size = self->fewest + (unsigned) hs_random_below(random, self->most - self->fewest + 1);
    for (unsigned i = 0; i < pack.size; i++) {
        pack.adults += hs_random_uniform(random) >= FOAL_CHANCE;
    }
    double chances[HS_LARGEST_PACK + 1] = { 0 }, left = hs_random_uniform(random);
    adult_stallions(self, pack.adults, chances);
    unsigned stallions = 0;
    for (unsigned s = 0; s <= pack.adults && left >= 0; s++) {
        stallions = chances[s] > 0 ? s : stallions;
        left -= chances[s];
    }
    for (unsigned i = 0; i < pack.size; i++) {
        pack.stallion[i] = i < pack.adults ? i < stallions : hs_random_below(random, 2) == 1;
    }
    if (self->magic != NULL && hs_random_uniform(random) < self->magic->counts[1]) {
        size_t locus = (size_t) hs_random_below(random, self->magic->num_loci);
        const GArray *rows = hs_table_rows(self->magic->tables[locus], 0);
        pack.magic_gene = self->magic->genes[locus];
        pack.magic_pair =
            g_array_index(rows, hs_pair_share_t, hs_random_below(random, rows->len)).pair;
    }
    return pack;
}
