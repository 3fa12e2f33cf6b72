/* What the designer came for: whether the herd keeps its look, and what turns up unasked. */
#include "analysis/odds/odds.h"
#include "analysis/summary/summary.h"

/* A colour or pattern whose share moves this much has changed the look. */
static const double NOTICEABLE = 0.05;

static GArray *
colours_and_patterns(const hs_herd_view_t *view)
{
    GArray *looks = hs_view_looks(view, HS_COLOURS);
    g_autoptr(GArray) patterns = hs_view_looks(view, HS_PATTERNS);
    return g_array_append_vals(looks, patterns->data, patterns->len);
}

/* An average can hold steady while each herd goes its own way. Returns the common colour that is
 * most missed, with the share of herds that end without it as its weight. */
static hs_ranked_t
most_strayed(const hs_herd_view_t *view)
{
    g_autoptr(GArray) colours = hs_view_looks(view, HS_COLOURS);
    hs_ranked_t most = { 0, 0 };
    double most_missed = 0;
    for (size_t i = 0; i < colours->len; i++) {
        const hs_herd_look_t *colour = &g_array_index(colours, hs_herd_look_t, i);
        double without[2];
        for (int end = 0; end < 2; end++) {
            size_t record = end ? view->last : view->first;
            without[end] = hs_view_number(view, HS_SET_LOST + HS_OUTCOMES, record, colour->label) /
                           hs_view_number(view, HS_SET_LIVING, record, 0);
        }
        double missed = colour->shares[0] * without[1];
        if (colour->shares[0] >= NOTICEABLE && without[1] - without[0] >= 2 * NOTICEABLE &&
            without[1] < 1 && missed > most_missed) {
            most_missed = missed;
            most = (hs_ranked_t){ colour->label, without[1] };
        }
    }
    return most;
}

static void
tell_look(const hs_herd_view_t *view, hs_answer_t *answer)
{
    enum { MOST_NAMED = 3 };
    g_autoptr(GArray) looks = colours_and_patterns(view);
    g_autoptr(GArray) ranking = hs_ranking_new();
    for (size_t i = 0; i < looks->len; i++) {
        const double *shares = g_array_index(looks, hs_herd_look_t, i).shares;
        double move = fabs(shares[1] - shares[0]);
        hs_ranking_add(ranking, i, move >= NOTICEABLE ? move : 0);
    }
    const hs_ranked_t *ranked = hs_ranking_sort(ranking);
    g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < MIN(ranking->len, MOST_NAMED); i++) {
        const hs_herd_look_t *look = &g_array_index(looks, hs_herd_look_t, ranked[i].index);
        g_ptr_array_add(moves,
                        g_strdup_printf("%s %sfrom %s to %s", look->name, i == 0 ? "goes " : "",
                                        hs_percent_text(MIN(look->shares[0], 1)).text,
                                        hs_percent_text(MIN(look->shares[1], 1)).text));
    }
    bool many = view->scenario->replicates > 1;
    g_autoptr(GString) text = g_string_new("");
    if (moves->len > 0) {
        g_autofree char *list = hs_few_text(moves, MOST_NAMED);
        g_string_printf(text, "The look changes: %s.", list);
    } else {
        g_string_printf(text, "%s keeps its look: no colour or pattern moves by 5 horses in 100.",
                        many ? "On average the herd" : "The herd");
    }
    hs_ranked_t strayed = most_strayed(view);
    if (many && strayed.weight > 0) {
        g_string_append_printf(text, " Single herds stray: %s of them end with no %s horse.",
                               hs_percent_text(strayed.weight).text,
                               hs_view_label(view, HS_OUTCOMES, strayed.index).name);
    }
    hs_answer_item(answer, "%s", text->str);
}

static void
tell_founders(const hs_herd_view_t *view, hs_answer_t *answer)
{
    g_autoptr(GArray) colours = hs_view_looks(view, HS_COLOURS);
    g_autoptr(GArray) ranking = hs_ranking_new();
    for (size_t i = 0; i < colours->len; i++) {
        hs_ranking_add(ranking, i, g_array_index(colours, hs_herd_look_t, i).shares[0]);
    }
    const hs_ranked_t *ranked = hs_ranking_sort(ranking);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < ranking->len; i++) {
        g_ptr_array_add(
            texts,
            g_strdup_printf("%s (%s)", g_array_index(colours, hs_herd_look_t, ranked[i].index).name,
                            hs_percent_text(ranked[i].weight).text));
    }
    g_autofree char *list = hs_few_text(texts, 3);
    hs_answer_item(answer, "The %s are %s.", view->first == 0 ? "founders" : "horses", list);
}

/* Colours, shades, patterns and disorders: what an owner would notice. */
static bool
is_noticed(const hs_herd_view_t *view, size_t label)
{
    hs_label_parts_t parts = hs_view_label(view, HS_OUTCOMES, label);
    const hs_outcome_t *outcome = hs_view_outcome(view, label);
    if (outcome == NULL || parts.gene == NULL) {
        return outcome != NULL && g_str_has_prefix(parts.text, "colour:");
    }
    if (parts.gene->kind != HS_KIND_COAT) {
        return outcome->shows && parts.gene->kind == HS_KIND_DISORDER;
    }
    return outcome->shows && (outcome->look == HS_LOOK_SHADE ||
                              !hs_gene_names_colour(view->scenario->catalogue, parts.gene));
}

