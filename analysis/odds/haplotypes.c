/* Gametes as a table with a share for every haplotype, the first locus varying slowest. The foals
 * are the table of all pairs of them, which is folded a locus at a time into what comes next. */
#include "analysis/odds/haplotypes.h"

/* A foal with these two classes adds `factor` of itself to an entry of the result. */
typedef struct {
    size_t from_dam, from_sire, to;
    double factor;
} term_t;

/* What becomes of the two gametes at one locus. */
typedef struct {
    size_t num_classes, num_results, num_terms;
    term_t terms[];
} fold_t;

typedef enum { TO_CONCEIVED = HS_CONCEIVED, TO_LIVING = HS_ALIVE, TO_GAMETES } goal_t;

typedef struct {
    const hs_lumped_locus_t *loci;
    size_t num_loci, size;
    double *gametes[2]; /* eggs and sperm */
    double *scratch[2];
    double *lives[2]; /* fillies' and colts' `survival`, by egg and sperm; NULL without it */
    double memory[];  /* of all those */
} table_t;

static fold_t *
plan_fold(const hs_lumped_locus_t *locus, bool colts, goal_t goal)
{
    size_t classes = locus->num_classes, num_pairs = locus->asked ? hs_lumped_num_pairs(locus) : 1;
    fold_t *fold = g_malloc(sizeof(fold_t) + 2 * classes * classes * sizeof(term_t));
    *fold = (fold_t){ classes, goal == TO_GAMETES ? classes : num_pairs, 0 };
    for (size_t i = 0; i < classes * classes; i++) {
        hs_pair_t pair = hs_lumped_foal(locus, i / classes, i % classes, colts);
        term_t term = { i / classes, i % classes, locus->asked ? pair : 0,
                        goal == TO_CONCEIVED ? 1 : hs_lumped_lives(locus, pair) };
        if (term.factor == 0) {
            continue;
        }
        if (goal == TO_GAMETES) {
            term.factor = hs_lumped_conception(locus, pair);
            term.to = hs_lumped_passes(locus, pair, 0);
            if (term.to != hs_lumped_passes(locus, pair, 1)) {
                term.factor /= 2;
                fold->terms[fold->num_terms++] = term;
                term.to = hs_lumped_passes(locus, pair, 1);
            }
        }
        fold->terms[fold->num_terms++] = term;
    }
    return fold;
}

static GPtrArray *
plan_folds(const table_t *table, bool colts, goal_t goal)
{
    GPtrArray *folds = g_ptr_array_new_with_free_func(g_free);
    for (size_t l = 0; l < table->num_loci; l++) {
        g_ptr_array_add(folds, plan_fold(&table->loci[l], colts, goal));
    }
    return folds;
}

/* [egg's class][egg's rest][sperm's class][sperm's rest] to [result][egg's rest][sperm's rest] */
static void
fold_locus(const fold_t *fold, size_t rest, const double *restrict from, double *restrict to)
{
    memset(to, 0, fold->num_results * rest * rest * sizeof(*to));
    for (size_t dam = 0; dam < rest; dam++) {
        for (size_t t = 0; t < fold->num_terms; t++) {
            const term_t term = fold->terms[t];
            const double *source =
                from + ((term.from_dam * rest + dam) * fold->num_classes + term.from_sire) * rest;
            double *target = to + (term.to * rest + dam) * rest;
            for (size_t sire = 0; sire < rest; sire++) {
                target[sire] += term.factor * source[sire];
            }
        }
    }
}

/* Breeds one generation into scratch[0], with a total of 1 or 0, and returns its length. */
static size_t
fold_foals(table_t *table, const GPtrArray *folds, const double *lives)
{
    size_t rest = table->size, done = 1;
    for (size_t dam = 0; dam < rest; dam++) {
        for (size_t sire = 0; sire < rest; sire++) {
            table->scratch[0][dam * rest + sire] = table->gametes[0][dam] * table->gametes[1][sire];
        }
    }
    for (size_t i = 0; lives != NULL && i < rest * rest; i++) {
        table->scratch[0][i] *= lives[i];
    }
    HS_FOR_EACH_POINTER (const fold_t, fold, folds) {
        double *from = table->scratch[0], *to = table->scratch[1];
        size_t before = rest * rest;
        rest /= fold->num_classes;
        for (size_t i = 0; i < done; i++) {
            fold_locus(fold, rest, from + i * before, to + i * fold->num_results * rest * rest);
        }
        done *= fold->num_results;
        table->scratch[0] = to;
        table->scratch[1] = from;
    }
    double total = 0;
    for (size_t i = 0; i < done; i++) {
        total += table->scratch[0][i];
    }
    for (size_t i = 0; i < done && total > 0; i++) {
        table->scratch[0][i] /= total;
    }
    return done;
}

