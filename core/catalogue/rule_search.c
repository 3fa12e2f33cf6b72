/* Backtracking in three-valued logic. A gene tries one pair from each class of pairs that the rule
 * cannot tell apart. */
#include "core/catalogue/rule_search.h"

enum { MAX_STEPS = 2000000, UNCHOSEN = -1, UNMET = -2 };

typedef enum { NO, MAYBE, YES } truth_t;

typedef struct {
    const hs_rule_t *rule;
    bool *const *possible;
    size_t steps;
    int chosen[HS_MAX_GENES];      /* a pair, UNCHOSEN or UNMET */
    GArray *classes[HS_MAX_GENES]; /* hs_pair_t, one for each class; made when first needed */
} search_t;

int
hs_only_pair(const hs_gene_t *gene, const bool *possible)
{
    const bool *first = possible != NULL ? memchr(possible, true, gene->num_pairs) : NULL;
    size_t pair = first != NULL ? (size_t) (first - possible) : 0;
    return first != NULL && memchr(first + 1, true, gene->num_pairs - pair - 1) == NULL ? (int) pair
                                                                                        : UNCHOSEN;
}

/* Where the answer is MAYBE, `open` is a gene that it waits for. */
static truth_t
evaluate(search_t *self, const hs_rule_t *rule, const hs_gene_t **open)
{
    self->steps++;
    if (rule->kind == HS_RULE_PAIRS) {
        size_t gene = rule->gene->index;
        /* In a breed, most genes leave no choice. */
        if (self->chosen[gene] == UNMET) {
            self->chosen[gene] = hs_only_pair(rule->gene, self->possible[gene]);
        }
        int pair = self->chosen[gene];
        *open = rule->gene;
        return pair == UNCHOSEN ? MAYBE : hs_rule_has_pair(rule, (hs_pair_t) pair) ? YES : NO;
    }
    if (rule->left == NULL) {
        return rule->kind == HS_RULE_TRUE ? YES : NO;
    }
    truth_t left = evaluate(self, rule->left, open);
    if (rule->kind == HS_RULE_NOT) {
        return YES - left;
    }
    if (left == (rule->kind == HS_RULE_AND ? NO : YES)) {
        return left;
    }
    const hs_gene_t *later = NULL;
    truth_t right = evaluate(self, rule->right, left == MAYBE ? &later : open);
    return rule->kind == HS_RULE_AND ? MIN(left, right) : MAX(left, right);
}

void
hs_rule_split_classes(const hs_rule_t *self, unsigned *class_of)
{
    g_autofree unsigned *renamed = g_new0(unsigned, 2 * self->gene->num_pairs);
    unsigned num_classes = 0;
    for (size_t pair = 0; pair < self->gene->num_pairs; pair++) {
        unsigned *part = &renamed[2 * class_of[pair] + hs_rule_has_pair(self, (hs_pair_t) pair)];
        if (*part == 0) {
            *part = ++num_classes;
        }
        class_of[pair] = *part - 1;
    }
}

unsigned *
hs_pair_classes(const GPtrArray *tests, const hs_gene_t *gene)
{
    unsigned *class_of = g_new0(unsigned, gene->num_pairs);
    HS_FOR_EACH_POINTER (const hs_rule_t, test, tests) {
        if (test->gene == gene) {
            hs_rule_split_classes(test, class_of);
        }
    }
    return class_of;
}

GArray *
hs_class_examples(const hs_gene_t *gene, const unsigned *class_of, const bool *possible)
{
    g_autofree bool *seen = g_new0(bool, gene->num_pairs);
    GArray *pairs = g_array_new(false, false, sizeof(hs_pair_t));
    for (size_t i = 0; i < gene->num_pairs; i++) {
        if ((possible == NULL || possible[i]) && !seen[class_of[i]]) {
            hs_pair_t pair = (hs_pair_t) i;
            seen[class_of[i]] = true;
            g_array_append_val(pairs, pair);
        }
    }
    return pairs;
}

/* Splits each class of the gene's pairs by every set that the rule holds. */
static void
refine(search_t *self, const hs_rule_t *rule, const hs_gene_t *gene, unsigned *class_of)
{
    for (; rule != NULL; rule = rule->right) {
        self->steps++;
        if (rule->gene == gene) {
            hs_rule_split_classes(rule, class_of);
        }
        refine(self, rule->left, gene, class_of);
    }
}

static bool
search(search_t *self, GPtrArray *owned)
{
    const hs_gene_t *gene = NULL;
    truth_t truth = evaluate(self, self->rule, &gene);
    if (truth != MAYBE || gene == NULL || self->steps > MAX_STEPS) {
        return truth != NO;
    }
    if (self->classes[gene->index] == NULL) {
        g_autofree unsigned *class_of = g_new0(unsigned, gene->num_pairs);
        refine(self, self->rule, gene, class_of);
        self->classes[gene->index] = hs_class_examples(
            gene, class_of, self->possible != NULL ? self->possible[gene->index] : NULL);
        g_ptr_array_add(owned, self->classes[gene->index]);
    }
    const GArray *pairs = self->classes[gene->index];
    for (size_t i = 0; i < pairs->len; i++) {
        self->chosen[gene->index] = g_array_index(pairs, hs_pair_t, i);
        if (search(self, owned)) {
            return true;
        }
    }
    self->chosen[gene->index] = UNCHOSEN;
    return false;
}

bool
hs_rule_can_hold(const hs_rule_t *self, bool *const *possible)
{
    if (self->left == NULL && (possible == NULL || self->kind != HS_RULE_PAIRS)) {
        return self->kind != HS_RULE_FALSE; /* an empty set has folded to a constant */
    }
    search_t state = { .rule = self, .possible = possible };
    for (size_t i = 0; i < HS_MAX_GENES; i++) {
        state.chosen[i] = possible != NULL ? UNMET : UNCHOSEN;
    }
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    return search(&state, owned);
}

hs_rule_t *
hs_rule_first_match(const hs_rule_t *when, const GPtrArray *earlier)
{
    hs_rule_t *rule = hs_rule_ref(when);
    /* Sets of pairs come first: they fold, and often leave the other rules nothing to take away. */
    for (int pass = 0; pass < 2; pass++) {
        HS_FOR_EACH_POINTER (const hs_rule_t, taken, earlier) {
            if ((taken->kind == HS_RULE_PAIRS) != (pass == 0)) {
                continue;
            }
            g_autoptr(hs_rule_t) overlap = hs_rule_and(hs_rule_ref(rule), hs_rule_ref(taken));
            if (hs_rule_can_hold(overlap, NULL)) {
                rule = hs_rule_and(rule, hs_rule_not(hs_rule_ref(taken)));
            }
        }
    }
    return rule;
}
