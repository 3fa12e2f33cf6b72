#include "analysis/odds/diagram.h"

#include <math.h>
#include <string.h>

/* In branches looked at: some tens of milliseconds. */
enum { MAX_WORK = 1 << 19 };

typedef enum { BOTH, EITHER, FIRST_ONLY } operation_t;

typedef struct {
    hs_diagram_t *diagram;
    GPtrArray *tests[HS_MAX_GENES]; /* by gene index */
    size_t levels[HS_MAX_GENES];
    GPtrArray *genes; /* in the order met */
    GHashTable *rules, *unique, *results;
    hs_decision_t *no, *yes;
    size_t work;
} builder_t;

static guint
hash_node(const void *data)
{
    const hs_decision_t *node = data;
    size_t hash = node->level;
    for (size_t pair = 0; pair < node->num_pairs; pair++) {
        hash = hash * 1000003 + node->next[pair]->index;
    }
    return (guint) hash;
}

static gboolean
same_node(const void *one, const void *other)
{
    const hs_decision_t *a = one, *b = other;
    return a->level == b->level && memcmp(a->next, b->next, a->num_pairs * sizeof(*a->next)) == 0;
}

static void
find_tests(builder_t *builder, const hs_rule_t *rule)
{
    if (!rule || !g_hash_table_add(builder->rules, (void *) rule)) {
        return;
    }
    if (rule->kind == HS_RULE_PAIRS) {
        GPtrArray **tests = &builder->tests[rule->gene->index];
        if (!*tests) {
            *tests = g_ptr_array_new();
            g_ptr_array_add(builder->genes, (void *) rule->gene);
        }
        g_ptr_array_add(*tests, (void *) rule);
    }
    find_tests(builder, rule->left);
    find_tests(builder, rule->right);
}

/* Genes that a rule names together stay together, which keeps the diagram narrow. The last named
 * come first, so that each further term of a long rule adds nodes only at the top. */
static void
order_levels(builder_t *builder, const hs_tie_t *ties)
{
    GArray *loci = builder->diagram->loci;
    for (size_t first = builder->genes->len; first-- > 0;) {
        size_t block = ties[hs_gene_at(builder->genes, first)->index].block;
        for (size_t i = first + 1; i-- > 0;) {
            size_t gene = hs_gene_at(builder->genes, i)->index;
            if (ties[gene].block == block && builder->tests[gene]) {
                g_autoptr(GPtrArray) tests = g_steal_pointer(&builder->tests[gene]);
                builder->levels[gene] = loci->len;
                g_array_append_vals(loci, &ties[gene].locus, 1);
                hs_site_lump(hs_diagram_locus(builder->diagram, loci->len - 1), tests);
            }
        }
    }
}

static hs_decision_t *
new_node(builder_t *builder, size_t level)
{
    const hs_diagram_t *diagram = builder->diagram;
    size_t num_pairs =
        level < diagram->loci->len ? hs_site_num_pairs(hs_diagram_locus(diagram, level)) : 0;
    hs_decision_t *node = g_malloc0(sizeof(*node) + num_pairs * sizeof(*node->next));
    node->level = level;
    node->num_pairs = num_pairs;
    builder->work += num_pairs;
    return node;
}

static hs_decision_t *
keep_node(builder_t *builder, hs_decision_t *node)
{
    node->index = builder->diagram->nodes->len;
    g_ptr_array_add(builder->diagram->nodes, node);
    return node;
}

/* Takes the node, and returns the one node that decides as it does. */
static hs_decision_t *
reduce(builder_t *builder, hs_decision_t *node)
{
    size_t pair = 1;
    while (pair < node->num_pairs && node->next[pair] == node->next[0]) {
        pair++;
    }
    hs_decision_t *same =
        pair == node->num_pairs ? node->next[0] : g_hash_table_lookup(builder->unique, node);
    if (same) {
        g_free(node);
        return same;
    }
    g_hash_table_add(builder->unique, node);
    return keep_node(builder, node);
}

/* The result, where it needs no look at the branches. */
static hs_decision_t *
shortcut(const builder_t *builder, operation_t operation, hs_decision_t *a, hs_decision_t *b)
{
    if (operation == FIRST_ONLY) {
        if (a == b || a == builder->no || b == builder->yes) {
            return builder->no;
        }
        return b == builder->no ? a : NULL;
    }
    const hs_decision_t *decisive = operation == BOTH ? builder->no : builder->yes;
    const hs_decision_t *idle = operation == BOTH ? builder->yes : builder->no;
    if (a == b || a == decisive || b == idle) {
        return a;
    }
    return b == decisive || a == idle ? b : NULL;
}

static hs_decision_t *
combine(builder_t *builder, operation_t operation, hs_decision_t *a, hs_decision_t *b)
{
    hs_decision_t *result = shortcut(builder, operation, a, b);
    if (result || builder->work > MAX_WORK) {
        return result ? result : builder->no;
    }
    /* There are fewer nodes than this odd number, which also spreads the keys' low bits. */
    void *key = GSIZE_TO_POINTER((a->index * 1000003 + b->index) * 3 + operation);
    result = g_hash_table_lookup(builder->results, key);
    if (result) {
        return result;
    }
    hs_decision_t *node = new_node(builder, MIN(a->level, b->level));
    for (size_t pair = 0; pair < node->num_pairs; pair++) {
        node->next[pair] = combine(builder, operation, a->level == node->level ? a->next[pair] : a,
                                   b->level == node->level ? b->next[pair] : b);
    }
    result = reduce(builder, node);
    g_hash_table_insert(builder->results, key, result);
    return result;
}

