/* A walk through the tree of what each parent may hide, at the genes that a rule asks about. */
#include "analysis/cross/couples.h"

#include "analysis/cross/hidden.h"

#include <math.h>

/* Gene splices give each couple many classes of gamete, and so fewer couples are afforded. */
enum { MOST_COUPLES = 10000, FEWEST_COUPLES = 200, MOST_GAMETE_PAIRS = 200000 };

typedef struct {
    const hs_diagram_t *diagram;
    GArray *loci; /* the diagram's asked ones, in the catalogue's order */
    double colts;
    hs_parent_t parents[2];    /* as chosen on the branch being walked; they hide nothing */
    const hs_parent_t *hiding; /* the union's two */
    GPtrArray *options[2];     /* by part and then locus: a GArray of hs_pair_share_t */
    hs_mixture_t *eggs;
    /* A branch that weighs less is walked at this weight or not at all, by lot. 0 walks them all.
     */
    double least_weight;
    hs_random_t random;
    hs_couple_visitor_t *visit;
    void *data;
} walk_t;

static const hs_lumped_locus_t *
locus_at(const walk_t *walk, size_t l)
{
    return &g_array_index(walk->loci, hs_lumped_locus_t, l);
}

static hs_pair_t
passed_classes(const hs_parent_t *parent, const hs_lumped_locus_t *locus, hs_pair_t pair)
{
    return hs_pair(hs_parent_passes(parent, locus, pair, 0),
                   hs_parent_passes(parent, locus, pair, 1));
}

/* The pairs that the parent may hold. Those with alleles that the rule cannot tell apart are one.
 */
static GArray *
list_options(const hs_parent_t *parent, const hs_lumped_locus_t *locus, size_t part)
{
    GArray *rows = g_array_new(false, false, sizeof(hs_pair_share_t));
    if (!hs_parent_hides(parent, locus->gene)) {
        hs_pair_share_t known = { parent->horse.pairs[locus->gene->index], 1 };
        return g_array_append_val(rows, known);
    }
    const hs_lumped_locus_t *source = NULL;
    const double *shares = hs_parent_shares(parent, locus->gene, part, &source);
    for (size_t pair = 0; pair < hs_lumped_num_pairs(source); pair++) {
        hs_pair_share_t row = { hs_lumped_example(source, (hs_pair_t) pair), shares[pair] };
        bool lumped = locus->num_classes < source->num_classes;
        for (size_t i = 0; lumped && row.share > 0 && i < rows->len; i++) {
            hs_pair_share_t *other = &g_array_index(rows, hs_pair_share_t, i);
            if (passed_classes(parent, locus, other->pair) ==
                passed_classes(parent, locus, row.pair)) {
                other->share += row.share;
                row.share = 0;
            }
        }
        if (row.share > 0) {
            g_array_append_val(rows, row);
        }
    }
    return rows;
}

/* Returns how many horses the parent may be. */
static double
plan_parent(walk_t *walk, bool sire)
{
    const hs_parent_t *parent = &walk->hiding[sire];
    walk->parents[sire] = *parent;
    walk->parents[sire].hidden = NULL;
    walk->options[sire] = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    double total = 0;
    for (size_t part = 0; part < hs_parent_num_parts(parent); part++) {
        double count = 1;
        for (size_t l = 0; l < walk->loci->len; l++) {
            GArray *rows = list_options(parent, locus_at(walk, l), part);
            g_ptr_array_add(walk->options[sire], rows);
            count *= rows->len;
        }
        total += count;
    }
    return total;
}

static hs_mixture_t *
gametes_of(const walk_t *walk, bool sire)
{
    double conceives = 1;
    return hs_parent_gametes(&walk->parents[sire], locus_at(walk, 0), walk->loci->len, &conceives);
}

static double
chance_of_couple(const walk_t *walk)
{
    g_autoptr(hs_mixture_t) sperm = gametes_of(walk, true);
    g_autoptr(hs_mixture_t) fillies = hs_mixture_mate(walk->eggs, sperm, false);
    g_autoptr(hs_mixture_t) colts = hs_mixture_is_sex_linked(sperm)
                                        ? hs_mixture_mate(walk->eggs, sperm, true)
                                        : hs_mixture_ref(fillies);
    hs_mixture_select(fillies, hs_lumped_lives);
    if (colts != fillies) {
        hs_mixture_select(colts, hs_lumped_lives);
    }
    const hs_mixture_t *foals[2][HS_MAX_GENES];
    for (size_t level = 0; level < walk->diagram->loci->len; level++) {
        foals[0][level] = fillies;
        foals[1][level] = colts;
    }
    double chance = hs_diagram_chance(walk->diagram, foals[0], foals[1], walk->colts);
    return isnan(chance) ? 0 : chance;
}

