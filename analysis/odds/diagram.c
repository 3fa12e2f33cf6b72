#include "analysis/odds/diagram.h"

#include <math.h>

/* In branches looked at: some tens of milliseconds. */
enum { MAX_WORK = 1 << 19 };

void
hs_add_lumped_level(hs_decisions_t *decisions, const hs_lumped_locus_t *lumped)
{
    GArray *examples = g_array_new(false, false, sizeof(hs_pair_t));
    for (size_t pair = 0; pair < hs_lumped_num_pairs(lumped); pair++) {
        hs_pair_t example = hs_lumped_example(lumped, (hs_pair_t) pair);
        g_array_append_val(examples, example);
    }
    hs_decisions_add_level(decisions, lumped->gene, examples);
}

/* Genes that a rule names together stay together, which keeps the diagram narrow. The last named
 * come first, so that each further term of a long rule adds nodes only at the top. */
static void
order_levels(hs_diagram_t *self, hs_decisions_t *decisions, const hs_association_t *associations,
             const GPtrArray *all_tests)
{
    GPtrArray *tests[HS_MAX_GENES] = { NULL };
    g_autoptr(GPtrArray) genes = g_ptr_array_new();
    for (size_t i = 0; i < all_tests->len; i++) {
        const hs_gene_t *gene = ((const hs_rule_t *) all_tests->pdata[i])->gene;
        if (!tests[gene->index]) {
            tests[gene->index] = g_ptr_array_new();
            g_ptr_array_add(genes, (void *) gene);
        }
        g_ptr_array_add(tests[gene->index], all_tests->pdata[i]);
    }
    for (size_t first = genes->len; first-- > 0;) {
        size_t block = associations[hs_gene_at(genes, first)->index].block;
        for (size_t i = first + 1; i-- > 0;) {
            const hs_gene_t *gene = hs_gene_at(genes, i);
            if (associations[gene->index].block != block || !tests[gene->index]) {
                continue;
            }
            g_autoptr(GPtrArray) own = g_steal_pointer(&tests[gene->index]);
            g_array_append_vals(self->loci, &associations[gene->index].locus, 1);
            hs_lumped_locus_t *locus = hs_diagram_locus(self, self->loci->len - 1);
            hs_lumped_lump(locus, own);
            hs_add_lumped_level(decisions, locus);
        }
    }
}

static int
deepest_first(const void *one, const void *other)
{
    const hs_decision_t *a = *(hs_decision_t *const *) one, *b = *(hs_decision_t *const *) other;
    return (a->level < b->level) - (a->level > b->level);
}

/* Drops the nodes that only served on the way, and puts the rest in order. */
static void
prune(hs_diagram_t *self)
{
    g_autofree bool *reached = g_new0(bool, self->nodes->len);
    reached[self->holds->index] = reached[self->fails->index] = true;
    for (guint i = self->nodes->len; i-- > 2;) {
        const hs_decision_t *node = self->nodes->pdata[i];
        if (!reached[i]) {
            g_ptr_array_remove_index_fast(self->nodes, i);
            continue;
        }
        hs_diagram_locus(self, node->level)->asked = true;
        for (size_t pair = 0; pair < node->num_branches; pair++) {
            reached[node->next[pair]->index] = true;
        }
    }
    g_ptr_array_sort(self->nodes, deepest_first);
    for (size_t i = 0; i < self->nodes->len; i++) {
        ((hs_decision_t *) self->nodes->pdata[i])->index = i;
    }
}

hs_diagram_t *
hs_diagram_new(const hs_association_t *associations, const hs_rule_t *rule, const hs_rule_t *given)
{
    g_autoptr(hs_diagram_t) self = g_new0(hs_diagram_t, 1);
    self->loci = g_array_new(false, false, sizeof(hs_lumped_locus_t));
    g_autoptr(hs_decisions_t) decisions = hs_decisions_new(MAX_WORK);
    self->nodes = g_ptr_array_ref(decisions->nodes);
    self->memory = g_ptr_array_ref(decisions->blocks);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    hs_rule_tests(given, seen, tests);
    hs_rule_tests(rule, seen, tests);
    order_levels(self, decisions, associations, tests);

    hs_decision_t *among = given ? hs_decisions_of_rule(decisions, given) : decisions->yes;
    hs_decision_t *wanted = hs_decisions_of_rule(decisions, rule);
    self->holds = hs_decisions_combine(decisions, HS_BOTH, among, wanted);
    self->fails = hs_decisions_combine(decisions, HS_FIRST_ONLY, among, wanted);
    if (hs_decisions_gave_up(decisions)) {
        return NULL;
    }
    prune(self);
    return g_steal_pointer(&self);
}

void
hs_diagram_free(hs_diagram_t *self)
{
    if (self) {
        g_array_unref(self->loci);
        g_ptr_array_unref(self->nodes);
        g_ptr_array_unref(self->memory);
        g_free(self);
    }
}

