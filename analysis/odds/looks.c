/* There are far too many looks to list, so a beam search puts them together a facet at a time. The
 * colour, and the markings whose genes are associated with others, go first. The rest depend on
 * those alone, or nearly, or are too rare for it to matter. The search multiplies their shares in,
 * and only the looks that it ends with are worked out whole. The shapes and colours of their parts
 * come last. */
#include "analysis/odds/looks.h"

#include "core/horse/phenotype.h"

#include <math.h>

enum { SPARE_DRAFTS = 8, MANY_COMPONENTS = 2000, MOST_COMPONENTS = 200000 };

static const double RARE = 0.05;

/* What a facet's shares are taken to depend on. */
typedef enum { ON_EARLIER_FACETS, ON_ASSOCIATED_FACETS, ON_NOTHING } dependence_t;

typedef struct {
    size_t facet;
    dependence_t dependence;
} step_t;

/* A look, as far as the facets so far take it. */
typedef struct {
    hs_rule_t *rule;
    hs_rule_t *associated; /* the rule, as far as the associated facets take it */
    double share;
    const hs_feature_t *features[]; /* by facet */
} draft_t;

typedef struct {
    hs_odds_t *odds;
    const GPtrArray *facets;
    const hs_rule_t *among;
    GPtrArray *drafts; /* the likeliest first */
    GPtrArray *rules;  /* owns those of the drafts and options */
    size_t beam_width, draft_size;
    bool failed;
} search_t;

/* A feature, or NULL for none, with its share of all the horses. */
typedef struct {
    const hs_feature_t *feature;
    hs_rule_t *rule;
    double share;
} option_t;

static hs_rule_t *
own(search_t *search, hs_rule_t *rule)
{
    g_ptr_array_add(search->rules, rule);
    return rule;
}

static double
share_of(search_t *search, const hs_rule_t *rule, const hs_rule_t *given)
{
    double share = 0;
    search->failed = search->failed || !hs_odds_exact_look(search->odds, rule, given, &share);
    return isnan(share) ? 0 : share;
}

/* Shares that differ only by rounding keep their order. */
static int
compare_shares(double a, double b)
{
    return fabs(a - b) <= 1e-12 * a ? 0 : (a < b) - (a > b);
}

static int
likelier_option(const void *one, const void *other)
{
    return compare_shares(((const option_t *) one)->share, ((const option_t *) other)->share);
}

/* Those that occur, the likeliest first. */
static GArray *
list_options(search_t *search, const hs_facet_t *facet)
{
    GArray *options = g_array_new(false, false, sizeof(option_t));
    g_autoptr(hs_rule_t) any = hs_rule_constant(false);
    double left = 1;
    for (size_t i = 0; i < facet->features->len && left > 1e-12; i++) {
        const hs_feature_t *feature = hs_feature_at(facet, i);
        double share = share_of(search, feature->rule, search->among);
        if (share > 0) {
            g_array_append_vals(options, &(option_t){ feature, feature->rule, share }, 1);
            any = hs_rule_or(any, hs_rule_ref(feature->rule));
            left -= share;
        }
    }
    if (left > 1e-12) {
        option_t none = { NULL, own(search, hs_rule_not(hs_rule_ref(any))), left };
        g_array_append_val(options, none);
    }
    g_array_sort(options, likelier_option);
    return options;
}

/* Takes the draft. */
static void
rank_draft(const search_t *search, draft_t *draft)
{
    GPtrArray *drafts = search->drafts;
    guint place = drafts->len;
    while (place > 0 &&
           compare_shares(draft->share, ((draft_t *) drafts->pdata[place - 1])->share) < 0) {
        place--;
    }
    g_ptr_array_insert(drafts, (gint) place, draft);
    g_ptr_array_set_size(drafts, (gint) MIN(drafts->len - (draft->share == 0), search->beam_width));
}

