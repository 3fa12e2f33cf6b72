/* Foals that are lost, harmed or of another size, each with its cause and its fix. */
#include "analysis/breed/causes.h"
#include "core/horse/phenotype.h"

#include <math.h>

enum { MOST_NAMED = 3 };

/* Takes the text. */
static void
tell_cost(const hs_breed_verdict_t *self, GString *text, hs_answer_t *answer)
{
    hs_answer_item(answer, "%s%s", self->unknown->len > 0 ? HS_BY_KNOWN_GENES : "", text->str);
    g_string_free(text, true);
}

/* " It comes from ednrb O/N (20% of founders). To end it, take O out of the ednrb pool..." */
static void
say_cause_and_fix(const hs_breed_verdict_t *self, const GArray *costs, GString *text)
{
    g_autoptr(GPtrArray) carriers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) removals = g_ptr_array_new_with_free_func(g_free);
    bool costs_a_look = false;
    for (size_t i = 0; i < costs->len; i++) {
        const hs_cost_t *cost = &g_array_index(costs, hs_cost_t, i);
        bool blamed[HS_MAX_ALLELES] = { false };
        hs_mark_culprits(cost->pairs, blamed);
        g_autoptr(GPtrArray) alleles = g_ptr_array_new();
        for (size_t a = 0; a < cost->gene->num_alleles; a++) {
            if (blamed[a]) {
                g_ptr_array_add(alleles, cost->gene->alleles[a]);
            }
        }
        g_autofree char *list = hs_few_text(alleles, HS_MAX_ALLELES);
        g_ptr_array_add(carriers, hs_carriers_text(self, cost->pairs));
        g_ptr_array_add(removals, g_strdup_printf("%s out of %s", list, cost->gene->key));
        costs_a_look |= cost->gene->kind == HS_KIND_COAT;
    }
    g_autofree char *causes = hs_few_text(carriers, MOST_NAMED);
    g_string_append_printf(text, " It comes from %s.", causes);
    if (!self->pool->wild) {
        g_autofree char *fixes = hs_few_text(removals, MOST_NAMED);
        g_string_append_printf(text, " To end it, take %s%s.", fixes,
                               costs_a_look ? ", at the price of what that does to the coat" : "");
    }
}

static void
tell_lost(const hs_breed_verdict_t *self, hs_answer_t *answer)
{
    g_autoptr(GArray) costs = hs_lethal_costs(self);
    GString *text = g_string_new("");
    hs_chance_t lost = { hs_breed_lost(self), .exact = self->losses.exact };
    g_string_printf(text, "%s of the first foals are lost to a lethal pair.",
                    hs_chance_text(lost).text);
    say_cause_and_fix(self, costs, text);
    tell_cost(self, text, answer);
}

static void
tell_harmed(const hs_breed_verdict_t *self, hs_answer_t *answer)
{
    g_autoptr(GArray) costs = hs_harmful_costs(self);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < costs->len; i++) {
        g_ptr_array_add(conditions, hs_cost_conditions(&g_array_index(costs, hs_cost_t, i)));
    }
    g_autofree char *names = hs_few_text(conditions, MOST_NAMED);
    GString *text = g_string_new("");
    g_string_printf(text, "%s of the first foals have a harmful condition",
                    hs_chance_text(self->unhealthy).text);
    if (self->unhealthy_founders.probability > 0) {
        g_string_append_printf(text, ", as do %s of the founders",
                               hs_chance_text(self->unhealthy_founders).text);
    }
    g_string_append_printf(text, ": %s.", names);
    say_cause_and_fix(self, costs, text);
    tell_cost(self, text, answer);
}

/* The sizes that `stats` gives the founders of all strains; not given if some have none. */
static hs_range_t
founders_size(const hs_pool_t *pool)
{
    hs_range_t all = { true, INFINITY, 0 };
    for (size_t s = 0; s < pool->strains->len; s++) {
        hs_range_t own = hs_pool_strain(pool, s)->stats[HS_SIZE];
        all = (hs_range_t){ all.given && own.given, fmin(all.low, own.low),
                            fmax(all.high, own.high) };
    }
    return all;
}

static void
say_size_cause_and_fix(const hs_breed_verdict_t *self, const hs_gene_t *gene, GString *text)
{
    const double *shares = self->founder_shares[gene->index];
    hs_range_t size = founders_size(self->pool);
    /* The gene's first allele raises size, and its second lowers it. */
    hs_allele_t allele = size.high <= 1;
    double single = shares[hs_pair(allele, gene->default_allele)];
    if (!size.given || single + shares[hs_pair(allele, allele)] < 1 - 1e-9) {
        g_string_append_printf(text, " The founders' pairs at %s differ, or are mixed.", gene->key);
    } else if (single > 1 - 1e-9) {
        g_string_append_printf(text,
                               " The game gives a founder of size %.3g to %.3g one copy of %s, so "
                               "a foal may get none (size 1) or two (%.3g to %.3g).",
                               size.low, size.high, gene->alleles[allele], 2 * size.low - 1,
                               2 * size.high - 1);
    } else {
        g_string_append_printf(text,
                               " The game gives %s of the founders only one copy of %s, so a foal "
                               "may get none (size 1).",
                               hs_percent_text(single).text, gene->alleles[allele]);
    }
    if (!self->pool->wild) {
        g_string_append_printf(text,
                               " For one size class, give %s a pool of one pair with both copies "
                               "alike, or keep size within 0.94 to 1.06, below 0.7 or above 1.3.",
                               gene->key);
    }
}

static void
tell_off_size(const hs_breed_verdict_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) kinds = g_ptr_array_new_with_free_func(g_free);
    const hs_gene_t *size_gene = NULL;
    for (int dwarfs = 0; dwarfs < 2; dwarfs++) {
        for (size_t i = 0; i < self->sizes->len; i++) {
            const hs_shift_t *shift = hs_shift_at(self->sizes, i);
            if (shift->is_new && shift->foals.probability > 0 &&
                (shift->facet->gene->kind == HS_KIND_DISORDER) == dwarfs) {
                g_ptr_array_add(kinds,
                                g_strdup_printf("%s %s%s",
                                                hs_percent_text(shift->foals.probability).text,
                                                dwarfs ? "with " : "", shift->name));
                size_gene = dwarfs ? size_gene : shift->facet->gene;
            }
        }
    }
    g_autofree char *list = hs_few_text(kinds, MOST_NAMED);
    GString *text = g_string_new("");
    g_string_printf(text, "%s of the first foals are outside the founders' size class%s%s.",
                    hs_chance_text(self->off_size).text, kinds->len > 0 ? ": " : "", list);
    if (size_gene != NULL) {
        say_size_cause_and_fix(self, size_gene, text);
    }
    tell_cost(self, text, answer);
}

size_t
hs_tell_breed_costs(const hs_breed_verdict_t *self, hs_answer_t *answer)
{
    size_t before = answer->parts->len;
    if (hs_breed_lost(self) > 0) {
        tell_lost(self, answer);
    }
    if (self->unhealthy.probability > 0) {
        tell_harmed(self, answer);
    }
    if (self->off_size.probability > 0) {
        tell_off_size(self, answer);
    }
    return answer->parts->len - before;
}
