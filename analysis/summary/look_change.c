#include "analysis/summary/look_change.h"

#include "analysis/breed/causes.h"
#include "analysis/summary/looks.h"
#include "analysis/summary/mutation.h"
#include "core/catalogue/gene_words.h"

enum { MOST_NAMED = 3 };

/* An average can hold steady while each herd goes its own way. Returns the common feature that is
 * most missed, or one without a facet. */
static hs_herd_look_t
most_often_lost(const hs_herd_view_t *view, const GArray *looks)
{
    hs_herd_look_t most = { 0 };
    double most_missed = 0;
    HS_FOR_EACH (const hs_herd_look_t, look, looks) {
        double without[2];
        for (int end = 0; end < 2; end++) {
            without[end] =
                hs_lost_estimate(view, HS_OUTCOMES, end ? view->last : view->first, look->label)
                    .value;
        }
        double missed = look->shares[0] * without[1];
        if (look->shares[0] >= HS_NOTICEABLE && without[1] - without[0] >= 2 * HS_NOTICEABLE &&
            without[1] < 1 && missed > most_missed) {
            most_missed = missed;
            most = *look;
        }
    }
    return most;
}

GPtrArray *
hs_force_names(const hs_herd_view_t *view, bool mutation)
{
    const hs_herd_t *herd = view->own;
    bool selected = false, crossed = herd->migrations->len > 0;
    for (size_t i = 1; i < herd->regimes->len; i++) {
        const hs_regime_t *regime = &g_array_index(herd->regimes, hs_regime_t, i);
        selected |= hs_regime_selects(regime);
        crossed |= regime->sires_from != view->herd || regime->dams_from != view->herd;
    }
    return hs_texts_where(HS_NAMES("selection", "parents from outside", "carrots", "mutation"),
                          (bool[]){ selected, crossed, herd->feedings->len > 0, mutation });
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
 * the scenario's own doing. Gives the causes that account for a tenth of the move, the greatest
 * first, as what may follow "because". */
static GPtrArray *
list_causes(const hs_herd_view_t *view, const hs_herd_look_t *look)
{
    const hs_scenario_t *scenario = view->scenario;
    const hs_herd_t *herd = view->own;
    double move = look->shares[1] - look->shares[0];
    g_autoptr(GPtrArray) rest =
        hs_force_names(view, hs_most_mutated(view, look) >= 0.1 * fabs(move));
    bool only_chance = rest->len == 0;
    hs_share_change_t why = { NAN, NAN, NAN };
    if (depends_on_sex_ratio(view, look->rule)) {
        g_ptr_array_add(rest, "the herd's share of mares");
    } else if (herd->pool != NULL && herd->packs == NULL && hs_herd_regime(herd, 0)->keep == NULL &&
               view->first == 0) {
        why = hs_expected_change(scenario->catalogue, herd->pool, scenario->health, look->rule,
                                 hs_view_generation(view, view->last));
    }
    /* Horses that stay on delay the equilibrium. */
    why.at_once = hs_herd_regime(herd, 1)->replace < 1 ? 0 : why.at_once;
    g_ptr_array_add(rest, "drift");
    bool unknown = isnan(why.to_equilibrium);
    if (unknown) {
        g_ptr_array_add(rest, "the mixing of the founders' genes");
    }
    g_ptr_array_add(rest, NULL);
    g_autofree char *others =
        hs_list_text((const char *const *) rest->pdata, unknown ? "or" : "and");
    g_autofree char *forced = g_strconcat("of ", others, NULL);
    GPtrArray *causes = g_ptr_array_new_with_free_func(g_free);
    if (unknown) {
        g_ptr_array_add(causes, g_steal_pointer(&forced));
        return causes;
    }
    const char *texts[] = { hs_equilibrium_text(why), HS_LETHAL_CAUSE,
                            only_chance ? "a herd of this size drifts by chance" : forced };
    const double parts[] = { why.to_equilibrium, why.lethal,
                             move - why.to_equilibrium - why.lethal };
    g_autoptr(GArray) ranking = hs_ranking_new();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        hs_ranking_add(ranking, i, parts[i] / move >= 0.1 ? parts[i] / move : 0);
    }
    hs_ranking_sort(ranking);
    HS_FOR_EACH (const hs_ranked_t, cause, ranking) {
        g_ptr_array_add(causes, g_strdup(texts[cause->index]));
    }
    return causes;
}

