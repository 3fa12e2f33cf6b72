/* There are far too many looks to list, so they are put together a facet at a time, and only the
 * likeliest beginnings are carried on. */
#include "analysis/odds/looks.h"

#include "core/horse/phenotype.h"

#include <math.h>

enum { SPARE_BEGINNINGS = 8 };

typedef struct {
    hs_rule_t *rule;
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
} option_t;

static void
free_draft(void *data)
{
    hs_rule_unref(((draft_t *) data)->rule);
    g_free(data);
}

static size_t
draft_size(const search_t *search)
{
    return sizeof(draft_t) + search->facets->len * sizeof(hs_feature_t *);
}

static double
share_of(search_t *search, const hs_rule_t *rule)
{
    double share = 0;
    search->failed =
        search->failed || !hs_odds_work_out(search->odds, rule, search->among, HS_ALIVE, &share);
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
        double share = share_of(search, feature->rule);
        if (share > 0) {
            g_array_append_vals(options, &(option_t){ feature, hs_rule_ref(feature->rule), share },
                                1);
            any = hs_rule_or(any, hs_rule_ref(feature->rule));
            left -= share;
        }
    }
    if (left > 1e-12) {
        g_array_append_vals(options, &(option_t){ NULL, hs_rule_not(hs_rule_ref(any)), left }, 1);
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

static void
extend(search_t *search, const draft_t *draft, size_t facet, const GArray *options,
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
        longer->share = i + 1 == options->len ? left : share_of(search, longer->rule);
        left -= longer->share;
        guint place = drafts->len;
        while (place > 0 &&
               compare_shares(longer->share, ((draft_t *) drafts->pdata[place - 1])->share) < 0) {
            place--;
        }
        g_ptr_array_insert(drafts, (gint) place, longer);
        g_ptr_array_set_size(drafts, (gint) MIN(drafts->len - (longer->share == 0), search->room));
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
    search_t search = { odds, facets, among, .room = count + SPARE_BEGINNINGS };
    search.drafts = g_ptr_array_new_with_free_func(free_draft);
    draft_t *start = g_malloc0(draft_size(&search));
    start->rule = hs_rule_constant(true);
    start->share = 1;
    g_ptr_array_add(search.drafts, start);
    for (size_t facet = 0; facet < facets->len && !search.failed; facet++) {
        g_autoptr(GArray) options = list_options(&search, hs_facet_at(facets, facet));
        g_autoptr(GPtrArray) shorter = search.drafts;
        search.drafts = g_ptr_array_new_with_free_func(free_draft);
        for (size_t i = 0; i < shorter->len; i++) {
            extend(&search, shorter->pdata[i], facet, options, search.drafts);
        }
    }
    search.among = NULL;
    double part = among != NULL ? share_of(&search, among) : 1;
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
