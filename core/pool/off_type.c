/* A horse is matched facet by facet. Each feature that it has narrows the founders to those that
 * have it too, and it is like a founder if any is left at the end. Genes that no later facet reads
 * are forgotten on the way, so that few different sets of founders are ever met. */
#include "core/pool/off_type.h"

#include "core/catalogue/decision.h"
#include "core/catalogue/rule_search.h"

/* In branches looked at: a few tenths of a second. */
enum { MOST_WORK = 1 << 23 };

typedef struct {
    const hs_gene_t *gene;
    unsigned *class_of; /* by pair: those that no rule tells apart */
    bool varies;        /* it has more than one possible pair */
    size_t readers;     /* the facets that read it */
    size_t last_step;   /* 1 + the step of the last of them */
} locus_t;

typedef struct {
    hs_decisions_t *decisions;
    bool *const *possible;
    GArray *loci;      /* locus_t, by level */
    GPtrArray *steps;  /* for each facet, a GPtrArray of where each feature, or none, holds */
    hs_rule_t **rules; /* by node */
} matcher_t;

static locus_t *
locus_at(const matcher_t *self, size_t level)
{
    return &g_array_index(self->loci, locus_t, level);
}

static void
locus_clear(void *data)
{
    g_free(((locus_t *) data)->class_of);
}

/* The markings go first: each leaves the founders in one of a few states, where colours leave them
 * in a hundred. */
static const hs_facet_t *
facet_of_step(const GPtrArray *facets, size_t step)
{
    return hs_facet_at(facets, facets->len - 1 - step);
}

/* Notes the tests of the facet with that step, counted from 1, or of the founders for 0. */
static void
note_tests(matcher_t *self, const GPtrArray *tests, size_t step, GHashTable *split, size_t *places)
{
    HS_FOR_EACH_POINTER (const hs_rule_t, test, tests) {
        const hs_gene_t *gene = test->gene;
        if (places[gene->index] == 0) {
            locus_t added = { .gene = gene,
                              .class_of = g_new0(unsigned, gene->num_pairs),
                              .varies = hs_only_pair(gene, self->possible[gene->index]) < 0 };
            places[gene->index] = g_array_append_val(self->loci, added)->len;
        }
        locus_t *locus = locus_at(self, places[gene->index] - 1);
        locus->readers += locus->last_step != step;
        locus->last_step = step;
        if (locus->varies && g_hash_table_add(split, (void *) test)) {
            hs_rule_split_classes(test, locus->class_of);
        }
    }
}

static int
most_read_first(const void *left, const void *right)
{
    const locus_t *a = left, *b = right;
    return a->readers != b->readers ? (a->readers < b->readers ? 1 : -1)
                                    : hs_gene_compare(a->gene, b->gene);
}

/* The genes that decide what can be seen are asked first, which keeps the diagrams narrow. */
static void
add_levels(matcher_t *self, const GPtrArray *facets, const hs_rule_t *founders)
{
    size_t places[HS_MAX_GENES] = { 0 };
    g_autoptr(GHashTable) split = g_hash_table_new(NULL, NULL);
    for (size_t step = 0; step <= facets->len; step++) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        g_autoptr(GPtrArray) tests = g_ptr_array_new();
        const hs_facet_t *facet = step > 0 ? facet_of_step(facets, step - 1) : NULL;
        for (size_t i = 0; i < (facet != NULL ? facet->features->len : 1); i++) {
            hs_rule_tests(facet != NULL ? hs_feature_at(facet, i)->rule : founders, seen, tests);
        }
        note_tests(self, tests, step, split, places);
    }
    g_array_sort(self->loci, most_read_first);
    HS_FOR_EACH (const locus_t, locus, self->loci) {
        hs_decisions_add_level(
            self->decisions, locus->gene,
            hs_class_examples(locus->gene, locus->class_of, self->possible[locus->gene->index]));
    }
}

static void
add_step(matcher_t *self, const hs_facet_t *facet)
{
    hs_decisions_t *decisions = self->decisions;
    GPtrArray *cases = g_ptr_array_new();
    hs_decision_t *none = decisions->yes;
    for (size_t i = 0; i < facet->features->len; i++) {
        hs_decision_t *has = hs_decisions_of_rule(decisions, hs_feature_at(facet, i)->rule);
        none = hs_decisions_combine(decisions, HS_FIRST_ONLY, none, has);
        if (has != decisions->no) {
            g_ptr_array_add(cases, has);
        }
    }
    g_ptr_array_add(cases, none);
    g_ptr_array_add(self->steps, cases);
}

/* Among `horses`, it holds for those whose features from this step on are those of one of
 * `founders`. Both sets are alike in the steps before. */