/* No cause is said twice: a look is told by its greatest, and the lesser ones follow. */
static void
say_causes(const hs_herd_view_t *view, const GArray *looks, GString *text)
{
    g_autoptr(GPtrArray) said = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lesser = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new(); /* of the look that has each of those */
    for (size_t i = 0; i < MIN(looks->len, MOST_NAMED); i++) {
        const hs_herd_look_t *look = &g_array_index(looks, hs_herd_look_t, i);
        /* What falls says why; what rises mostly takes its place. */
        if (i > 0 && look->shares[1] > look->shares[0]) {
            continue;
        }
        g_autoptr(GPtrArray) causes = list_causes(view, look);
        const char *greatest = causes->pdata[0];
        if (!g_ptr_array_find_with_equal_func(said, greatest, g_str_equal, NULL)) {
            g_string_append_printf(text, " The share of %s moves %sbecause %s.", look->name,
                                   causes->len > 1 ? "mainly " : "", greatest);
            g_ptr_array_add(said, g_strdup(greatest));
        }
        for (size_t k = 1; k < causes->len; k++) {
            g_ptr_array_add(lesser, g_strdup(causes->pdata[k]));
            g_ptr_array_add(names, (void *) look->name);
        }
    }
    for (size_t i = 0; i < lesser->len; i++) {
        const char *cause = lesser->pdata[i];
        if (!g_ptr_array_find_with_equal_func(said, cause, g_str_equal, NULL)) {
            g_string_append_printf(text, " Some of the change in %s is because %s.",
                                   (const char *) names->pdata[i], cause);
            g_ptr_array_add(said, g_strdup(cause));
        }
    }
}

static void
say_moves(const hs_herd_view_t *view, const GArray *looks, GString *text)
{
    g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < MIN(looks->len, MOST_NAMED); i++) {
        const hs_herd_look_t *look = &g_array_index(looks, hs_herd_look_t, i);
        hs_estimate_t end = hs_look_share(look, 1);
        GString *move = g_string_new("");
        /* A fraction of a percent is easier to picture as 1 in N. */
        g_string_printf(move, "%s %sfrom %s to %s", look->name, i == 0 ? "goes " : "",
                        hs_known_percent_text(hs_look_share(look, 0)).text,
                        (end.value < 0.01 ? hs_known_share_text : hs_known_percent_text)(end).text);
        if (look->facet != NULL) {
            hs_append_basis(move, hs_basis_text(view, view->last, look->label));
        }
        g_ptr_array_add(moves, g_string_free(move, false));
    }
    g_autofree char *list = hs_few_text(moves, MOST_NAMED);
    g_string_append_printf(text, "the look changes: %s.", list);
    say_causes(view, looks, text);
}

/* A marking can go from a herd while each of its degrees moves but little. Adds each such marking
 * as a whole, its rule to `rules` and its name to `names`. */
static void
add_whole_markings(GArray *looks, GPtrArray *rules, GPtrArray *names)
{
    for (size_t first = 0, end = 0, count = looks->len; first < count; first = end) {
        const hs_facet_t *facet = g_array_index(looks, hs_herd_look_t, first).facet;
        hs_herd_look_t whole = { 0 };
        bool named = facet->kind < HS_FACET_MARKING || hs_facet_describes_part(facet);
        for (; end < count && g_array_index(looks, hs_herd_look_t, end).facet == facet; end++) {
            const hs_herd_look_t *part = &g_array_index(looks, hs_herd_look_t, end);
            named |= fabs(part->shares[1] - part->shares[0]) >= HS_NOTICEABLE;
            for (int at = 0; at < 2; at++) {
                hs_estimate_t sum =
                    hs_estimate_either(hs_look_share(&whole, at), hs_look_share(part, at));
                whole.shares[at] = sum.value;
                whole.errors[at] = sum.error;
            }
        }
        if (!named) {
            g_ptr_array_add(rules, hs_rule_not(hs_facet_none(facet)));
            whole.rule = rules->pdata[rules->len - 1];
            g_autofree char *words = hs_gene_words(facet->gene);
            g_ptr_array_add(
                names, g_strconcat(words,
                                   facet->kind != HS_FACET_PART         ? ", all degrees together,"
                                   : facet->gene->kind == HS_KIND_TRAIL ? " trail, of any kind,"
                                                                        : ", of any kind,",
                                   NULL));
            whole.name = names->pdata[names->len - 1];
            g_array_append_val(looks, whole);
        }
    }
}