/* The weight to walk a branch at, or 0. Siblings share one `lot`, which keeps their total true. */
static double
draw_branch(const walk_t *walk, double weight, double *lot)
{
    if (weight >= walk->least_weight) {
        return weight;
    }
    *lot += weight / walk->least_weight;
    if (*lot < 1) {
        return 0;
    }
    *lot -= 1;
    return walk->least_weight;
}

static void walk_parts(walk_t *walk, bool sire, double weight);

static void
walk_loci(walk_t *walk, bool sire, size_t part, size_t l, double weight)
{
    if (l == walk->loci->len && sire) {
        const hs_horse_t *horses[2] = { &walk->parents[0].horse, &walk->parents[1].horse };
        walk->visit(horses, weight, chance_of_couple(walk), walk->data);
        return;
    }
    if (l == walk->loci->len) {
        g_autoptr(hs_mixture_t) eggs = gametes_of(walk, false);
        walk->eggs = eggs;
        walk_parts(walk, true, weight);
        return;
    }
    const GArray *rows = walk->options[sire]->pdata[part * walk->loci->len + l];
    double lot = hs_random_uniform(&walk->random);
    for (size_t i = 0; i < rows->len; i++) {
        hs_pair_share_t row = g_array_index(rows, hs_pair_share_t, i);
        double kept = draw_branch(walk, weight * row.share, &lot);
        if (kept > 0) {
            walk->parents[sire].horse.pairs[locus_at(walk, l)->gene->index] = row.pair;
            walk_loci(walk, sire, part, l + 1, kept);
        }
    }
}

static void
walk_parts(walk_t *walk, bool sire, double weight)
{
    const hs_parent_t *parent = &walk->hiding[sire];
    double lot = hs_random_uniform(&walk->random);
    for (size_t part = 0; part < hs_parent_num_parts(parent); part++) {
        double kept = draw_branch(walk, weight * hs_parent_part_share(parent, part), &lot);
        if (kept > 0) {
            walk_loci(walk, sire, part, 0, kept);
        }
    }
}

static int
catalogue_order(const void *one, const void *other)
{
    return hs_gene_compare(((const hs_lumped_locus_t *) one)->gene,
                           ((const hs_lumped_locus_t *) other)->gene);
}

bool
hs_each_couple(const hs_mating_t *mating, const hs_rule_t *rule, hs_couple_visitor_t *visit,
               void *data)
{
    g_autoptr(hs_diagram_t) diagram = hs_diagram_new(mating->foals->associations, rule, NULL);
    g_autoptr(GArray) loci = g_array_sized_new(false, false, sizeof(hs_lumped_locus_t), 1);
    for (size_t level = 0; level < diagram->loci->len; level++) {
        if (hs_diagram_locus(diagram, level)->asked) {
            g_array_append_vals(loci, hs_diagram_locus(diagram, level), 1);
        }
    }
    g_array_sort(loci, catalogue_order);
    walk_t walk = { .diagram = diagram,
                    .loci = loci,
                    .colts = mating->foals->colts,
                    .hiding = mating->parents,
                    .random = hs_random_keyed(1, 0, 0, 0),
                    .visit = visit,
                    .data = data };
    double couples = plan_parent(&walk, false) * plan_parent(&walk, true);
    g_autoptr(hs_mixture_t) eggs = gametes_of(&walk, false);
    g_autoptr(hs_mixture_t) sperm = gametes_of(&walk, true);
    double afforded = CLAMP(MOST_GAMETE_PAIRS / ((double) eggs->parts->len * sperm->parts->len),
                            FEWEST_COUPLES, MOST_COUPLES);
    walk.least_weight = couples > afforded ? 1 / afforded : 0;
    walk_parts(&walk, false, 1);
    g_ptr_array_unref(walk.options[0]);
    g_ptr_array_unref(walk.options[1]);
    return couples <= afforded;
}
