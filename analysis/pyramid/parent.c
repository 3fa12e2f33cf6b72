#include "analysis/pyramid/parent.h"

#include "core/ranking.h"

#include <math.h>
#include <string.h>

/* In ranking breeders, a missing allele counts as passed on this often. */
static const double AS_IF_PASSED = 0.15;

/* Fills chances[pair of the plan's classes], and returns those that the breeder may have. */
static hs_pair_set_t
breeder_pairs(const hs_plan_locus_t *locus, size_t breeder, double *chances)
{
    const hs_lumped_locus_t *lumped = &locus->supply->lumped;
    hs_pair_set_t set = 0;
    memset(chances, 0, HS_MOST_PLAN_PAIRS * sizeof(*chances));
    for (size_t i = 0; i < hs_lumped_num_pairs(lumped); i++) {
        double chance = hs_supply_chances(locus->supply, breeder)[i];
        if (chance > 0) {
            hs_pair_t example = hs_lumped_example(lumped, (hs_pair_t) i);
            hs_pair_t pair = hs_pair(locus->class_of[hs_pair_allele(example, 0)],
                                     locus->class_of[hs_pair_allele(example, 1)]);
            chances[pair] += chance;
            set |= (hs_pair_set_t) 1 << pair;
        }
    }
    return set;
}

GArray *
hs_rank_breeders(const hs_makeups_t *makeups)
{
    typedef struct {
        hs_plan_horse_t horse;
        double promise;
    } entry_t;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(entry_t));
    for (size_t b = 0; b < makeups->supply->breeders->len; b++) {
        entry_t entry = { { 0, (int32_t) b, true }, 1 };
        for (size_t at = 0; at < makeups->num_loci; at++) {
            const hs_plan_locus_t *locus = &makeups->loci[at];
            double chances[HS_MOST_PLAN_PAIRS];
            hs_pair_set_t set = breeder_pairs(locus, b, chances);
            entry.horse.makeup =
                hs_makeup_with(locus, entry.horse.makeup, hs_common_pair(locus, set));
            entry.horse.certain &= (set & (set - 1)) == 0;
        }
        hs_gamete_chances_t gametes;
        hs_gamete_chances_init(&gametes, makeups, &entry.horse,
                               (hs_feed_t){ HS_UNFED, HS_PASS_EITHER });
        for (size_t i = 2; i < 2 * makeups->num_loci; i++) {
            const hs_plan_locus_t *locus = &makeups->loci[i / 2];
            double passed = AS_IF_PASSED;
            for (size_t k = 0; k < locus->num_classes; k++) {
                passed += locus->serves[k][locus->aim[i % 2]] * gametes.of[i / 2][k].mean;
            }
            entry.promise *= passed;
        }
        g_array_append_val(entries, entry);
    }
    hs_sort_largest_first(entries, entry_t, promise);
    GArray *ranked = g_array_new(false, false, sizeof(hs_plan_horse_t));
    HS_FOR_EACH (entry_t, entry, entries) {
        g_array_append_val(ranked, entry->horse);
    }
    return ranked;
}

uint32_t
hs_aim_carried(const hs_makeups_t *makeups, hs_makeup_t makeup, int slot)
{
    uint32_t carried = 0;
    for (size_t at = 1; at < makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        for (int own = 0; own < 2; own++) {
            size_t k = hs_pair_allele(hs_makeup_pair(locus, makeup), own);
            carried |= (uint32_t) locus->serves[k][locus->aim[slot]] << at;
        }
    }
    return carried;
}

static bool
hide_alike(const hs_makeups_t *makeups, const hs_plan_horse_t *one, const hs_plan_horse_t *other)
{
    for (size_t at = 0; at < makeups->num_loci; at++) {
        double a[HS_MOST_PLAN_PAIRS], b[HS_MOST_PLAN_PAIRS];
        breeder_pairs(&makeups->loci[at], (size_t) one->breeder, a);
        breeder_pairs(&makeups->loci[at], (size_t) other->breeder, b);
        for (size_t pair = 0; pair < makeups->loci[at].num_pairs; pair++) {
            if (fabs(a[pair] - b[pair]) > 1e-9) {
                return false;
            }
        }
    }
    return true;
}

GArray *
hs_choose_founders(const hs_makeups_t *makeups, const GArray *ranked, size_t most, bool *complete)
{
    GArray *chosen = g_array_new(false, false, sizeof(hs_plan_horse_t));
    size_t of_sex[2] = { 0 };
    uint64_t supplied = 0;
    *complete = true;
    HS_FOR_EACH (hs_plan_horse_t, horse, ranked) {
        bool needless = false;
        HS_FOR_EACH (hs_plan_horse_t, other, chosen) {
            needless |= hs_makeup_serves(makeups, other->makeup, horse->makeup) &&
                        (horse->certain || hide_alike(makeups, horse, other));
        }
        uint64_t carried = hs_aim_carried(makeups, horse->makeup, 0) |
                           (uint64_t) hs_aim_carried(makeups, horse->makeup, 1) << 32;
        size_t *count = &of_sex[hs_makeup_is_stallion(makeups, horse->makeup)];
        if (!needless && (*count < most || (carried & ~supplied) != 0)) {
            g_array_append_val(chosen, *horse);
            supplied |= carried;
            ++*count;
        } else if (!needless) {
            *complete = false;
        }
    }
    return chosen;
}

