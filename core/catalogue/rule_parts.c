/* Unit propagation: a part that reads one gene settles tests of that gene in the other parts. When
 * that stalls, pairs with which those parts cannot hold are ruled out, and it goes on. */
#include "core/catalogue/rule_parts.h"

#include "core/catalogue/rule_search.h"

typedef struct {
    hs_rule_t *sets[HS_MAX_GENES]; /* by gene index: the pairs that are left, or NULL for all */
    GPtrArray *others;
    bool narrowed, never;
} parts_t;

/* Takes the rule. */
static void
add_part(parts_t *self, hs_rule_t *rule)
{
    g_autoptr(hs_rule_t) part = rule;
    if (part->kind == HS_RULE_AND) {
        add_part(self, hs_rule_ref(part->left));
        add_part(self, hs_rule_ref(part->right));
    } else if (part->kind == HS_RULE_NOT && part->left->kind == HS_RULE_OR) {
        add_part(self, hs_rule_not(hs_rule_ref(part->left->left)));
        add_part(self, hs_rule_not(hs_rule_ref(part->left->right)));
    } else if (part->kind == HS_RULE_PAIRS && !self->never) {
        hs_rule_t **set = &self->sets[part->gene->index];
        *set = *set != NULL ? hs_rule_and(*set, hs_rule_ref(part)) : hs_rule_ref(part);
        self->never = (*set)->kind == HS_RULE_FALSE;
        self->narrowed = true;
    } else if (part->left != NULL) {
        g_ptr_array_add(self->others, g_steal_pointer(&part));
    } else {
        self->never |= part->kind == HS_RULE_FALSE;
    }
}

/* Takes the test, which may have become a constant already. */
static hs_rule_t *
settle_test(const parts_t *self, hs_rule_t *test)
{
    const hs_rule_t *set = test->kind == HS_RULE_PAIRS ? self->sets[test->gene->index] : NULL;
    bool found[2] = { false, false };
    for (size_t pair = 0; set != NULL && pair < set->num_pairs; pair++) {
        found[hs_rule_has_pair(test, (hs_pair_t) pair)] |= set->pairs[pair];
    }
    if (found[0] == found[1]) {
        return test;
    }
    hs_rule_unref(test);
    return hs_rule_constant(found[1]);
}

/* `done` keeps what has been settled, since rules share their parts. */
static hs_rule_t *
settle(const parts_t *self, const hs_rule_t *rule, GHashTable *done)
{
    hs_rule_t *settled = g_hash_table_lookup(done, rule);
    if (settled != NULL) {
        return hs_rule_ref(settled);
    }
    if (rule->left == NULL) {
        settled = hs_rule_ref(rule);
    } else if (rule->kind == HS_RULE_NOT) {
        settled = hs_rule_not(settle(self, rule->left, done));
    } else {
        settled = (rule->kind == HS_RULE_AND ? hs_rule_and : hs_rule_or)(
            settle(self, rule->left, done), settle(self, rule->right, done));
    }
    settled = settle_test(self, settled);
    g_hash_table_insert(done, (void *) rule, hs_rule_ref(settled));
    return settled;
}

/* Rules out the gene's pairs that the parts which read it do not allow. */
static void
probe_gene(parts_t *self, const hs_gene_t *gene, const GPtrArray *tests, const bool *reads)
{
    g_autoptr(hs_rule_t) all = hs_rule_constant(true);
    for (size_t i = 0; i < self->others->len; i++) {
        if (reads[i * HS_MAX_GENES + gene->index]) {
            all = hs_rule_and(all, hs_rule_ref(self->others->pdata[i]));
        }
    }
    g_autofree unsigned *class_of = hs_pair_classes(tests, gene);
    bool *possible[HS_MAX_GENES];
    for (size_t g = 0; g < HS_MAX_GENES; g++) {
        possible[g] = self->sets[g] != NULL ? self->sets[g]->pairs : NULL;
    }
    g_autoptr(GArray) examples = hs_class_examples(gene, class_of, possible[gene->index]);
    g_autofree bool *class = g_new(bool, gene->num_pairs);
    g_autoptr(hs_rule_t) left = hs_rule_constant(true);
    possible[gene->index] = class;
    HS_FOR_EACH (const hs_pair_t, example, examples) {
        for (size_t pair = 0; pair < gene->num_pairs; pair++) {
            class[pair] = class_of[pair] == class_of[*example];
        }
        if (!hs_rule_can_hold(all, possible)) {
            left = hs_rule_and(left, hs_rule_not(hs_rule_pairs(gene, class)));
        }
    }
    add_part(self, g_steal_pointer(&left));
}

static void
probe(parts_t *self)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_autofree bool *reads = g_new0(bool, (size_t) self->others->len *HS_MAX_GENES);
    for (size_t i = 0; i < self->others->len; i++) {
        hs_rule_tests(self->others->pdata[i], seen, tests);
        hs_rule_genes(self->others->pdata[i], reads + i * HS_MAX_GENES);
    }
    for (size_t i = 0; i < tests->len && !self->narrowed && !self->never; i++) {
        const hs_gene_t *gene = ((const hs_rule_t *) tests->pdata[i])->gene;
        if (g_hash_table_add(seen, (void *) gene)) {
            probe_gene(self, gene, tests, reads);
        }
    }
}

GPtrArray *
hs_rule_parts(const hs_rule_t *self)
{
    parts_t state = { .others = hs_rules_new() };
    add_part(&state, hs_rule_ref(self));
    for (state.narrowed = true; state.narrowed && !state.never;) {
        g_autoptr(GPtrArray) earlier = state.others;
        g_autoptr(GHashTable) done =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) hs_rule_unref);
        state.others = hs_rules_new();
        state.narrowed = false;
        for (size_t i = 0; i < earlier->len && !state.never; i++) {
            add_part(&state, settle(&state, earlier->pdata[i], done));
        }
        probe(&state);
    }
    GPtrArray *parts = hs_rules_new();
    for (size_t g = 0; g < HS_MAX_GENES; g++) {
        if (state.sets[g] != NULL) {
            g_ptr_array_add(parts, state.sets[g]);
        }
    }
    g_ptr_array_extend_and_steal(parts, state.others);
    if (state.never) {
        g_ptr_array_set_size(parts, 0);
        g_ptr_array_add(parts, hs_rule_constant(false));
    }
    return parts;
}

hs_rule_t *
hs_rule_simplify(hs_rule_t *self)
{
    g_autoptr(hs_rule_t) taken = self;
    g_autoptr(GPtrArray) parts = hs_rule_parts(taken);
    hs_rule_t *all = hs_rule_constant(true);
    HS_FOR_EACH_POINTER (const hs_rule_t, part, parts) {
        all = hs_rule_and(all, hs_rule_ref(part));
    }
    return all;
}
