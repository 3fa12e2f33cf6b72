#include "analysis/summary/look_change.h"

#include "analysis/breed/causes.h"

enum { MOST_NAMED = 3 };

/* An average can hold steady while each herd goes its own way. Returns the common feature that is
 * most missed, with the share of herds that end without it as its weight. */
static hs_herd_look_t
most_often_lost(const hs_herd_view_t *view, const GArray *looks)
{
    hs_herd_look_t most = { 0 };
    double most_missed = 0;
    HS_FOR_EACH (const hs_herd_look_t, look, looks) {
        double without[2];
        for (int end = 0; end < 2; end++) {
            size_t record = end ? view->last : view->first;
            without[end] = hs_view_number(view, HS_DATA_OUTCOME_LOST, record, look->label) /
                           hs_view_number(view, HS_DATA_LIVING, record, 0);
        }
        double missed = look->shares[0] * without[1];
        if (look->shares[0] >= HS_NOTICEABLE && without[1] - without[0] >= 2 * HS_NOTICEABLE &&
            without[1] < 1 && missed > most_missed) {
            most_missed = missed;
            most = (hs_herd_look_t){ .name = look->name, .weight = without[1] };
        }
    }
    return most;
}

GArray *
hs_view_seen(const hs_herd_view_t *view)
{
    GArray *seen = hs_view_looks(view, HS_COLOURS);
    g_autoptr(GArray) patterns = hs_view_looks(view, HS_PATTERNS);
    /* White that is all lethal white, or bay that is all seal brown, is named once. */
    HS_FOR_EACH (const hs_herd_look_t, pattern, patterns) {
        for (guint i = seen->len; i-- > 0;) {
            const hs_herd_look_t *colour = &g_array_index(seen, hs_herd_look_t, i);
            if (colour->shares[0] == pattern->shares[0] &&
                colour->shares[1] == pattern->shares[1] && colour->shares[0] != colour->shares[1]) {
                g_array_remove_index(seen, i);
            }
        }
    }
    return g_array_append_vals(seen, patterns->data, patterns->len);
}

GPtrArray *
hs_view_forces(const hs_herd_view_t *view)
{
    const hs_herd_t *herd = view->own;
    bool selected = false, crossed = herd->migrations->len > 0;
    for (size_t i = 1; i < herd->regimes->len; i++) {
        const hs_regime_t *regime = &g_array_index(herd->regimes, hs_regime_t, i);
        selected |= regime->keep != NULL || regime->num_preferences > 0 || regime->best_share > 0;
        crossed |= regime->sires_from != view->herd || regime->dams_from != view->herd;
    }
    return hs_texts_where(
        HS_NAMES("selection", "parents from outside", "carrots", "mutation"),
        (bool[]){ selected, crossed, herd->feedings->len > 0, view->scenario->mutation > 0 });
}

/* Whether the rule reads an X-linked gene, in a herd whose sexes are not even. */
static bool
depends_on_sex_ratio(const hs_herd_view_t *view, const hs_rule_t *rule)
{
    bool reads[HS_MAX_GENES] = { false }, linked = false, uneven = false;
    hs_rule_genes(rule, reads);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, view->scenario->catalogue->genes) {
        linked |= reads[gene->index] && gene->sex_linked;
    }
    for (int end = 0; end < 2; end++) {
        size_t record = end ? view->last : view->first;
        uneven |= fabs(hs_view_number(view, HS_DATA_TOTAL_STALLIONS, record, 0) /
                           hs_view_number(view, HS_DATA_TOTAL_HORSES, record, 0) -
                       0.5) > 0.02;
    }
    return linked && uneven;
}

/* What a very large closed herd would do is known exactly; the rest is put down to chance and to
 * the scenario's own doing. Causes that account for a tenth of the move are named, the greatest
 * first. */
static char *
cause_text(const hs_herd_view_t *view, const hs_herd_look_t *look)
{
    const hs_scenario_t *scenario = view->scenario;
    const hs_herd_t *herd = view->own;
    g_autoptr(GPtrArray) rest = hs_view_forces(view);
    bool only_chance = rest->len == 0;
    hs_share_change_t why = { NAN, NAN, NAN };
    if (depends_on_sex_ratio(view, look->rule)) {
        g_ptr_array_add(rest, "the herd's share of mares");
    } else if (herd->pool != NULL && hs_herd_regime(herd, 0)->keep == NULL && view->first == 0) {
        why = hs_expected_change(scenario->catalogue, herd->pool, scenario->health, look->rule,
                                 hs_view_generation(view, view->last));
    }
    /* Horses that stay on delay the equilibrium. */
    why.at_once = hs_herd_regime(herd, 1)->replace < 1 ? 0 : why.at_once;
    g_ptr_array_add(rest, "drift");
    if (isnan(why.to_equilibrium)) {
        g_ptr_array_add(rest, "the mixing of the founders' genes");
    }
    g_autofree char *others = hs_few_text(rest, rest->len);
    if (isnan(why.to_equilibrium)) {
        return g_strconcat("of one or more of ", others, NULL);
    }
    double move = look->shares[1] - look->shares[0];
    g_autofree char *forced = g_strconcat("of ", others, NULL);
    const char *texts[] = { hs_equilibrium_text(why), HS_LETHAL_CAUSE,
                            only_chance ? "a herd of this size drifts by chance" : forced };
    const double parts[] = { why.to_equilibrium, why.lethal,
                             move - why.to_equilibrium - why.lethal };
    g_autoptr(GArray) ranking = hs_ranking_new();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        hs_ranking_add(ranking, i, parts[i] / move >= 0.1 ? parts[i] / move : 0);
    }
    hs_ranking_sort(ranking);
    const char *causes[G_N_ELEMENTS(texts) + 1] = { NULL };
    for (size_t i = 0; i < ranking->len; i++) {
        causes[i] = texts[hs_ranked(ranking, i)];
    }
    return g_strjoinv(", and because ", (char **) causes);
}

