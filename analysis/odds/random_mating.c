/* The foals of two components are again a component, so a mixture is exact in every generation, but
 * squares in size. It is used while it is smaller than the table of haplotypes. */
#include "analysis/odds/random_mating.h"

#include "analysis/odds/haplotypes.h"

#include <math.h>

/* About 30 MB, and a tenth of a second. */
static const double MAX_HAPLOTYPE_PAIRS = 1 << 21;
static const double MAX_HAPLOTYPE_WORK = 4e7;
/* About a second. Only the table can weigh whole foals, as `survival` does. */
static const double MAX_SURVIVAL_WORK = 2e8;

/* A mixture that has not outgrown its limit by now never will, and the table is quicker. */
enum { MAX_MIXED_GENERATIONS = 6 };

static double
mixture_size(const hs_mixture_t *eggs, const hs_mixture_t *sperm)
{
    double width = 1;
    for (size_t l = 0; l < eggs->num_loci; l++) {
        width += (double) hs_lumped_num_pairs(&eggs->loci[l]);
    }
    return width * eggs->components->len * sperm->components->len;
}

static bool
equilibrates_at_once(const hs_mixture_t *gametes)
{
    const hs_lumped_locus_t *only = &gametes->loci[0];
    return gametes->num_loci == 1 && !hs_lumped_is_selected(only) &&
           (!only->gene->sex_linked || only->num_classes == 2);
}

hs_by_sex_t
hs_descendants_of_gametes(hs_by_sex_t gametes, uint64_t generations, hs_stage_t stage)
{
    const hs_mixture_t *eggs = gametes.of[0], *sperm = gametes.of[1];
    generations = equilibrates_at_once(eggs) ? 1 : generations;
    double size = mixture_size(eggs, sperm), pairs = 1;
    for (size_t l = 0; l < eggs->num_loci; l++) {
        pairs *= (double) (eggs->loci[l].num_classes * eggs->loci[l].num_classes);
    }
    if (hs_gametes_survival(eggs) != NULL) {
        return pairs <= MAX_HAPLOTYPE_PAIRS && pairs * (double) generations <= MAX_SURVIVAL_WORK
                   ? hs_descendants_by_haplotype(gametes, generations, stage)
                   : (hs_by_sex_t){ 0 };
    }
    double work = pairs * (double) MIN(generations, HS_DISEQUILIBRIUM_LASTS) +
                  sqrt(pairs) * eggs->components->len;
    /* The last generation's mixture is not bred from, so it may be larger. */
    bool can_mix =
        size <= (generations == 1 ? 4 : 1) * HS_MAX_MIXTURE && generations <= MAX_MIXED_GENERATIONS;
    bool can_tabulate = pairs <= MAX_HAPLOTYPE_PAIRS && work <= MAX_HAPLOTYPE_WORK;
    if (can_tabulate && (!can_mix || size > pairs + 100)) {
        return hs_descendants_by_haplotype(gametes, generations, stage);
    }
    if (!can_mix) {
        return (hs_by_sex_t){ 0 };
    }
    hs_by_sex_t foals = hs_mixture_mate(eggs, sperm, generations == 1 ? stage : HS_ALIVE);
    return hs_descendants_of_horses(foals, generations - 1, stage);
}

hs_by_sex_t
hs_descendants_of_horses(hs_by_sex_t horses, uint64_t generations, hs_stage_t stage)
{
    if (!horses.of[0] || !horses.of[1]) {
        hs_by_sex_clear(&horses);
        return (hs_by_sex_t){ 0 };
    }
    if (generations == 0) {
        return horses;
    }
    g_auto(hs_by_sex_t) gametes = hs_mixture_gametes(horses);
    return hs_descendants_of_gametes(gametes, generations, stage);
}
