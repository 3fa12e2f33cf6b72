/* Gametes as a table with a share for every haplotype, the first locus varying slowest. The foals
 * are the table of all pairs of them, which is folded a locus at a time into what comes next. */
#include "analysis/odds/descent.h"

#include <math.h>
#include <string.h>

/* Associations halve each generation, so after this many they are lost in a double's rounding. */
enum { ASSOCIATED_GENERATIONS = 64 };

/* A foal with these two classes adds `factor` of itself to an entry of the result. */
typedef struct {
    size_t from_dam, from_sire, to;
    double factor;
} term_t;

typedef struct {
    size_t num_classes, num_results;
    GArray *terms;
} fold_t;

typedef enum { TO_CONCEIVED = HS_CONCEIVED, TO_LIVING = HS_ALIVE, TO_GAMETES } goal_t;

typedef struct {
    const hs_lumped_locus_t *loci;
    size_t num_loci, size;
    double *gametes[2]; /* eggs and sperm */
    double *scratch[2];
} table_t;

double
hs_haplotype_pairs(const hs_mixture_t *gametes)
{
    double size = 1;
    for (size_t l = 0; l < gametes->num_loci; l++) {
        size *= (double) gametes->loci[l].num_classes;
    }
    return size * size;
}

double
hs_haplotype_work(const hs_mixture_t *gametes, uint64_t generations)
{
    double pairs = hs_haplotype_pairs(gametes);
    return pairs * (double) MIN(generations, ASSOCIATED_GENERATIONS) +
           sqrt(pairs) * gametes->parts->len;
}

static fold_t
plan_fold(const hs_lumped_locus_t *locus, bool colts, goal_t goal)
{
    size_t classes = locus->num_classes, num_pairs = locus->asked ? hs_lumped_num_pairs(locus) : 1;
    fold_t fold = { classes, goal == TO_GAMETES ? classes : num_pairs,
                    g_array_new(false, false, sizeof(term_t)) };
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
                g_array_append_val(fold.terms, term);
                term.to = hs_lumped_passes(locus, pair, 1);
            }
        }
        g_array_append_val(fold.terms, term);
    }
    return fold;
}

static void
clear_fold(void *fold)
{
    g_array_unref(((fold_t *) fold)->terms);
}

static GArray *
plan_folds(const table_t *table, bool colts, goal_t goal)
{
    GArray *folds = g_array_new(false, false, sizeof(fold_t));
    g_array_set_clear_func(folds, clear_fold);
    for (size_t l = 0; l < table->num_loci; l++) {
        fold_t fold = plan_fold(&table->loci[l], colts, goal);
        g_array_append_val(folds, fold);
    }
    return folds;
}