/* A stabilizer goes by the alleles' order, which classes of several alleles have lost. */
static bool
bias_is_plain(const hs_makeups_t *makeups)
{
    bool plain = true;
    for (size_t at = 0; at < makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        bool fed = hs_supply_feeds(makeups->supply, locus->gene);
        for (int slot = 0; slot < 2; slot++) {
            hs_allele_t aim = locus->supply->aim[slot];
            plain &= fed ? hs_carrot_pair(locus->gene, aim) == hs_pair(aim, aim)
                         : locus->gene->num_alleles == 2;
        }
    }
    return plain;
}

GArray *
hs_feeds_new(const hs_makeups_t *makeups, bool stallion)
{
    const hs_pyramid_problem_t *problem = makeups->supply->problem;
    bool aims_differ = false;
    for (size_t at = 0; at < makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        aims_differ |= locus->gene->has_carrot && locus->aim[0] != locus->aim[1];
    }
    int num_aims = problem->carrots && problem->true_breeding && aims_differ ? 2 : 1;
    int last_bias = problem->carrots && !problem->only_known_gene && bias_is_plain(makeups)
                        ? HS_PASS_LATER
                        : HS_PASS_EITHER;
    GArray *feeds = g_array_new(false, false, sizeof(hs_feed_t));
    for (int bias = HS_PASS_EITHER; bias <= last_bias; bias++) {
        for (int i = 0; i < num_aims; i++) {
            hs_feed_t feed = { problem->carrots ? (stallion + i) % 2 : HS_UNFED,
                               (hs_transmission_bias_t) bias };
            g_array_append_val(feeds, feed);
        }
    }
    return feeds;
}

bool
hs_feed_carrot(const hs_makeups_t *makeups, const hs_plan_locus_t *locus,
               const hs_plan_horse_t *horse, hs_feed_t feed, hs_pair_t *pair)
{
    if (feed.aim == HS_UNFED || !hs_supply_feeds(makeups->supply, locus->gene)) {
        return false;
    }
    *pair = hs_carrot_pair(locus->gene, locus->supply->aim[feed.aim]);
    bool useful = false;
    for (int slot = 0; slot < 2; slot++) {
        size_t own = hs_pair_allele(hs_makeup_pair(locus, horse->makeup), slot);
        useful |= own != locus->placeholder && !locus->serves[own][locus->aim[feed.aim]];
    }
    return useful;
}

/* Adds what a parent with that pair of classes passes on. At an X-linked gene, that is to a filly.
 */
static void
pass_on(const hs_plan_locus_t *locus, hs_pair_t pair, hs_transmission_bias_t bias,
        hs_two_chances_t weight, hs_two_chances_t *passed)
{
    size_t classes[2] = { hs_pair_allele(pair, 0), hs_pair_allele(pair, 1) };
    bool is_sex = locus->gene->kind == HS_KIND_SEX;
    if (!is_sex && (classes[0] == locus->placeholder || classes[1] == locus->placeholder)) {
        classes[0] = classes[1] = classes[classes[0] == locus->placeholder];
    } else if (bias != HS_PASS_EITHER && locus->gene->num_alleles == 2) {
        size_t favoured = locus->class_of[bias == HS_PASS_LATER];
        classes[0] = classes[1] = classes[0] == favoured ? favoured : classes[1];
    }
    for (int slot = 0; slot < 2; slot++) {
        hs_add_chances(&passed[classes[slot]],
                       hs_both_happen(weight, (hs_two_chances_t){ .5, .5 }));
    }
}

void
hs_gamete_chances_init(hs_gamete_chances_t *self, const hs_makeups_t *makeups,
                       const hs_plan_horse_t *horse, hs_feed_t feed)
{
    memset(self, 0, sizeof(*self));
    for (size_t at = 0; at < makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        hs_pair_t least = hs_makeup_pair(locus, horse->makeup), carrot = 0;
        bool fed = hs_feed_carrot(makeups, locus, horse, feed, &carrot);
        if (fed) {
            least = hs_pair(locus->class_of[hs_pair_allele(carrot, 0)],
                            locus->class_of[hs_pair_allele(carrot, 1)]);
        }
        bool known = fed || horse->certain;
        pass_on(locus, least, feed.bias, (hs_two_chances_t){ known, 1 }, self->of[at]);
        if (!known) {
            double chances[HS_MOST_PLAN_PAIRS];
            breeder_pairs(locus, (size_t) horse->breeder, chances);
            for (size_t pair = 0; pair < locus->num_pairs; pair++) {
                pass_on(locus, (hs_pair_t) pair, feed.bias, (hs_two_chances_t){ chances[pair], 0 },
                        self->of[at]);
            }
        }
    }
}

void
hs_offspring_init(hs_offspring_t *self, const hs_makeups_t *makeups, const hs_gamete_chances_t *dam,
                  const hs_gamete_chances_t *sire, bool colts)
{
    for (size_t at = 0; at < makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        hs_two_chances_t chances[HS_MOST_PLAN_PAIRS];
        memset(chances, 0, locus->num_pairs * sizeof(*chances));
        for (unsigned b = 0; b < locus->num_classes; b++) {
            if (at == 0 && (b == locus->placeholder) != colts) {
                continue;
            }
            unsigned got = colts && locus->gene->sex_linked ? locus->placeholder : b;
            for (unsigned a = 0; a < locus->num_classes; a++) {
                hs_add_chances(&chances[hs_pair(a, got)],
                               hs_both_happen(dam->of[at][a], sire->of[at][b]));
            }
        }
        self->count[at] = 0;
        for (size_t pair = 0; pair < locus->num_pairs; pair++) {
            if (chances[pair].mean + chances[pair].sure > 0 &&
                (locus->as_good[pair] & locus->real & ~locus->living) == 0) {
                self->pairs[at][self->count[at]] = (hs_pair_t) pair;
                self->chances[at][self->count[at]++] = chances[pair];
            }
        }
    }
}
