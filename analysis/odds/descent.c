/* The foals of two parts are again a part, so a mixture is exact in every generation, but squares
 * in size. It is used while it is smaller than the table of haplotypes. */
#include "analysis/odds/descent.h"

/* About 30 MB, and a tenth of a second. */
static const double MAX_HAPLOTYPE_PAIRS = 1 << 21;
static const double MAX_HAPLOTYPE_WORK = 4e7;

/* A mixture that has not outgrown its limit by now never will, and the table is quicker. */
enum { MAX_MIXED_GENERATIONS = 6 };

static double
mixture_size(const hs_mixture_t *eggs, const hs_mixture_t *sperm)
{
    double width = 1;
    for (size_t l = 0; l < eggs->num_loci; l++) {
        width += (double) hs_lumped_num_pairs(&eggs->loci[l]);
    }
    return width * eggs->parts->len * sperm->parts->len;
}

static hs_mixture_t *
breed(const hs_mixture_t *eggs, const hs_mixture_t *sperm, bool colts, hs_stage_t stage)
{
    hs_mixture_t *foals = hs_mixture_mate(eggs, sperm, colts);
    if (stage == HS_ALIVE) {
        hs_mixture_select(foals, hs_lumped_lives);
    }
    return foals;
}

static hs_mixture_t *
next_gametes(const hs_mixture_t *eggs, const hs_mixture_t *sperm, bool colts)
{
    g_autoptr(hs_mixture_t) parents = breed(eggs, sperm, colts, HS_ALIVE);
    hs_mixture_select(parents, hs_lumped_conception);
    return hs_mixture_gametes(parents);
}

static bool
settles_at_once(const hs_mixture_t *gametes)
{
    const hs_lumped_locus_t *only = &gametes->loci[0];
    return gametes->num_loci == 1 && !hs_lumped_is_selected(only) &&
           (!only->gene->sex_linked || only->num_classes == 2);
}

bool
hs_descend(hs_mixture_t *eggs, hs_mixture_t *sperm, uint64_t generations, hs_stage_t stage,
           hs_mixture_t *foals[2])
{
    generations = settles_at_once(eggs) ? 1 : generations;
    double size = mixture_size(eggs, sperm), pairs = hs_haplotype_pairs(eggs);
    /* The last generation's mixture is not bred from, so it may be larger. */
    bool can_mix =
        size <= (generations == 1 ? 4 : 1) * HS_MAX_MIXTURE && generations <= MAX_MIXED_GENERATIONS;
    bool can_tabulate =
        pairs <= MAX_HAPLOTYPE_PAIRS && hs_haplotype_work(eggs, generations) <= MAX_HAPLOTYPE_WORK;
    if (can_tabulate && (!can_mix || size > pairs + 100)) {
        hs_descend_by_haplotype(eggs, sperm, generations, stage, foals);
        return true;
    }
    if (!can_mix) {
        return false;
    }
    bool differ = hs_mixture_is_sex_linked(eggs);
    if (generations == 1) {
        foals[0] = breed(eggs, sperm, false, stage);
        foals[1] = differ ? breed(eggs, sperm, true, stage) : hs_mixture_ref(foals[0]);
        return true;
    }
    g_autoptr(hs_mixture_t) next_eggs = next_gametes(eggs, sperm, false);
    g_autoptr(hs_mixture_t) next_sperm =
        differ ? next_gametes(eggs, sperm, true) : hs_mixture_ref(next_eggs);
    return hs_descend(next_eggs, next_sperm, generations - 1, stage, foals);
}
