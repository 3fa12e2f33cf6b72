/* The founders against their first foals. */
#include "analysis/validate/review.h"
#include "core/text/words.h"

/* A gene is blamed for an off-type when this share of such foals has a pair that no founder has. */
static const double blame_share = 0.9;

static bool
is_part_of_type(const hs_gene_t *gene)
{
    return gene == NULL || gene->kind == HS_KIND_COAT || gene->kind == HS_KIND_EYE ||
           gene->kind == HS_KIND_DISORDER || gene->kind == HS_KIND_DIET ||
           gene->kind == HS_KIND_OTHER;
}

/* Takes the rule. What no horse of the breed can ever be is left out. */
static void
add_look(hs_review_t *self, const hs_gene_t *gene, const char *id, const char *name,
         hs_rule_t *rule)
{
    if (!hs_rule_can_hold(rule, self->possible)) {
        hs_rule_unref(rule);
        return;
    }
    hs_look_t look = { .gene = gene, .id = g_strdup(id), .name = g_strdup(name), .rule = rule };
    look.founders = hs_odds_chance(self->founders, rule, NULL);
    look.foals = hs_odds_dies_out(self->foals) ? (hs_chance_t){ .exact = true }
                                               : hs_odds_chance(self->foals, rule, NULL);
    look.off_type = is_part_of_type(gene) && look.founders.exact && look.founders.probability == 0;
    g_array_append_val(self->looks, look);
}

static int
commonest_first(const void *left, const void *right)
{
    const hs_look_t *a = left;
    const hs_look_t *b = right;
    double gap = (b->founders.probability + b->foals.probability) -
                 (a->founders.probability + a->foals.probability);
    return (gap > 0) - (gap < 0);
}

static void
add_colours(hs_review_t *self)
{
    const hs_class_t *colour = &self->catalogue->colour;
    for (size_t i = 0; i < colour->num_outcomes; i++) {
        const hs_outcome_t *outcome = &colour->outcomes[i];
        add_look(self, NULL, outcome->id, outcome->id, hs_rule_ref(outcome->rule));
    }
    g_array_sort(self->looks, commonest_first);
}

/* Carriers and wild types look alike, so they count as one. */
static void
add_outcomes(hs_review_t *self, const hs_gene_t *gene)
{
    hs_rule_t *hidden = hs_rule_constant(false);
    bool can_show = false;
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        const hs_outcome_t *outcome = &gene->outcomes[i];
        if (outcome->shows) {
            add_look(self, gene, outcome->id, outcome->name, hs_rule_ref(outcome->rule));
            can_show = can_show || hs_rule_can_hold(outcome->rule, self->possible);
        } else {
            hidden = hs_rule_or(hidden, hs_rule_ref(outcome->rule));
        }
    }
    if (can_show) {
        add_look(self, gene, "not-shown", "Does not show", hidden);
    } else {
        hs_rule_unref(hidden);
    }
}

static void
add_pairs(hs_review_t *self, const hs_gene_t *gene)
{
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (self->possible[gene->index][pair]) {
            g_autofree char *text = hs_gene_pair_text(gene, pair);
            add_look(self, gene, text, text, hs_rule_is(gene, pair));
        }
    }
}

static const hs_gene_t *
find_eye_writer(const hs_review_t *self)
{
    for (size_t i = 0; i < self->catalogue->code_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, i);
        for (size_t o = 0; o < gene->num_outcomes; o++) {
            if (gene->outcomes[o].overwrites_eyes &&
                hs_rule_can_hold(gene->outcomes[o].rule, self->possible)) {
                return gene;
            }
        }
    }
    return NULL;
}

static void
add_gene(hs_review_t *self, const hs_gene_t *gene)
{
    if (gene->kind == HS_KIND_EYE && self->eye_writer != NULL) {
        g_ptr_array_add(self->withheld, gene->key);
    } else if (gene->kind != HS_KIND_PLAIN) {
        add_outcomes(self, gene);
    } else if (self->num_alleles[gene->index] > 1) {
        g_ptr_array_add(self->unknown, gene->key);
        add_pairs(self, gene);
    }
}

/* Marks the pairs that such foals have and no founder has, and returns their share of such foals.
 */
