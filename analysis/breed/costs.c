/* What a breed costs its foals, each with its cause and its fix. */
#include "analysis/breed/causes.h"
#include "analysis/breed/headline.h"

/* Tables of causes follow the wild's dozens. A breed's few are all named. */
static size_t
most_named(const hs_assessment_t *self, const GPtrArray *names)
{
    enum { MOST_OF_WILD = 3 };
    return self->pool->wild ? MOST_OF_WILD : names->len;
}

/* " It comes from frame overo (ednrb O/N, in 20% of founders). To end it, take O out of ednrb." */
static char *
cause_and_fix_text(const hs_assessment_t *self, const GArray *loads)
{
    g_autoptr(GPtrArray) carriers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) removals = g_ptr_array_new_with_free_func(g_free);
    bool costs_a_look = false;
    for (size_t i = 0; i < loads->len; i++) {
        const hs_rule_t *pairs = g_array_index(loads, hs_genetic_load_t, i).pairs;
        bool causal[HS_MAX_ALLELES] = { false };
        hs_mark_causal_alleles(pairs, causal);
        g_autoptr(GPtrArray) alleles =
            hs_texts_where((const char *const *) pairs->gene->alleles, causal);
        g_autofree char *list = hs_few_text(alleles, HS_MAX_ALLELES);
        g_ptr_array_add(carriers, hs_carriers_text(self, pairs));
        g_ptr_array_add(removals, g_strdup_printf("%s out of %s", list, pairs->gene->key));
        costs_a_look |= pairs->gene->kind == HS_KIND_COAT;
    }
    g_autofree char *causes = hs_few_text(carriers, most_named(self, carriers));
    g_autofree char *fixes = hs_few_text(removals, removals->len);
    return self->pool->wild
               ? g_strdup_printf(" It comes from %s.", causes)
               : g_strdup_printf(" It comes from %s. To end it, take %s%s.", causes, fixes,
                                 costs_a_look ? ", at the price of what that does to the coat"
                                              : "");
}

static void
describe_lost(const hs_assessment_t *self, hs_answer_t *answer)
{
    g_autoptr(GArray) loads = hs_lethal_loads(self);
    g_autofree char *lost = hs_lost_foals_text(&self->lost, "the first foals are");
    g_autofree char *cause = cause_and_fix_text(self, loads);
    hs_answer_claim(answer, self->unknown->len > 0, "%s%s", lost, cause);
}

static void
describe_harmed(const hs_assessment_t *self, hs_answer_t *answer)
{
    g_autoptr(GArray) loads = hs_harmful_loads(self);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < loads->len; i++) {
        g_ptr_array_add(conditions, hs_load_condition(&g_array_index(loads, hs_genetic_load_t, i)));
    }
    g_autofree char *names = hs_few_text(conditions, most_named(self, conditions));
    g_autofree char *cause = cause_and_fix_text(self, loads);
    hs_phrase_t founders =
        hs_phrase(", as do %s of the founders", hs_chance_text(self->unhealthy_founders).text);
    hs_answer_claim(
        answer, self->unknown->len > 0, "%s of the first foals have a harmful condition%s: %s.%s%s",
        hs_chance_text(self->unhealthy).text,
        self->unhealthy_founders.probability > 0 ? founders.text : "", names,
        self->mode == HS_HEALTH_OFF ? " With health off, that costs them nothing." : "", cause);
}

static hs_phrase_t
sizes_text(hs_range_t sizes)
{
    return sizes.high - sizes.low < 0.005 ? hs_phrase("%.3g", sizes.low)
                                          : hs_phrase("%.2f to %.2f", sizes.low, sizes.high);
}

static void
say_size_cause_and_fix(const hs_assessment_t *self, const hs_gene_t *gene, GString *text)
{
    const double *shares = self->founder_shares[gene->index];
    hs_range_t sizes = hs_founders_sizes(self->pool, gene);
    if (!sizes.given) {
        g_string_append_printf(
            text, " The founders' pairs at %s give their foals other pairs.%s", gene->key,
            self->pool->wild ? "" : " To end it, list one pair, with both copies alike.");
        return;
    }
    g_string_append_printf(text, " The founders' sizes run from %s.", sizes_text(sizes).text);
    /* The gene's first allele raises size, and its second lowers it. */
    double single =
        shares[hs_pair(0, gene->default_allele)] + shares[hs_pair(1, gene->default_allele)];
    if (single > 0) {
        g_string_append(
            text,
            " The game gives a founder between 0.7 and 1.3 only one copy of its size "
            "allele, so a foal may get none or two. The only sizes that last are the ordinary "
            "one, and ranges wholly below 0.7 or above 1.3.");
    } else {
        g_string_append(
            text, " Foals of two strains come between them. To end it, give the strains one size.");
    }
}

static void
describe_off_size(const hs_assessment_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) kinds = g_ptr_array_new_with_free_func(g_free);
    const hs_gene_t *size_gene = NULL;
    for (size_t i = self->off_sizes->len; i-- > 0;) {
        const hs_off_size_t *kind = &g_array_index(self->off_sizes, hs_off_size_t, i);
        const hs_gene_t *gene = kind->size_class->facet->gene;
        bool dwarfs = gene->kind == HS_KIND_DISORDER;
        hs_phrase_t share =
            hs_phrase("%s ", hs_about_percent_text(hs_chance_estimate(kind->share)).text);
        g_ptr_array_add(kinds, g_strconcat(self->off_sizes->len > 1 ? share.text : "",
                                           kind->sizes.given ? "of size "
                                           : dwarfs          ? "dwarfed by "
                                                             : "",
                                           kind->sizes.given ? sizes_text(kind->sizes).text
                                                             : kind->size_class->name,
                                           NULL));
        size_gene = dwarfs ? size_gene : gene;
    }
    g_autofree char *list = hs_few_text(kinds, kinds->len);
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "%s of the first foals are off-size, unlike any founder%s%s.",
                    hs_chance_text(self->off_size).text,
                    kinds->len > 1   ? ": "
                    : kinds->len > 0 ? ": they are "
                                     : "",
                    list);
    if (size_gene != NULL) {
        say_size_cause_and_fix(self, size_gene, text);
    }
    hs_answer_claim(answer, self->unknown->len > 0, "%s", text->str);
}

size_t
hs_describe_breed_costs(const hs_assessment_t *self, hs_answer_t *answer)
{
    size_t before = answer->parts->len;
    if (hs_breed_lost(self) > 0) {
        describe_lost(self, answer);
    }
    if (self->unhealthy.probability > 0) {
        describe_harmed(self, answer);
    }
    if (self->off_size.probability > 0) {
        describe_off_size(self, answer);
    }
    return answer->parts->len - before;
}