static hs_decision_t *
match(matcher_t *self, size_t step, hs_decision_t *horses, hs_decision_t *founders)
{
    hs_decisions_t *decisions = self->decisions;
    if (founders == decisions->no || step == self->steps->len || hs_decisions_gave_up(decisions)) {
        return founders == decisions->no ? founders : decisions->yes;
    }
    for (size_t level = self->loci->len; level-- > 0;) {
        if (locus_at(self, level)->last_step == step) {
            horses = hs_decisions_forget(decisions, horses, level);
            founders = hs_decisions_forget(decisions, founders, level);
        }
    }
    if (horses == founders) {
        return decisions->yes;
    }
    size_t operation = HS_OWN_OPERATIONS + step;
    hs_decision_t *like = hs_decisions_recall(decisions, operation, horses->index, founders->index);
    if (like != NULL) {
        return like;
    }
    /* Features that lead on alike are joined first, which spares most of the work. */
    const GPtrArray *cases = self->steps->pdata[step];
    g_autoptr(GPtrArray) rests = g_ptr_array_new();
    g_autoptr(GPtrArray) joined = g_ptr_array_new();
    for (size_t i = 0; i < cases->len; i++) {
        hs_decision_t *alike = hs_decisions_combine(decisions, HS_BOTH, horses, cases->pdata[i]);
        if (alike == decisions->no) {
            continue;
        }
        hs_decision_t *rest =
            match(self, step + 1, alike,
                  hs_decisions_combine(decisions, HS_BOTH, founders, cases->pdata[i]));
        guint place = rests->len;
        if (!g_ptr_array_find(rests, rest, &place)) {
            g_ptr_array_add(rests, rest);
            g_ptr_array_add(joined, decisions->no);
        }
        joined->pdata[place] =
            hs_decisions_combine(decisions, HS_EITHER, joined->pdata[place], cases->pdata[i]);
    }
    like = rests->len == 1 ? rests->pdata[0] : decisions->no;
    for (size_t i = 0; rests->len > 1 && i < rests->len; i++) {
        hs_decision_t *part =
            hs_decisions_combine(decisions, HS_BOTH, joined->pdata[i], rests->pdata[i]);
        like = hs_decisions_combine(decisions, HS_EITHER, like, part);
    }
    return hs_decisions_remember(decisions, operation, horses->index, founders->index, like);
}

/* The possible pairs that lead from the node to `next`. */
static hs_rule_t *
branch_rule(const matcher_t *self, const hs_decision_t *node, const hs_decision_t *next)
{
    const locus_t *locus = locus_at(self, node->level);
    const GArray *examples = self->decisions->examples->pdata[node->level];
    size_t num_pairs = locus->gene->num_pairs;
    g_autofree bool *classes = g_new0(bool, num_pairs);
    g_autofree bool *pairs = g_new(bool, num_pairs);
    for (size_t branch = 0; branch < node->num_branches; branch++) {
        classes[locus->class_of[g_array_index(examples, hs_pair_t, branch)]] =
            node->next[branch] == next;
    }
    for (size_t pair = 0; pair < num_pairs; pair++) {
        pairs[pair] = classes[locus->class_of[pair]];
    }
    return hs_rule_pairs(locus->gene, pairs);
}

/* Borrowed. */
static const hs_rule_t *
rule_of_node(matcher_t *self, const hs_decision_t *node)
{
    if (self->rules[node->index] != NULL) {
        return self->rules[node->index];
    }
    hs_rule_t *rule = hs_rule_constant(node == self->decisions->yes);
    for (size_t branch = 0; branch < node->num_branches; branch++) {
        const hs_decision_t *next = node->next[branch];
        size_t first = 0;
        while (node->next[first] != next) {
            first++;
        }
        if (first == branch) {
            rule = hs_rule_or(rule, hs_rule_and(hs_rule_ref(rule_of_node(self, next)),
                                                branch_rule(self, node, next)));
        }
    }
    return self->rules[node->index] = rule;
}

hs_rule_t *
hs_unlike_founders(const GPtrArray *facets, const hs_rule_t *founders, bool *const *possible)
{
    g_autoptr(hs_decisions_t) decisions = hs_decisions_new(MOST_WORK);
    g_autoptr(GArray) loci = hs_owning_array(locus_t, locus_clear);
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    matcher_t self = { decisions, possible, loci, steps, NULL };
    add_levels(&self, facets, founders);
    for (size_t step = 0; step < facets->len; step++) {
        add_step(&self, facet_of_step(facets, step));
    }
    hs_decision_t *like =
        match(&self, 0, decisions->yes, hs_decisions_of_rule(decisions, founders));
    hs_decision_t *unlike = hs_decisions_combine(decisions, HS_FIRST_ONLY, decisions->yes, like);
    if (hs_decisions_gave_up(decisions)) {
        return NULL;
    }
    g_autofree hs_rule_t **rules = self.rules = g_new0(hs_rule_t *, decisions->nodes->len);
    hs_rule_t *rule = hs_rule_ref(rule_of_node(&self, unlike));
    for (size_t i = 0; i < decisions->nodes->len; i++) {
        hs_rule_unref(rules[i]);
    }
    return rule;
}