/* `given` caches each option's share among the horses of the draft's `associated`. */
static void
extend(search_t *search, const draft_t *draft, size_t facet, const GArray *options,
       dependence_t dependence, GArray *given)
{
    bool associated = dependence == ON_EARLIER_FACETS;
    const GPtrArray *drafts = search->drafts;
    double left = draft->share;
    for (size_t i = 0; i < options->len && left > 1e-9 * draft->share; i++) {
        const option_t *option = &g_array_index(options, option_t, i);
        if (drafts->len == search->beam_width &&
            fmin(left, option->share) <= ((draft_t *) drafts->pdata[drafts->len - 1])->share) {
            return;
        }
        draft_t *longer = g_memdup2(draft, search->draft_size);
        longer->features[facet] = option->feature;
        if (options->len > 1) {
            longer->rule =
                own(search, hs_rule_and(hs_rule_ref(option->rule), hs_rule_ref(draft->rule)));
        }
        longer->associated = associated ? longer->rule : draft->associated;
        if (i + 1 == options->len) {
            longer->share = left;
        } else if (associated) {
            longer->share = share_of(search, longer->rule, search->among);
        } else if (dependence == ON_NOTHING) {
            longer->share *= option->share;
        } else {
            if (given->len == i) {
                g_array_append_vals(
                    given, &(double){ share_of(search, option->rule, draft->associated) }, 1);
            }
            longer->share *= g_array_index(given, double, i);
        }
        left -= longer->share;
        rank_draft(search, longer);
    }
}

/* Whether the facet is of a part that the draft does not have. */
static bool
lacks_part(const search_t *search, const draft_t *draft, size_t facet)
{
    const hs_gene_t *gene = hs_facet_at(search->facets, facet)->gene;
    bool lacks = hs_facet_describes_part(hs_facet_at(search->facets, facet));
    for (size_t i = 0; lacks && i < facet; i++) {
        lacks = draft->features[i] == NULL || draft->features[i]->gene != gene->part_of;
    }
    return lacks;
}

static void
add_facet(search_t *search, size_t facet, dependence_t dependence)
{
    g_autoptr(GArray) options = NULL;
    g_autoptr(GHashTable) caches =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
    g_autoptr(GPtrArray) shorter = search->drafts;
    search->drafts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < shorter->len; i++) {
        const draft_t *draft = shorter->pdata[i];
        if (lacks_part(search, draft, facet)) {
            rank_draft(search, g_memdup2(draft, search->draft_size));
            continue;
        }
        options =
            options != NULL ? options : list_options(search, hs_facet_at(search->facets, facet));
        if (!g_hash_table_contains(caches, draft->associated)) {
            g_hash_table_insert(caches, draft->associated,
                                g_array_new(false, false, sizeof(double)));
        }
        extend(search, draft, facet, options, dependence,
               g_hash_table_lookup(caches, draft->associated));
    }
}

/* Of the foals' mixture; 0 unless the odds are of one mating. */
static double
mating_components(const hs_odds_t *odds)
{
    hs_mixture_t *const *gametes = odds->gametes.of;
    return odds->pool ? 0 : (double) gametes[0]->components->len * gametes[1]->components->len;
}

/* Even if nothing hid it. */
static bool
is_rare(search_t *search, const hs_gene_t *gene)
{
    g_autoptr(hs_rule_t) marks =
        hs_rule_or(hs_rule_outcomes(gene, HS_MARKING), hs_rule_outcomes(gene, HS_COVERING));
    return share_of(search, marks, NULL) < RARE;
}