/* From [dam's kind][dam's rest][sire's kind][sire's rest] to [result][dam's rest][sire's rest]. */
static void
fold_locus(const fold_t *fold, size_t rest, const double *restrict from, double *restrict to)
{
    memset(to, 0, fold->num_results * rest * rest * sizeof(*to));
    for (size_t dam = 0; dam < rest; dam++) {
        for (size_t t = 0; t < fold->terms->len; t++) {
            const term_t term = g_array_index(fold->terms, term_t, t);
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
fold_foals(table_t *table, const GArray *folds)
{
    size_t rest = table->size, done = 1;
    for (size_t dam = 0; dam < rest; dam++) {
        for (size_t sire = 0; sire < rest; sire++) {
            table->scratch[0][dam * rest + sire] = table->gametes[0][dam] * table->gametes[1][sire];
        }
    }
    for (size_t l = 0; l < folds->len; l++) {
        const fold_t *fold = &g_array_index(folds, fold_t, l);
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

static void
advance(table_t *table, uint64_t generations, bool sex_linked)
{
    g_autoptr(GArray) to_eggs = plan_folds(table, false, TO_GAMETES);
    g_autoptr(GArray) to_sperm = plan_folds(table, true, TO_GAMETES);
    size_t bytes = table->size * sizeof(double);
    g_autofree double *eggs = g_malloc(bytes);
    for (uint64_t g = 0; g < generations; g++) {
        fold_foals(table, to_eggs);
        memcpy(eggs, table->scratch[0], bytes);
        if (sex_linked) {
            fold_foals(table, to_sperm);
        }
        memcpy(table->gametes[0], eggs, bytes);
        memcpy(table->gametes[1], table->scratch[0], bytes);
    }
}

/* Adds to `shares` every haplotype of one part, from a locus on. */
static void
spread_part(const hs_mixture_t *gametes, const double *part, size_t locus, size_t index,
            double share, double *shares)
{
    if (locus == gametes->num_loci) {
        shares[index] += share;
        return;
    }
    size_t classes = gametes->loci[locus].num_classes;
    for (size_t kind = 0; kind < classes; kind++) {
        double factor = part[gametes->offsets[locus] + kind];
        if (factor > 0) {
            spread_part(gametes, part, locus + 1, index * classes + kind, share * factor, shares);
        }
    }
}

static table_t
table_new(const hs_mixture_t *eggs, const hs_mixture_t *sperm)
{
    table_t table = { .loci = eggs->loci, .num_loci = eggs->num_loci, .size = 1 };
    for (size_t l = 0; l < eggs->num_loci; l++) {
        table.size *= eggs->loci[l].num_classes;
    }
    for (int side = 0; side < 2; side++) {
        const hs_mixture_t *gametes = side ? sperm : eggs;
        table.gametes[side] = g_new0(double, table.size);
        table.scratch[side] = g_new0(double, table.size *table.size);
        for (size_t i = 0; i < gametes->parts->len; i++) {
            const double *part = hs_mixture_part(gametes, i);
            spread_part(gametes, part, 0, 0, part[0], table.gametes[side]);
        }
    }
    return table;
}

static void
table_clear(table_t *table)
{
    for (int side = 0; side < 2; side++) {
        g_free(table->gametes[side]);
        g_free(table->scratch[side]);
    }
}

/* The table's gametes as one part, which forgets their associations. */
static hs_mixture_t *
untie(const table_t *table, int side)
{
    hs_mixture_t *gametes = hs_mixture_new(table->loci, table->num_loci, HS_GAMETES);
    double *part = hs_mixture_add(gametes, 1);
    for (size_t i = 0; i < table->size; i++) {
        for (size_t l = table->num_loci, rest = i; l-- > 0; rest /= table->loci[l].num_classes) {
            part[gametes->offsets[l] + rest % table->loci[l].num_classes] +=
                table->gametes[side][i];
        }
    }
    return gametes;
}

/* Goes on with each locus by itself. */
static void
finish_untied(const table_t *table, uint64_t generations, hs_stage_t stage, hs_mixture_t *foals[2])
{
    g_autoptr(hs_mixture_t) eggs = untie(table, 0);
    g_autoptr(hs_mixture_t) sperm = untie(table, 1);
    for (size_t l = 0; l < table->num_loci; l++) {
        const hs_lumped_locus_t *locus = &table->loci[l];
        if (!locus->asked || !hs_lumped_is_selected(locus)) {
            continue;
        }
        g_autoptr(hs_mixture_t) own_eggs = hs_mixture_project(eggs, locus, 1);
        g_autoptr(hs_mixture_t) own_sperm = hs_mixture_project(sperm, locus, 1);
        table_t own = table_new(own_eggs, own_sperm);
        advance(&own, generations - 1, locus->gene->sex_linked);
        for (int side = 0; side < 2; side++) {
            memcpy(hs_mixture_part(side ? sperm : eggs, 0) + eggs->offsets[l], own.gametes[side],
                   own.size * sizeof(double));
        }
        table_clear(&own);
    }
    for (int colts = 0; colts < 2; colts++) {
        foals[colts] = hs_mixture_mate(eggs, sperm, colts);
        if (stage == HS_ALIVE) {
            hs_mixture_select(foals[colts], hs_lumped_lives);
        }
    }
}

/* A part for each genotype at the loci asked about, but for the last, which a part holds whole. */
static hs_mixture_t *
list_foals(table_t *table, bool colts, hs_stage_t stage)
{
    g_autoptr(GArray) asked = g_array_new(false, false, sizeof(hs_lumped_locus_t));
    for (size_t l = 0; l < table->num_loci; l++) {
        g_array_append_vals(asked, &table->loci[l], table->loci[l].asked);
    }
    hs_mixture_t *foals = hs_mixture_new((void *) asked->data, asked->len, HS_HORSES);
    g_autoptr(GArray) folds = plan_folds(table, colts, (goal_t) stage);
    size_t length = fold_foals(table, folds), last = foals->num_loci - 1;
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
        double *part = hs_mixture_add(foals, weight);
        for (size_t pair = 0; pair < run; pair++) {
            part[foals->offsets[last] + pair] = shares[pair] / weight;
        }
        for (size_t l = last, rest = genotype; l-- > 0;) {
            size_t num_pairs = hs_lumped_num_pairs(&foals->loci[l]);
            part[foals->offsets[l] + rest % num_pairs] = 1;
            rest /= num_pairs;
        }
    }
    return foals;
}

void
hs_descend_by_haplotype(const hs_mixture_t *eggs, const hs_mixture_t *sperm, uint64_t generations,
                        hs_stage_t stage, hs_mixture_t *foals[2])
{
    bool sex_linked = hs_mixture_is_sex_linked(eggs);
    table_t table = table_new(eggs, sperm);
    advance(&table, MIN(generations - 1, ASSOCIATED_GENERATIONS), sex_linked);
    if (generations - 1 > ASSOCIATED_GENERATIONS) {
        finish_untied(&table, generations - ASSOCIATED_GENERATIONS, stage, foals);
    } else {
        foals[0] = list_foals(&table, false, stage);
        foals[1] = sex_linked ? list_foals(&table, true, stage) : hs_mixture_ref(foals[0]);
    }
    table_clear(&table);
}