static hs_decision_t *
build_test(builder_t *builder, const hs_rule_t *rule)
{
    hs_decision_t *node = new_node(builder, builder->levels[rule->gene->index]);
    const hs_site_t *locus = hs_diagram_locus(builder->diagram, node->level);
    for (size_t pair = 0; pair < node->num_pairs; pair++) {
        bool holds = hs_rule_has_pair(rule, hs_site_example(locus, (hs_pair_t) pair));
        node->next[pair] = holds ? builder->yes : builder->no;
    }
    return reduce(builder, node);
}

static hs_decision_t *
build(builder_t *builder, const hs_rule_t *rule)
{
    hs_decision_t *node = g_hash_table_lookup(builder->rules, rule);
    if (node) {
        return node;
    }
    if (rule->kind == HS_RULE_PAIRS) {
        node = build_test(builder, rule);
    } else if (rule->kind == HS_RULE_NOT) {
        node = combine(builder, FIRST_ONLY, builder->yes, build(builder, rule->left));
    } else if (rule->kind == HS_RULE_AND || rule->kind == HS_RULE_OR) {
        hs_decision_t *left = build(builder, rule->left);
        node = combine(builder, rule->kind == HS_RULE_AND ? BOTH : EITHER, left,
                       build(builder, rule->right));
    } else {
        node = rule->kind == HS_RULE_TRUE ? builder->yes : builder->no;
    }
    g_hash_table_insert(builder->rules, (void *) rule, node);
    return node;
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
        for (size_t pair = 0; pair < node->num_pairs; pair++) {
            reached[node->next[pair]->index] = true;
        }
    }
    g_ptr_array_sort(self->nodes, deepest_first);
    for (size_t i = 0; i < self->nodes->len; i++) {
        ((hs_decision_t *) self->nodes->pdata[i])->index = i;
    }
}

hs_diagram_t *
hs_diagram_new(const hs_tie_t *ties, const hs_rule_t *rule, const hs_rule_t *given)
{
    g_autoptr(hs_diagram_t) self = g_new0(hs_diagram_t, 1);
    self->loci = g_array_new(false, false, sizeof(hs_site_t));
    self->nodes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) genes = g_ptr_array_new();
    g_autoptr(GHashTable) rules = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unique = g_hash_table_new(hash_node, same_node);
    g_autoptr(GHashTable) results = g_hash_table_new(NULL, NULL);
    builder_t builder = {
        .diagram = self, .genes = genes, .rules = rules, .unique = unique, .results = results
    };
    find_tests(&builder, given);
    find_tests(&builder, rule);
    g_hash_table_remove_all(rules);
    order_levels(&builder, ties);
    builder.no = keep_node(&builder, new_node(&builder, self->loci->len));
    builder.yes = keep_node(&builder, new_node(&builder, self->loci->len));

    hs_decision_t *among = given ? build(&builder, given) : builder.yes;
    hs_decision_t *wanted = build(&builder, rule);
    self->holds = combine(&builder, BOTH, among, wanted);
    self->fails = combine(&builder, FIRST_ONLY, among, wanted);
    if (builder.work > MAX_WORK) {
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
        g_free(self);
    }
}

/* Adds `weight` times the chances of `holds` and `fails` to `sums`. */
static void
add_chances(const hs_diagram_t *self, const hs_mixture_t *const *horses, double weight,
            double sums[2])
{
    hs_decision_t *const *nodes = (hs_decision_t *const *) self->nodes->pdata;
    size_t count = self->nodes->len;
    /* Each node's chance of "yes": in the part at hand while its block is summed, then in all. */
    g_autofree double *chances = g_new0(double, 2 * count);
    g_autofree size_t *offsets = g_new0(size_t, count);
    double *totals = chances + count;
    chances[1] = 1;
    for (size_t start = 2, end = 2; start < count; start = end) {
        const hs_mixture_t *block = horses[nodes[start]->level];
        for (; end < count && horses[nodes[end]->level] == block; end++) {
            const hs_gene_t *gene = hs_diagram_locus(self, nodes[end]->level)->gene;
            offsets[end] = block->offsets[hs_mixture_find(block, gene)];
        }
        for (size_t p = 0; p < block->parts->len; p++) {
            const double *part = hs_mixture_part(block, p);
            for (size_t i = start; i < end; i++) {
                double chance = 0;
                for (size_t pair = 0; pair < nodes[i]->num_pairs; pair++) {
                    chance += part[offsets[i] + pair] * chances[nodes[i]->next[pair]->index];
                }
                chances[i] = chance;
                totals[i] += part[0] * chance;
            }
        }
        memcpy(chances + start, totals + start, (end - start) * sizeof(*chances));
    }
    sums[0] += weight * chances[self->holds->index];
    sums[1] += weight * chances[self->fails->index];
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