/* Founders may lack by chance what their pool can give, so the pool is asked too. */
static bool
founders_can_be(const hs_herd_view_t *view, size_t herd, size_t label, hs_odds_t **odds)
{
    const hs_herd_t *own = hs_scenario_herd(view->scenario, herd);
    const hs_array_t *shares = hs_view_array(view, HS_SET_FREQUENCY + HS_OUTCOMES);
    bool seen = hs_number_at(shares, herd, 0, label) > 0;
    if (seen || own->pool == NULL) {
        return seen;
    }
    *odds = *odds != NULL ? *odds : hs_odds_new(view->scenario->catalogue, own->pool, 0);
    const hs_selector_t *caught = hs_herd_regime(own, 0)->keep;
    hs_chance_t chance = hs_odds_chance(*odds, hs_view_outcome(view, label)->rule,
                                        caught != NULL ? caught->rule : NULL);
    return chance.high > 0;
}

/* The outcomes that turn up and that no founder could be. A cross has no founders of its own, so
 * it is set against those of every herd. */
static GArray *
rank_surprises(const hs_herd_view_t *view)
{
    GArray *ranking = hs_ranking_new();
    hs_odds_t *odds[HS_MAX_HERDS] = { NULL };
    for (size_t label = 0; label < hs_view_labels(view, HS_OUTCOMES); label++) {
        double peak = 0;
        for (size_t record = view->first; record <= view->last; record++) {
            peak = fmax(peak, hs_view_share(view, HS_OUTCOMES, record, label));
        }
        bool is_new = peak > 0 && !(hs_view_share(view, HS_OUTCOMES, 0, label) > 0) &&
                      is_noticed(view, label);
        for (size_t herd = 0; is_new && herd < view->scenario->num_herds; herd++) {
            is_new = (herd != view->herd && view->first == 0) ||
                     !founders_can_be(view, herd, label, &odds[herd]);
        }
        hs_ranking_add(ranking, label, is_new ? peak : 0);
    }
    for (size_t herd = 0; herd < view->scenario->num_herds; herd++) {
        g_clear_pointer(&odds[herd], hs_odds_free);
    }
    hs_ranking_sort(ranking);
    return ranking;
}

/* "Near-white" alone would not say where to look. */
static char *
noticed_name(hs_label_parts_t parts, const hs_outcome_t *outcome)
{
    if (parts.gene == NULL) {
        return g_strdup(parts.name);
    }
    return outcome->look == HS_LOOK_SHADE ||
                   g_str_match_string(parts.gene->key, outcome->name, false)
               ? g_strdup(outcome->name)
               : g_strdup_printf("%s from %s", outcome->name, parts.gene->key);
}

static void
tell_surprises(const hs_herd_view_t *view, hs_answer_t *answer)
{
    g_autoptr(GArray) ranking = rank_surprises(view);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < ranking->len; i++) {
        size_t label = g_array_index(ranking, hs_ranked_t, i).index;
        hs_label_parts_t parts = hs_view_label(view, HS_OUTCOMES, label);
        const hs_outcome_t *outcome = hs_view_outcome(view, label);
        g_autofree char *name = noticed_name(parts, outcome);
        /* The middle shade of bay has the colour's own name. */
        if (parts.gene != NULL && outcome->look == HS_LOOK_SHADE &&
            strcmp(parts.name, "bay") == 0) {
            continue;
        }
        double share = hs_view_share(view, HS_OUTCOMES, view->last, label);
        if (g_hash_table_add(named, g_utf8_strdown(name, -1))) {
            g_ptr_array_add(texts,
                            share > 0 ? g_strdup_printf("%s (%s%s)", name, hs_rate_text(share).text,
                                                        texts->len == 0 ? " at the end" : "")
                                      : g_strdup_printf("%s (gone by the end)", name));
        }
    }
    g_autofree char *list = hs_few_text(texts, 3);
    if (texts->len > 0) {
        hs_answer_item(answer, "Foals bring what no founder can show: %s.", list);
    } else {
        hs_answer_item(answer,
                       "No colour, pattern or disorder appears that a founder could not show.");
    }
}

void
hs_tell_headlines(const hs_herd_view_t *view, hs_answer_t *answer)
{
    if (!hs_view_has_horses(view)) {
        return;
    }
    if (view->scenario->goal.herd == view->herd) {
        hs_tell_goal_headline(view, answer);
    }
    if (view->last > view->first) {
        tell_look(view, answer);
    } else {
        tell_founders(view, answer);
    }
    if (view->last > 0) {
        tell_surprises(view, answer);
    }
    if (view->last > view->first) {
        hs_tell_losses_headline(view, answer);
    }
    hs_tell_foals_headline(view, answer);
}