static double
mark_new_pairs(hs_review_t *self, const hs_look_t *look, const hs_gene_t *gene, bool *pairs)
{
    double total = 0;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (self->possible[gene->index][pair] && self->founder_shares[gene->index][pair] == 0) {
            g_autoptr(hs_rule_t) rule = hs_rule_is(gene, pair);
            double share = hs_odds_chance(self->foals, rule, look->rule).probability;
            pairs[pair] = share > 0;
            total += share;
        }
    }
    return total;
}

static char *
find_cause(hs_review_t *self, const hs_look_t *look)
{
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(look->rule, reads);
    g_autoptr(GPtrArray) blamed = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) involved = g_ptr_array_new();
    for (size_t i = 0; i < self->catalogue->code_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, i);
        if (reads[gene->index] && self->num_alleles[gene->index] > 1) {
            g_autofree bool *pairs = g_new0(bool, gene->num_pairs);
            if (mark_new_pairs(self, look, gene, pairs) >= blame_share) {
                g_ptr_array_add(blamed, hs_review_carriers(self, gene, pairs));
            }
            g_ptr_array_add(involved, gene->key);
        }
    }
    g_ptr_array_add(blamed, NULL);
    g_ptr_array_add(involved, NULL);
    if (blamed->len > 1) {
        return hs_list_text((const char *const *) blamed->pdata, "with");
    }
    g_autofree char *keys = hs_list_text((const char *const *) involved->pdata, "and");
    return g_strdup_printf("new combinations of %s", keys);
}

/* A pair that dies is a loss, and never a foal of a later generation. */
static bool
can_live(const hs_review_t *self, const hs_look_t *look)
{
    bool reads[HS_MAX_GENES] = { false };
    hs_rule_genes(look->rule, reads);
    g_autoptr(hs_rule_t) rule = hs_rule_ref(look->rule);
    for (size_t i = 0; i < self->catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->genes, i);
        if (reads[i]) {
            g_autofree bool *lives = g_new(bool, gene->num_pairs);
            for (size_t pair = 0; pair < gene->num_pairs; pair++) {
                lives[pair] = gene->facts[pair].fate == HS_LIVES;
            }
            rule = hs_rule_and(rule, hs_rule_pairs(gene, lives));
        }
    }
    return hs_rule_can_hold(rule, self->possible);
}

/* Returns whether there is any, now or later. */
static bool
find_off_types(hs_review_t *self)
{
    g_autoptr(hs_rule_t) colours = hs_rule_constant(false);
    g_autoptr(hs_rule_t) any = hs_rule_constant(false);
    bool found = false;
    for (size_t i = 0; i < self->looks->len; i++) {
        hs_look_t *look = &g_array_index(self->looks, hs_look_t, i);
        look->off_type = look->off_type && !hs_odds_dies_out(self->foals) &&
                         (look->foals.probability > 0 || can_live(self, look));
        found = found || look->off_type;
        if (!look->off_type || look->foals.probability == 0) {
            continue;
        }
        look->cause = find_cause(self, look);
        if (look->gene == NULL) {
            colours = hs_rule_or(colours, hs_rule_ref(look->rule));
        } else {
            look->told_by_colour =
                hs_odds_chance(self->foals, colours, look->rule).probability >= 1 - 1e-12;
        }
        if (!look->told_by_colour) {
            any = hs_rule_or(any, hs_rule_ref(look->rule));
        }
    }
    self->off_type = any->kind == HS_RULE_FALSE ? (hs_chance_t){ .exact = true }
                                                : hs_odds_chance(self->foals, any, NULL);
    return found;
}

void
hs_review_breeding(hs_review_t *self)
{
    self->eye_writer = find_eye_writer(self);
    add_colours(self);
    for (size_t i = 0; i < self->catalogue->code_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, i);
        if (hs_review_holds(self, gene)) {
            add_gene(self, gene);
        }
    }
    hs_odds_losses(self->foals, &self->losses);
    if (find_off_types(self) || hs_odds_dies_out(self->foals)) {
        self->trueness = HS_THROWS_OFF_TYPES;
    } else if (self->unknown->len + self->withheld->len > 0) {
        self->trueness = HS_CANNOT_TELL;
    }
}