static dependence_t
dependence_of(search_t *search, const hs_facet_t *facet)
{
    if (facet->kind < HS_FACET_MARKING || search->among != NULL) {
        return ON_EARLIER_FACETS;
    }
    const hs_odds_t *odds = search->odds;
    size_t in_block = 0;
    for (size_t g = 0; g < odds->catalogue->genes->len; g++) {
        in_block += odds->associations[g].block == odds->associations[facet->gene->index].block;
    }
    /* A gene splice's many components associate every gene, but each only slightly. */
    if (in_block > 1 && mating_components(odds) <= MANY_COMPONENTS) {
        return ON_EARLIER_FACETS;
    }
    bool covers = false;
    for (size_t i = 0; i < facet->features->len; i++) {
        covers |= hs_outcome_is(hs_feature_at(facet, i)->outcome, HS_COVERING);
    }
    bool magical = facet->gene->phase == HS_MAGICAL;
    /* No coat hides a part. */
    if (facet->kind == HS_FACET_PART ||
        (facet->kind == HS_FACET_MARKING && magical && is_rare(search, facet->gene))) {
        return ON_NOTHING;
    }
    /* Covers hide each other, and magical markings need the white of other genes. */
    return covers || magical ? ON_EARLIER_FACETS : ON_ASSOCIATED_FACETS;
}

static void
rescore_whole(search_t *search)
{
    g_autoptr(GPtrArray) estimated = search->drafts;
    search->drafts = g_ptr_array_new_with_free_func(g_free);
    while (estimated->len > 0) {
        draft_t *draft = g_ptr_array_steal_index(estimated, 0);
        if (draft->associated != draft->rule) {
            draft->share = share_of(search, draft->rule, NULL);
        }
        rank_draft(search, draft);
    }
}

static void
look_clear(void *data)
{
    g_free(((hs_likely_look_t *) data)->name);
    hs_rule_unref(((hs_likely_look_t *) data)->rule);
}

GArray *
hs_likeliest_looks(hs_odds_t *odds, const GPtrArray *facets, const hs_rule_t *among, size_t count)
{
    g_autoptr(GPtrArray) rules = hs_rules_new();
    search_t search = { odds, facets, among, .rules = rules, .beam_width = count + SPARE_DRAFTS };
    search.drafts = g_ptr_array_new_with_free_func(g_free);
    search.draft_size = sizeof(draft_t) + facets->len * sizeof(hs_feature_t *);
    search.failed = mating_components(odds) > MOST_COMPONENTS;
    draft_t *start = g_malloc0(search.draft_size);
    start->rule = own(&search, hs_rule_constant(true));
    start->share = 1;
    g_ptr_array_add(search.drafts, start);
    g_autoptr(GArray) later = g_array_new(false, false, sizeof(step_t));
    for (size_t facet = 0; facet < facets->len && !search.failed; facet++) {
        if (!hs_facet_describes_part(hs_facet_at(facets, facet))) {
            step_t step = { facet, dependence_of(&search, hs_facet_at(facets, facet)) };
            if (step.dependence == ON_EARLIER_FACETS) {
                add_facet(&search, facet, step.dependence);
            } else {
                g_array_append_val(later, step);
            }
        }
    }
    HS_FOR_EACH (const step_t, step, later) {
        add_facet(&search, step->facet, step->dependence);
    }
    rescore_whole(&search);
    for (size_t facet = 0; facet < facets->len && !search.failed; facet++) {
        if (hs_facet_describes_part(hs_facet_at(facets, facet))) {
            add_facet(&search, facet, ON_EARLIER_FACETS);
        }
    }
    double fraction = among != NULL ? share_of(&search, among, NULL) : 1;
    GArray *looks = hs_owning_array(hs_likely_look_t, look_clear);
    for (size_t i = 0; i < MIN(search.drafts->len, count) && !search.failed && fraction > 0; i++) {
        const draft_t *draft = search.drafts->pdata[i];
        hs_rule_t *rule = hs_rule_and(hs_rule_ref(draft->rule),
                                      among ? hs_rule_ref(among) : hs_rule_constant(true));
        hs_likely_look_t look = { hs_look_name(odds->catalogue, facets, draft->features), rule,
                                  draft->share * fraction };
        g_array_append_val(looks, look);
    }
    g_ptr_array_unref(search.drafts);
    return looks;
}
