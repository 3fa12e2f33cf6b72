#include "core/catalogue/rule.h"

#include "core/catalogue/allele_names.h"

static hs_rule_t *
rule_new(hs_rule_kind_t kind, hs_rule_t *left, hs_rule_t *right)
{
    hs_rule_t *self = g_atomic_rc_box_new(hs_rule_t);
    *self = (hs_rule_t){ .kind = kind, .left = left, .right = right };
    return self;
}

hs_rule_t *
hs_rule_constant(bool value)
{
    return rule_new(value ? HS_RULE_TRUE : HS_RULE_FALSE, NULL, NULL);
}

/* Takes `pairs`. */
static hs_rule_t *
rule_of_set(const hs_gene_t *gene, bool *pairs)
{
    bool first = pairs[0];
    if (memchr(pairs, !first, gene->num_pairs) == NULL) {
        g_free(pairs);
        return hs_rule_constant(first);
    }
    hs_rule_t *self = rule_new(HS_RULE_PAIRS, NULL, NULL);
    self->gene = gene;
    self->num_pairs = gene->num_pairs;
    self->pairs = pairs;
    return self;
}

hs_rule_t *
hs_rule_pairs(const hs_gene_t *gene, const bool *pairs)
{
    return rule_of_set(gene, g_memdup2(pairs, gene->num_pairs));
}

hs_rule_t *
hs_rule_is(const hs_gene_t *gene, hs_pair_t pair)
{
    bool *pairs = g_new0(bool, gene->num_pairs);
    pairs[pair] = true;
    return rule_of_set(gene, pairs);
}

hs_rule_t *
hs_rule_has(const hs_gene_t *gene, hs_allele_t allele)
{
    bool *pairs = g_new0(bool, gene->num_pairs);
    for (unsigned other = 0; other < gene->num_alleles; other++) {
        pairs[hs_pair(allele, other)] = true;
    }
    return rule_of_set(gene, pairs);
}

hs_rule_t *
hs_rule_stallion(const hs_gene_t *sex)
{
    return hs_rule_has(sex, sex->placeholder);
}

hs_rule_t *
hs_rule_harmful(const hs_gene_t *gene)
{
    bool *pairs = g_new0(bool, gene->num_pairs);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        pairs[pair] = hs_effects_harm(&gene->effects[pair]);
    }
    if (gene->sex_linked) {
        pairs[hs_pair(gene->placeholder, gene->placeholder)] = false; /* no horse has it */
    }
    return rule_of_set(gene, pairs);
}

hs_rule_t *
hs_rule_outcomes(const hs_gene_t *gene, hs_outcome_property_t property)
{
    hs_rule_t *any = hs_rule_constant(false);
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        if (hs_outcome_is(&gene->outcomes[i], property)) {
            any = hs_rule_or(any, hs_rule_ref(gene->outcomes[i].rule));
        }
    }
    return any;
}

/* Takes `rule`. */
static hs_rule_t *
with_part(const hs_gene_t *gene, hs_rule_t *rule)
{
    return gene->part_of != NULL ? hs_rule_and(hs_rule_shows(gene->part_of), rule) : rule;
}

hs_rule_t *
hs_rule_shows(const hs_gene_t *gene)
{
    /* Few outcomes are silent, so ruling those out makes the smaller rule. */
    hs_rule_t *unshown = hs_rule_outcomes(gene, HS_SILENT);
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        const hs_outcome_t *outcome = &gene->outcomes[i];
        if (outcome->needs != NULL) {
            unshown = hs_rule_or(unshown, hs_rule_and(hs_rule_ref(outcome->rule),
                                                      hs_rule_not(hs_rule_ref(outcome->needs))));
        }
    }
    return with_part(gene, hs_rule_not(unshown));
}

hs_rule_t *
hs_rule_shows_outcome(const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    hs_rule_t *rule = outcome->shows ? hs_rule_ref(outcome->rule) : hs_rule_constant(false);
    return with_part(gene, outcome->needs != NULL ? hs_rule_and(rule, hs_rule_ref(outcome->needs))
                                                  : rule);
}

hs_rule_t *
hs_rule_pattern(const hs_gene_t *gene, const char *text, GError **error)
{
    g_auto(GStrv) sides = hs_pair_split(gene->key, text, error);
    if (sides == NULL) {
        return NULL;
    }
    bool same = strcmp(sides[1], "same") == 0 && hs_gene_allele(gene, "same") < 0;
    bool first[HS_MAX_ALLELES] = { false };
    bool second[HS_MAX_ALLELES] = { false };
    if (!hs_gene_mark_alleles(gene, sides[0], first, error) ||
        (!same && !hs_gene_mark_alleles(gene, sides[1], second, error))) {
        return NULL;
    }
    bool *pairs = g_new0(bool, gene->num_pairs);
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        for (unsigned b = 0; first[a] && b < gene->num_alleles; b++) {
            pairs[hs_pair(a, b)] |= same ? a == b : second[b];
        }
    }
    return rule_of_set(gene, pairs);
}

static bool
is_constant(const hs_rule_t *self)
{
    return self->kind == HS_RULE_TRUE || self->kind == HS_RULE_FALSE;
}