/* `survival` can shrink a share by a factor in each generation, and underflow would make it "none".
 */
static void
keep_above_zero(double *shares, size_t count)
{
    const double least = 1e-60;
    for (size_t i = 0; i < count; i++) {
        shares[i] = shares[i] > 0 && shares[i] < least ? least : shares[i];
    }
}

static void
advance(table_t *table, uint64_t generations, bool sex_linked)
{
    g_autoptr(GPtrArray) to_eggs = plan_folds(table, false, TO_GAMETES);
    g_autoptr(GPtrArray) to_sperm = plan_folds(table, true, TO_GAMETES);
    size_t bytes = table->size * sizeof(double);
    g_autofree double *eggs = g_malloc(bytes);
    for (uint64_t g = 0; g < generations; g++) {
        fold_foals(table, to_eggs, table->lives[false]);
        memcpy(eggs, table->scratch[0], bytes);
        if (sex_linked) {
            fold_foals(table, to_sperm, table->lives[true]);
        }
        memcpy(table->gametes[0], eggs, bytes);
        memcpy(table->gametes[1], table->scratch[0], bytes);
        for (int sex = 0; table->lives[0] != NULL && sex < 2; sex++) {
            keep_above_zero(table->gametes[sex], table->size);
        }
    }
}

/* Adds to `shares` every haplotype of one component, from a locus on. */
static void
spread_component(const hs_mixture_t *gametes, const double *component, size_t locus, size_t index,
                 double share, double *shares)
{
    if (locus == gametes->num_loci) {
        shares[index] += share;
        return;
    }
    size_t classes = gametes->loci[locus].num_classes;
    for (size_t k = 0; k < classes; k++) {
        double factor = component[gametes->offsets[locus] + k];
        if (factor > 0) {
            spread_component(gametes, component, locus + 1, index * classes + k, share * factor,
                             shares);
        }
    }
}

const GArray *
hs_gametes_survival(const hs_mixture_t *gametes)
{
    const GArray *survival = NULL;
    for (size_t l = 0; survival == NULL && l < gametes->num_loci; l++) {
        survival = gametes->loci[l].survival;
    }
    return survival;
}

/* An entry's genes are all in one block, so this has all of them or none. */
static GArray *
entries_of_block(const hs_mixture_t *gametes, const GArray *survival)
{
    GArray *own = g_array_new(false, false, sizeof(hs_survival_t));
    HS_FOR_EACH (const hs_survival_t, entry, survival) {
        bool reads[HS_MAX_GENES] = { false }, is_here = false;
        hs_rule_genes(entry->selector->rule, reads);
        for (size_t l = 0; l < gametes->num_loci; l++) {
            is_here |= reads[gametes->loci[l].gene->index];
        }
        g_array_append_vals(own, entry, is_here);
    }
    return own;
}

static void
tabulate_survival(const table_t *table, const GArray *survival, bool colts, double *lives)
{
    hs_horse_t foal = { 0 };
    for (size_t i = 0; i < table->size * table->size; i++) {
        size_t egg = i / table->size, sperm = i % table->size;
        for (size_t l = table->num_loci; l-- > 0;) {
            const hs_lumped_locus_t *locus = &table->loci[l];
            foal.pairs[locus->gene->index] =
                hs_lumped_example(locus, hs_lumped_foal(locus, egg % locus->num_classes,
                                                        sperm % locus->num_classes, colts));
            egg /= locus->num_classes;
            sperm /= locus->num_classes;
        }
        lives[i] = hs_survival_chance(survival, &foal);
    }
}

/* Free with g_free. */
static table_t *
table_new(hs_by_sex_t gametes)
{
    const hs_mixture_t *eggs = gametes.of[0];
    size_t size = 1;
    for (size_t l = 0; l < eggs->num_loci; l++) {
        size *= eggs->loci[l].num_classes;
    }
    const GArray *survival = hs_gametes_survival(eggs);
    size_t each = size + (survival != NULL ? 2 : 1) * size * size;
    table_t *table = g_malloc0(sizeof(table_t) + 2 * each * sizeof(double));
    *table = (table_t){ eggs->loci, eggs->num_loci, .size = size };
    for (size_t sex = 0; sex < 2; sex++) {
        table->gametes[sex] = table->memory + sex * each;
        table->scratch[sex] = table->gametes[sex] + size;
        if (survival != NULL && (sex == 0 || hs_mixture_is_sex_linked(eggs))) {
            g_autoptr(GArray) own = entries_of_block(eggs, survival);
            table->lives[sex] = table->scratch[sex] + size * size;
            tabulate_survival(table, own, sex, table->lives[sex]);
        }
        for (size_t i = 0; i < gametes.of[sex]->components->len; i++) {
            const double *component = hs_mixture_at(gametes.of[sex], i);
            spread_component(gametes.of[sex], component, 0, 0, component[0], table->gametes[sex]);
        }
    }
    return table;
}

