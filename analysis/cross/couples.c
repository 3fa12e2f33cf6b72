/* A walk through the tree of what each parent may hide, at the genes that a rule asks about. */
#include "analysis/cross/couples.h"

#include "analysis/odds/pool_tables.h"

#include <math.h>

/* Gene splices give each couple many components, and so fewer couples are afforded. */
enum { MOST_COUPLES = 10000, FEWEST_COUPLES = 200, MOST_GAMETE_PAIRS = 200000 };

typedef struct {
    const hs_diagram_t *diagram;
    GArray *loci; /* the diagram's asked ones, in the catalogue's order */
    double colts;
    const hs_parent_t *hiding; /* the mating's own */
    hs_couple_visitor_t *visit;
    void *data;
    hs_parent_t parents[2]; /* as chosen on the branch being walked; they hide nothing */
    GPtrArray *pairs[2];    /* by component and then locus: a GArray of hs_pair_share_t */
    hs_mixture_t *eggs;
    /* A lighter branch is sampled: walked at this weight or not at all. 0 walks them all. */
    double least_weight;
    hs_random_t random;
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

/* The pairs that the parent may hold. Those that the rule cannot tell apart are one. */
static GArray *
list_pairs(const hs_parent_t *parent, const hs_lumped_locus_t *locus, size_t component)
{
    GArray *rows = hs_pair_rows_new();
    if (!hs_parent_hides(parent, locus->gene)) {
        hs_pair_share_t known = { parent->horse.pairs[locus->gene->index], 1 };
        return g_array_append_val(rows, known);
    }
    size_t l = hs_mixture_find(parent->hidden, locus->gene);
    const hs_lumped_locus_t *source = &parent->hidden->loci[l];
    const double *shares = hs_mixture_at(parent->hidden, component) + parent->hidden->offsets[l];
    for (size_t pair = 0; pair < hs_lumped_num_pairs(source); pair++) {
        hs_pair_share_t row = { hs_lumped_example(source, (hs_pair_t) pair), shares[pair] };
        bool lumped = locus->num_classes < source->num_classes;
        for (size_t i = 0; lumped && row.share > 0 && i < rows->len; i++) {
            hs_pair_share_t *other = hs_pair_row(rows, i);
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
    walk->pairs[sire] = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    double total = 0;
    for (size_t component = 0; component < hs_parent_num_components(parent); component++) {
        double count = 1;
        for (size_t l = 0; l < walk->loci->len; l++) {
            GArray *rows = list_pairs(parent, locus_at(walk, l), component);
            g_ptr_array_add(walk->pairs[sire], rows);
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
    g_auto(hs_by_sex_t) bred = hs_mixture_mate(walk->eggs, sperm, HS_ALIVE);
    const hs_mixture_t *foals[2][HS_MAX_GENES];
    for (size_t level = 0; level < walk->diagram->loci->len; level++) {
        foals[0][level] = bred.of[0];
        foals[1][level] = bred.of[1];
    }
    double chance = hs_diagram_chance(walk->diagram, foals[0], foals[1], walk->colts);
    return isnan(chance) ? 0 : chance;
}

/* The weight to walk a branch at, or 0. Siblings share one `offset`, as in systematic sampling,
 * which keeps their total true. */
static double
draw_branch(const walk_t *walk, double weight, double *offset)
{
    if (weight >= walk->least_weight) {
        return weight;
    }
    *offset += weight / walk->least_weight;
    if (*offset < 1) {
        return 0;
    }
    *offset -= 1;
    return walk->least_weight;
}

static void walk_components(walk_t *walk, bool sire, double weight);

static void
walk_loci(walk_t *walk, bool sire, size_t component, size_t l, double weight)
{
    if (l == walk->loci->len && sire) {
        const hs_horse_t *horses[2] = { &walk->parents[0].horse, &walk->parents[1].horse };
        walk->visit(horses, weight, chance_of_couple(walk), walk->data);
        return;
    }
    if (l == walk->loci->len) {
        g_autoptr(hs_mixture_t) eggs = gametes_of(walk, false);
        walk->eggs = eggs;
        walk_components(walk, true, weight);
        return;
    }
    const GArray *rows = walk->pairs[sire]->pdata[component * walk->loci->len + l];
    double offset = hs_random_uniform(&walk->random);
    for (size_t i = 0; i < rows->len; i++) {
        hs_pair_share_t row = *hs_pair_row(rows, i);
        double kept = draw_branch(walk, weight * row.share, &offset);
        if (kept > 0) {
            walk->parents[sire].horse.pairs[locus_at(walk, l)->gene->index] = row.pair;
            walk_loci(walk, sire, component, l + 1, kept);
        }
    }
}

static void
walk_components(walk_t *walk, bool sire, double weight)
{
    const hs_parent_t *parent = &walk->hiding[sire];
    double offset = hs_random_uniform(&walk->random);
    for (size_t component = 0; component < hs_parent_num_components(parent); component++) {
        double kept = draw_branch(walk, weight * hs_parent_weight(parent, component), &offset);
        if (kept > 0) {
            walk_loci(walk, sire, component, 0, kept);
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
hs_each_couple(const hs_mating_t *mating, const hs_rule_t *rule, uint64_t replicate,
               hs_couple_visitor_t *visit, void *data)
{
    g_autoptr(hs_diagram_t) diagram = hs_diagram_new(mating->foals->associations, rule, NULL);
    g_autoptr(GArray) loci = g_array_sized_new(false, false, sizeof(hs_lumped_locus_t), 1);
    for (size_t level = 0; level < diagram->loci->len; level++) {
        if (hs_diagram_locus(diagram, level)->asked) {
            g_array_append_vals(loci, hs_diagram_locus(diagram, level), 1);
        }
    }
    g_array_sort(loci, catalogue_order);
    walk_t walk = { diagram, loci, mating->foals->colts, mating->parents, visit, .data = data };
    walk.random = hs_random_keyed(1, replicate, 0, 0);
    double couples = plan_parent(&walk, false) * plan_parent(&walk, true);
    g_autoptr(hs_mixture_t) eggs = gametes_of(&walk, false);
    g_autoptr(hs_mixture_t) sperm = gametes_of(&walk, true);
    double afforded =
        CLAMP(MOST_GAMETE_PAIRS / ((double) eggs->components->len * sperm->components->len),
              FEWEST_COUPLES, MOST_COUPLES);
    walk.least_weight = couples > afforded ? 1 / afforded : 0;
    walk_components(&walk, false, 1);
    g_ptr_array_unref(walk.pairs[0]);
    g_ptr_array_unref(walk.pairs[1]);
    return couples <= afforded;
}