/* Components are summed a few at a time, so that the diagram is walked less often. */
enum { LANES = 8 };
typedef struct {
    double of[LANES];
} lanes_t;

/* A node's chance of "yes" in each component, from the shares of its gene's pairs. */
static lanes_t
node_chances(const hs_decision_t *node, const lanes_t *shares, const lanes_t *chances)
{
    lanes_t sum = { { 0 } };
    for (size_t pair = 0; pair < node->num_branches; pair++) {
        size_t next = node->next[pair]->index;
        if (next > 0) {
#pragma GCC unroll 8
            for (size_t lane = 0; lane < LANES; lane++) {
                sum.of[lane] += shares[pair].of[lane] * chances[next].of[lane];
            }
        }
    }
    return sum;
}

static void
gather_shares(const double *const components[LANES], size_t offset, size_t count, lanes_t *shares)
{
    for (size_t pair = 0; pair < count; pair++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            shares[pair].of[lane] = components[lane][offset + pair];
        }
    }
}

/* By node: whether it is a root, or is reached from another block. Only those need a total. */
static bool *
find_entrances(const hs_diagram_t *self, const hs_mixture_t *const *horses)
{
    bool *entered = g_new0(bool, self->nodes->len);
    entered[self->holds->index] = entered[self->fails->index] = true;
    HS_FOR_EACH_POINTER (const hs_decision_t, node, self->nodes) {
        for (size_t pair = 0; pair < node->num_branches; pair++) {
            const hs_decision_t *next = node->next[pair];
            entered[next->index] |= next->index > 1 && horses[next->level] != horses[node->level];
        }
    }
    return entered;
}

static void
fill_lanes(lanes_t *lanes, double chance)
{
    for (size_t lane = 0; lane < LANES; lane++) {
        lanes->of[lane] = chance;
    }
}

/* Adds `weight` times the chances of `holds` and `fails` to `sums`. */
static void
add_chances(const hs_diagram_t *self, const hs_mixture_t *const *horses, double weight,
            double sums[2])
{
    hs_decision_t *const *nodes = (hs_decision_t *const *) self->nodes->pdata;
    size_t count = self->nodes->len;
    /* Each node's chance of "yes": in some components while its block is summed, then in all. */
    g_autofree lanes_t *chances = g_new(lanes_t, count);
    g_autofree double *totals = g_new0(double, count);
    g_autofree size_t *offsets = g_new0(size_t, count);
    g_autofree bool *entered = find_entrances(self, horses);
    size_t widest = 0;
    for (size_t i = 2; i < count; i++) {
        widest = MAX(widest, nodes[i]->num_branches);
    }
    g_autofree lanes_t *shares = g_new(lanes_t, widest);
    fill_lanes(&chances[0], 0);
    fill_lanes(&chances[1], 1);
    for (size_t start = 2, end = 2; start < count; start = end) {
        const hs_mixture_t *block = horses[nodes[start]->level];
        for (; end < count && horses[nodes[end]->level] == block; end++) {
            const hs_gene_t *gene = hs_diagram_locus(self, nodes[end]->level)->gene;
            offsets[end] = block->offsets[hs_mixture_find(block, gene)];
        }
        for (size_t first = 0; first < block->components->len; first += LANES) {
            size_t used = MIN(block->components->len - first, LANES);
            const double *components[LANES];
            for (size_t lane = 0; lane < LANES; lane++) {
                components[lane] = hs_mixture_at(block, first + MIN(lane, used - 1));
            }
            for (size_t i = start; i < end; i++) {
                if (nodes[i]->level != nodes[i - 1]->level) {
                    gather_shares(components, offsets[i], nodes[i]->num_branches, shares);
                }
                chances[i] = node_chances(nodes[i], shares, chances);
                for (size_t lane = 0; entered[i] && lane < used; lane++) {
                    totals[i] += components[lane][0] * chances[i].of[lane];
                }
            }
        }
        for (size_t i = start; i < end; i++) {
            fill_lanes(&chances[i], totals[i]);
        }
    }
    sums[0] += weight * chances[self->holds->index].of[0];
    sums[1] += weight * chances[self->fails->index].of[0];
}

double
hs_diagram_chance(const hs_diagram_t *self, const hs_mixture_t *const *mares,
                  const hs_mixture_t *const *stallions, double stallion_share)
{
    bool alike = true;
    for (size_t level = 0; level < self->loci->len; level++) {
        alike &= !hs_diagram_locus(self, level)->asked || mares[level] == stallions[level];
    }
    double sums[2] = { 0, 0 };
    add_chances(self, mares, alike ? 1 : 1 - stallion_share, sums);
    if (!alike) {
        add_chances(self, stallions, stallion_share, sums);
    }
    return sums[0] + sums[1] > 0 ? sums[0] / (sums[0] + sums[1]) : NAN;
}