/* The table's gametes as one component, which puts them in linkage equilibrium. */
static hs_mixture_t *
marginals(const table_t *table, int sex)
{
    hs_mixture_t *gametes = hs_mixture_new(table->loci, table->num_loci, HS_GAMETES);
    double *component = hs_mixture_add(gametes, 1);
    for (size_t i = 0; i < table->size; i++) {
        for (size_t l = table->num_loci, rest = i; l-- > 0; rest /= table->loci[l].num_classes) {
            component[gametes->offsets[l] + rest % table->loci[l].num_classes] +=
                table->gametes[sex][i];
        }
    }
    return gametes;
}

/* Goes on with each locus by itself. */
static hs_by_sex_t
finish_in_equilibrium(const table_t *table, uint64_t generations, hs_stage_t stage)
{
    g_autoptr(hs_mixture_t) eggs = marginals(table, 0);
    g_autoptr(hs_mixture_t) sperm = marginals(table, 1);
    for (size_t l = 0; l < table->num_loci; l++) {
        const hs_lumped_locus_t *locus = &table->loci[l];
        if (!locus->asked || !hs_lumped_is_selected(locus)) {
            continue;
        }
        g_auto(hs_by_sex_t) alone = { { hs_mixture_project(eggs, locus, 1),
                                        hs_mixture_project(sperm, locus, 1) } };
        g_autofree table_t *own = table_new(alone);
        advance(own, generations - 1, locus->gene->sex_linked);
        for (int sex = 0; sex < 2; sex++) {
            memcpy(hs_mixture_at(sex ? sperm : eggs, 0) + eggs->offsets[l], own->gametes[sex],
                   own->size * sizeof(double));
        }
    }
    return hs_mixture_mate(eggs, sperm, stage);
}

/* A component for each genotype at the loci asked about, but for the last, which a component holds
 * whole. */
static hs_mixture_t *
list_foals(table_t *table, bool colts, hs_stage_t stage)
{
    g_autoptr(GArray) asked = g_array_new(false, false, sizeof(hs_lumped_locus_t));
    for (size_t l = 0; l < table->num_loci; l++) {
        g_array_append_vals(asked, &table->loci[l], table->loci[l].asked);
    }
    hs_mixture_t *foals = hs_mixture_new((void *) asked->data, asked->len, HS_HORSES);
    g_autoptr(GPtrArray) folds = plan_folds(table, colts, (goal_t) stage);
    size_t length = fold_foals(table, folds, stage == HS_ALIVE ? table->lives[colts] : NULL);
    size_t last = foals->num_loci - 1;
    size_t run = hs_lumped_num_pairs(&foals->loci[last]);
    for (size_t genotype = 0; genotype * run < length; genotype++) {
        const double *shares = table->scratch[0] + genotype * run;
        double weight = 0;
        for (size_t pair = 0; pair < run; pair++) {
            weight += shares[pair];
        }
        if (weight == 0) {
            continue;
        }
        double *component = hs_mixture_add(foals, weight);
        for (size_t pair = 0; pair < run; pair++) {
            component[foals->offsets[last] + pair] = shares[pair] / weight;
        }
        for (size_t l = last, rest = genotype; l-- > 0;) {
            size_t num_pairs = hs_lumped_num_pairs(&foals->loci[l]);
            component[foals->offsets[l] + rest % num_pairs] = 1;
            rest /= num_pairs;
        }
    }
    return foals;
}

hs_by_sex_t
hs_descendants_by_haplotype(hs_by_sex_t gametes, uint64_t generations, hs_stage_t stage)
{
    bool sex_linked = hs_mixture_is_sex_linked(gametes.of[0]);
    g_autofree table_t *table = table_new(gametes);
    /* Selection on a combination of genes keeps up their disequilibrium. */
    uint64_t lasts = table->lives[0] != NULL ? generations : HS_DISEQUILIBRIUM_LASTS;
    advance(table, MIN(generations - 1, lasts), sex_linked);
    if (generations - 1 > lasts) {
        return finish_in_equilibrium(table, generations - HS_DISEQUILIBRIUM_LASTS, stage);
    }
    hs_mixture_t *fillies = list_foals(table, false, stage);
    hs_mixture_t *colts = sex_linked ? list_foals(table, true, stage) : g_rc_box_acquire(fillies);
    return (hs_by_sex_t){ { fillies, colts } };
}
