/* There are far too many looks to list, so they are put together a facet at a time, and only the
 * likeliest beginnings are carried on. The colour, and the markings whose genes are associated to
 * others, go first. The rest hang on those alone, or nearly, so the search multiplies their shares
 * in, and only the looks that it ends with are worked out whole. */
#include "analysis/odds/looks.h"

#include "core/horse/phenotype.h"

#include <math.h>

enum { SPARE_BEGINNINGS = 8, MANY_PARTS = 2000, MOST_PARTS = 200000 };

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
    size_t room;
    bool failed;
} search_t;

/* A feature, or NULL for none, with its share of all the horses. */
typedef struct {
    const hs_feature_t *feature;
    hs_rule_t *rule;
    double share;
    GHashTable *given; /* its share among those of a draft's `associated`, once worked out */
} option_t;

static void
free_draft(void *data)
{
    hs_rule_unref(((draft_t *) data)->rule);
    hs_rule_unref(((draft_t *) data)->associated);
    g_free(data);
}

static size_t
draft_size(const search_t *search)
{
    return sizeof(draft_t) + search->facets->len * sizeof(hs_feature_t *);
}

static double
share_of(search_t *search, const hs_rule_t *rule, const hs_rule_t *given)
{
    double share = 0;
    search->failed =
        search->failed || !hs_odds_work_out(search->odds, rule, given, HS_ALIVE, &share);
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

static void
option_clear(void *data)
{
    hs_rule_unref(((option_t *) data)->rule);
    g_hash_table_unref(((option_t *) data)->given);
}

/* Takes the rule. */
static void
add_option(GArray *options, const hs_feature_t *feature, hs_rule_t *rule, double share)
{
    option_t option = { feature, rule, share, g_hash_table_new_full(NULL, NULL, NULL, g_free) };
    g_array_append_val(options, option);
}

/* Those that occur, the likeliest first. */
static GArray *
list_options(search_t *search, const hs_facet_t *facet)
{
    GArray *options = g_array_new(false, false, sizeof(option_t));
    g_array_set_clear_func(options, option_clear);
    g_autoptr(hs_rule_t) any = hs_rule_constant(false);
    double left = 1;
    for (size_t i = 0; i < facet->features->len && left > 1e-12; i++) {
        const hs_feature_t *feature = hs_feature_at(facet, i);
        double share = share_of(search, feature->rule, search->among);
        if (share > 0) {
            add_option(options, feature, hs_rule_ref(feature->rule), share);
            any = hs_rule_or(any, hs_rule_ref(feature->rule));
            left -= share;
        }
    }
    if (left > 1e-12) {
        add_option(options, NULL, hs_rule_not(hs_rule_ref(any)), left);
    }
    g_array_sort(options, likelier_option);
    return options;
}

/* The share that a draft must pass to be carried on. */
static double
bar_of(const search_t *search, const GPtrArray *drafts)
{
    return drafts->len < search->room ? 0 : ((draft_t *) drafts->pdata[drafts->len - 1])->share;
}

/* Takes the draft. */
static void
rank_draft(const search_t *search, draft_t *draft, GPtrArray *drafts)
{
    guint place = drafts->len;
    while (place > 0 &&
           compare_shares(draft->share, ((draft_t *) drafts->pdata[place - 1])->share) < 0) {
        place--;
    }
    g_ptr_array_insert(drafts, (gint) place, draft);
    g_ptr_array_set_size(drafts, (gint) MIN(drafts->len - (draft->share == 0), search->room));
}

static double
share_given(search_t *search, const option_t *option, hs_rule_t *associated)
{
    double *share = g_hash_table_lookup(option->given, associated);
    if (share == NULL) {
        share = g_new(double, 1);
        *share = share_of(search, option->rule, associated);
        g_hash_table_insert(option->given, associated, share);
    }
    return *share;
}

static void
extend(search_t *search, const draft_t *draft, size_t facet, const GArray *options, bool associated,
       GPtrArray *drafts)
{
    double left = draft->share;
    for (size_t i = 0; i < options->len && left > 1e-9 * draft->share; i++) {
        const option_t *option = &g_array_index(options, option_t, i);
        if (fmin(left, option->share) <= bar_of(search, drafts)) {
            return;
        }
        draft_t *longer = g_memdup2(draft, draft_size(search));
        longer->features[facet] = option->feature;
        longer->rule = options->len == 1
                           ? hs_rule_ref(draft->rule)
                           : hs_rule_and(hs_rule_ref(option->rule), hs_rule_ref(draft->rule));
        longer->associated = hs_rule_ref(associated ? longer->rule : draft->associated);
        longer->share = i + 1 == options->len ? left
                        : associated
                            ? share_of(search, longer->rule, search->among)
                            : draft->share * share_given(search, option, draft->associated);
        left -= longer->share;
        rank_draft(search, longer, drafts);
    }
}

static void
add_facet(search_t *search, size_t facet, bool associated)
{
    g_autoptr(GArray) options = list_options(search, hs_facet_at(search->facets, facet));
    g_autoptr(GPtrArray) shorter = search->drafts;
    search->drafts = g_ptr_array_new_with_free_func(free_draft);
    for (size_t i = 0; i < shorter->len; i++) {
        extend(search, shorter->pdata[i], facet, options, associated, search->drafts);
    }
}

/* Of the foals' mixture; 0 unless the odds are of one mating. */
static size_t
mating_parts(const hs_odds_t *odds)
{
    return odds->pool == NULL ? (size_t) odds->gametes[0]->parts->len * odds->gametes[1]->parts->len
                              : 0;
}

static bool
is_associated(const search_t *search, const hs_facet_t *facet)
{
    bool covers = false;
    for (size_t i = 0; i < facet->features->len; i++) {
        covers |= hs_outcome_covers(hs_feature_at(facet, i)->outcome);
    }
    /* Covers hide each other, and magical markings need the white of other genes. */
    if (facet->kind < HS_FACET_MARKING || search->among != NULL || covers ||
        facet->gene->phase == HS_MAGICAL) {
        return true;
    }
    const hs_odds_t *odds = search->odds;
    /* The many parts of a gene splice's gametes tie every gene, but each only slightly. */
    bool spliced = mating_parts(odds) > MANY_PARTS;
    size_t in_block = 0;
    for (size_t g = 0; g < odds->catalogue->genes->len; g++) {
        in_block += odds->associations[g].block == odds->associations[facet->gene->index].block;
    }
    return in_block > 1 && !spliced;
}

static void
work_out_whole(search_t *search)
{
    g_autoptr(GPtrArray) estimated = search->drafts;
    search->drafts = g_ptr_array_new_with_free_func(free_draft);
    while (estimated->len > 0) {
        draft_t *draft = g_ptr_array_steal_index(estimated, 0);
        if (draft->associated != draft->rule) {
            draft->share = share_of(search, draft->rule, NULL);
        }
        rank_draft(search, draft, search->drafts);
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
    search_t search = { odds, facets, among, .room = count + SPARE_BEGINNINGS,
                        .failed = mating_parts(odds) > MOST_PARTS };
    search.drafts = g_ptr_array_new_with_free_func(free_draft);
    draft_t *start = g_malloc0(draft_size(&search));
    start->rule = hs_rule_constant(true);
    start->share = 1;
    g_ptr_array_add(search.drafts, start);
    for (int associated = 1; associated >= 0; associated--) {
        for (size_t facet = 0; facet < facets->len && !search.failed; facet++) {
            if (is_associated(&search, hs_facet_at(facets, facet)) == associated) {
                add_facet(&search, facet, associated);
            }
        }
    }
    work_out_whole(&search);
    double part = among != NULL ? share_of(&search, among, NULL) : 1;
    GArray *looks = g_array_new(false, false, sizeof(hs_likely_look_t));
    g_array_set_clear_func(looks, look_clear);
    for (size_t i = 0; i < MIN(search.drafts->len, count) && !search.failed && part > 0; i++) {
        const draft_t *draft = search.drafts->pdata[i];
        hs_likely_look_t look = { hs_look_name(odds->catalogue, facets, draft->features),
                                  hs_rule_and(hs_rule_ref(draft->rule),
                                              among != NULL ? hs_rule_ref(among)
                                                            : hs_rule_constant(true)),
                                  draft->share * part };
        g_array_append_val(looks, look);
    }
    g_ptr_array_unref(search.drafts);
    return looks;
}