char *
hs_look_change_text(const hs_herd_view_t *view)
{
    g_autoptr(GArray) looks = hs_view_visible_looks(view);
    hs_herd_look_t lost = most_often_lost(view, looks);
    g_autoptr(GPtrArray) rules = hs_rules_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    add_whole_markings(looks, rules, names);
    bool blurred = false;
    HS_FOR_EACH (hs_herd_look_t, look, looks) {
        double move = fabs(look->shares[1] - look->shares[0]);
        bool alike = g_str_equal(hs_known_percent_text(hs_look_share(look, 0)).text,
                                 hs_known_percent_text(hs_look_share(look, 1)).text);
        look->weight = move >= HS_NOTICEABLE && !alike ? move : 0;
        blurred |= move >= HS_NOTICEABLE && alike;
    }
    hs_rank_looks(looks);
    bool many = view->scenario->replicates > 1;
    hs_estimate_t off_type = hs_view_off_type(view, view->last);
    GString *text = g_string_new(many ? "" : "in this one herd, a single throw of the dice, ");
    g_string_append(text, view->first > 0 ? "from its own first generation on, " : "");
    if (looks->len > 0) {
        say_moves(view, looks, text);
    } else if (off_type.value - hs_view_off_type(view, view->first).value >= HS_NOTICEABLE) {
        g_string_append_printf(text,
                               "the look changes: no one colour or marking moves by 5 horses in "
                               "100, but as the founders' genes mix, %s end with a whole look that "
                               "no founder can have.",
                               hs_seen_share_text(off_type).text);
    } else if (blurred) {
        g_string_append(text, "we cannot tell from so few herds whether the look changes on "
                              "average: raise 'replicates'.");
    } else {
        g_string_append_printf(text,
                               "%s keeps its look: no colour, shade or marking moves by 5 horses "
                               "in 100.",
                               many ? "on average the herd" : "the herd");
    }
    if (many && lost.facet != NULL) {
        g_string_append_printf(
            text, " Single herds stray: in %s of them, no horse ends up showing %s.",
            hs_known_percent_text(hs_lost_estimate(view, HS_OUTCOMES, view->last, lost.label)).text,
            lost.name);
    }
    return g_string_free(text, false);
}

char *
hs_first_colours_text(const hs_herd_view_t *view)
{
    g_autoptr(GArray) colours = hs_view_looks(view, HS_COLOURS);
    hs_sort_largest_first(colours, hs_herd_look_t, shares[0]);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_herd_look_t, colour, colours) {
        if (colour->shares[0] > 0) {
            GString *text = g_string_new("");
            g_string_printf(text, "%s (%s)", colour->name,
                            hs_known_percent_text(hs_look_share(colour, 0)).text);
            hs_append_basis(text, hs_basis_text(view, view->first, colour->label));
            g_ptr_array_add(texts, g_string_free(text, false));
        }
    }
    bool cut = texts->len > MOST_NAMED + 1;
    hs_phrase_t most = hs_phrase("of %u colours, most often ", texts->len);
    g_ptr_array_set_size(texts, cut ? MOST_NAMED : (gint) texts->len);
    g_autofree char *list = hs_few_text(texts, texts->len);
    return g_strdup_printf("the %s are %s%s.", view->first == 0 ? "founders" : "horses",
                           cut ? most.text : "", list);
}