static void
say_moves(const hs_herd_view_t *view, const GArray *looks, GString *text)
{
    g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) causes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) why = g_string_new("");
    for (size_t i = 0; i < MIN(looks->len, MOST_NAMED); i++) {
        const hs_herd_look_t *look = &g_array_index(looks, hs_herd_look_t, i);
        g_ptr_array_add(moves,
                        g_strdup_printf("%s %sfrom %s to %s", look->name, i == 0 ? "goes " : "",
                                        hs_percent_text(hs_summed_share(look->shares[0])).text,
                                        hs_percent_text(hs_summed_share(look->shares[1])).text));
        char *cause = cause_text(view, look);
        /* What falls says why; what rises mostly takes its place. */
        bool explains =
            i == 0 || (look->shares[1] < look->shares[0] &&
                       !g_ptr_array_find_with_equal_func(causes, cause, g_str_equal, NULL));
        if (explains) {
            g_string_append_printf(why, " The share of %s moves because %s.", look->name, cause);
        }
        g_ptr_array_add(causes, cause);
    }
    g_autofree char *list = hs_few_text(moves, MOST_NAMED);
    g_string_append_printf(text, "the look changes: %s.%s", list, why->str);
}

/* A marking can go from a herd while each of its degrees moves but little. Adds each such marking
 * as a whole, its rule to `rules` and its name to `names`. */
static void
add_whole_markings(GArray *looks, GPtrArray *rules, GPtrArray *names)
{
    for (size_t first = 0, end = 0, count = looks->len; first < count; first = end) {
        const hs_facet_t *facet = g_array_index(looks, hs_herd_look_t, first).facet;
        hs_herd_look_t whole = { 0 };
        bool named = facet->kind < HS_FACET_MARKING;
        for (; end < count && g_array_index(looks, hs_herd_look_t, end).facet == facet; end++) {
            const double *shares = g_array_index(looks, hs_herd_look_t, end).shares;
            named |= fabs(shares[1] - shares[0]) >= HS_NOTICEABLE;
            whole.shares[0] += shares[0];
            whole.shares[1] += shares[1];
        }
        if (!named) {
            g_ptr_array_add(rules, hs_rule_not(hs_facet_none(facet)));
            whole.rule = rules->pdata[rules->len - 1];
            g_ptr_array_add(names, g_strconcat(facet->gene->name, ", all degrees together,", NULL));
            whole.name = names->pdata[names->len - 1];
            g_array_append_val(looks, whole);
        }
    }
}

char *
hs_look_change_text(const hs_herd_view_t *view)
{
    g_autoptr(GArray) looks = hs_view_seen(view);
    hs_herd_look_t lost = most_often_lost(view, looks);
    g_autoptr(GPtrArray) rules = hs_rules_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    add_whole_markings(looks, rules, names);
    HS_FOR_EACH (hs_herd_look_t, look, looks) {
        double move = fabs(look->shares[1] - look->shares[0]);
        look->weight = move >= HS_NOTICEABLE ? move : 0;
    }
    hs_rank_looks(looks);
    bool many = view->scenario->replicates > 1;
    double off_type = hs_view_off_type(view, view->last);
    GString *text = g_string_new(many ? "" : "in this one herd, a single throw of the dice, ");
    g_string_append(text, view->first > 0 ? "from its own first generation on, " : "");
    if (looks->len > 0) {
        say_moves(view, looks, text);
    } else if (off_type - hs_view_off_type(view, view->first) >= HS_NOTICEABLE) {
        g_string_append_printf(text,
                               "the look changes: no one colour or marking moves by 5 horses in "
                               "100, but as the founders' genes mix, %s end with a whole look that "
                               "no founder can have.",
                               hs_share_text(off_type).text);
    } else {
        g_string_append_printf(text,
                               "%s keeps its look: no colour, shade or marking moves by 5 horses "
                               "in 100.",
                               many ? "on average the herd" : "the herd");
    }
    if (many && lost.weight > 0) {
        g_string_append_printf(text, " Single herds stray: %s of them end with no %s horse.",
                               hs_percent_text(lost.weight).text, lost.name);
    }
    return g_string_free(text, false);
}