/* A set's members among all the pairs that its gene now has. */
static bool *
copy_set(const hs_rule_t *self)
{
    bool *pairs = g_new0(bool, self->gene->num_pairs);
    memcpy(pairs, self->pairs, self->num_pairs);
    return pairs;
}

hs_rule_t *
hs_rule_not(hs_rule_t *operand)
{
    if (operand->kind == HS_RULE_AND || operand->kind == HS_RULE_OR) {
        return rule_new(HS_RULE_NOT, operand, NULL);
    }
    g_autoptr(hs_rule_t) folded = operand;
    if (is_constant(folded)) {
        return hs_rule_constant(folded->kind == HS_RULE_FALSE);
    }
    if (folded->kind == HS_RULE_NOT) {
        return hs_rule_ref(folded->left);
    }
    bool *pairs = copy_set(folded);
    for (size_t pair = 0; pair < folded->gene->num_pairs; pair++) {
        pairs[pair] = !pairs[pair];
    }
    return rule_of_set(folded->gene, pairs);
}

static hs_rule_t *
join(hs_rule_kind_t kind, hs_rule_t *left, hs_rule_t *right)
{
    hs_rule_kind_t neutral = kind == HS_RULE_AND ? HS_RULE_TRUE : HS_RULE_FALSE;
    hs_rule_t *folded = NULL;
    if (is_constant(left)) {
        folded = hs_rule_ref(left->kind == neutral ? right : left);
    } else if (is_constant(right)) {
        folded = hs_rule_ref(right->kind == neutral ? left : right);
    } else if (left->kind == HS_RULE_PAIRS && left->gene == right->gene) {
        bool *pairs = copy_set(left);
        g_autofree bool *others = copy_set(right);
        size_t num_pairs = left->gene->num_pairs;
        for (size_t pair = 0; pair < num_pairs; pair++) {
            pairs[pair] =
                kind == HS_RULE_AND ? pairs[pair] & others[pair] : pairs[pair] | others[pair];
        }
        folded = rule_of_set(left->gene, pairs);
    } else {
        return rule_new(kind, left, right);
    }
    hs_rule_unref(left);
    hs_rule_unref(right);
    return folded;
}

hs_rule_t *
hs_rule_and(hs_rule_t *left, hs_rule_t *right)
{
    return join(HS_RULE_AND, left, right);
}

hs_rule_t *
hs_rule_or(hs_rule_t *left, hs_rule_t *right)
{
    return join(HS_RULE_OR, left, right);
}

hs_rule_t *
hs_rule_any(hs_rule_t *const *rules, size_t count)
{
    if (count <= 1) {
        return count == 1 ? hs_rule_ref(rules[0]) : hs_rule_constant(false);
    }
    return hs_rule_or(hs_rule_any(rules, count / 2),
                      hs_rule_any(rules + count / 2, count - count / 2));
}

hs_rule_t *
hs_rule_ref(const hs_rule_t *self)
{
    return self != NULL ? g_atomic_rc_box_acquire((hs_rule_t *) self) : NULL;
}

static void
rule_clear(void *data)
{
    hs_rule_t *self = data;
    g_free(self->pairs);
    hs_rule_unref(self->left);
    hs_rule_unref(self->right);
}

void
hs_rule_unref(hs_rule_t *self)
{
    if (self != NULL) {
        g_atomic_rc_box_release_full(self, rule_clear);
    }
}

GPtrArray *
hs_rules_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify) hs_rule_unref);
}

bool
hs_rule_holds(const hs_rule_t *self, const hs_horse_t *horse)
{
    switch (self->kind) {
    case HS_RULE_PAIRS:
        return hs_rule_has_pair(self, horse->pairs[self->gene->index]);
    case HS_RULE_NOT:
        return !hs_rule_holds(self->left, horse);
    case HS_RULE_AND:
        /* A set of pairs is quick to ask, and may spare a walk through all the rest. */
        return self->right->kind == HS_RULE_PAIRS
                   ? hs_rule_holds(self->right, horse) && hs_rule_holds(self->left, horse)
                   : hs_rule_holds(self->left, horse) && hs_rule_holds(self->right, horse);
    case HS_RULE_OR:
        return hs_rule_holds(self->left, horse) || hs_rule_holds(self->right, horse);
    default:
        return self->kind == HS_RULE_TRUE;
    }
}

void
hs_rule_genes(const hs_rule_t *self, bool *reads)
{
    for (; self != NULL; self = self->right) {
        if (self->kind == HS_RULE_PAIRS) {
            reads[self->gene->index] = true;
        }
        hs_rule_genes(self->left, reads);
    }
}

void
hs_rule_tests(const hs_rule_t *self, GHashTable *seen, GPtrArray *tests)
{
    if (self == NULL || !g_hash_table_add(seen, (void *) self)) {
        return;
    }
    if (self->kind == HS_RULE_PAIRS) {
        g_ptr_array_add(tests, (void *) self);
    }
    hs_rule_tests(self->left, seen, tests);
    hs_rule_tests(self->right, seen, tests);
}
