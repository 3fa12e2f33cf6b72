#include "analysis/summary/new_looks.h"

#include "analysis/odds/odds.h"

enum { MOST_NAMED = 3 };

/* Colours, shades, markings and disorders: what an owner would notice. */
static GArray *
list_noticed(const hs_herd_view_t *view)
{
    GArray *noticed = hs_view_visible_looks(view);
    for (size_t label = 0; label < hs_view_labels(view, HS_OUTCOMES); label++) {
        const hs_gene_t *gene = hs_view_label(view, HS_OUTCOMES, label).gene;
        const hs_outcome_t *outcome =
            gene != NULL && gene->kind == HS_KIND_DISORDER ? hs_view_outcome(view, label) : NULL;
        if (outcome != NULL && outcome->shows) {
            hs_herd_look_t disorder = hs_view_look(view, label, outcome->name, outcome->rule);
            g_array_append_val(noticed, disorder);
        }
    }
    return noticed;
}

/* Founders may lack by chance what their pool can give, so the pool is asked too. */
static bool
founders_can_be(const hs_herd_view_t *view, size_t herd, const hs_herd_look_t *look,
                hs_odds_t **odds)
{
    const hs_herd_t *own = hs_scenario_herd(view->scenario, herd);
    bool seen = hs_results_number(view->results, view->point, HS_DATA_OUTCOME_FREQUENCY, herd, 0,
                                  look->label) > 0;
    if (seen || own->pool == NULL) {
        return seen;
    }
    *odds = *odds != NULL ? *odds : hs_odds_new(view->scenario->catalogue, own->pool, 0);
    const hs_selector_t *caught = hs_herd_regime(own, 0)->keep;
    return hs_odds_chance(*odds, look->rule, caught != NULL ? caught->rule : NULL).high > 0;
}

/* Keeps those that the last generation has and no founder could be. A cross has no founders of its
 * own, so it is set against those of every herd. */
static void
rank_new_looks(const hs_herd_view_t *view, GArray *noticed)
{
    hs_odds_t *odds[HS_MAX_HERDS] = { NULL };
    HS_FOR_EACH (hs_herd_look_t, look, noticed) {
        bool is_new = look->shares[1] > 0;
        for (size_t herd = 0; is_new && herd < view->scenario->num_herds; herd++) {
            is_new = (herd != view->herd && view->first == 0) ||
                     !founders_can_be(view, herd, look, &odds[herd]);
        }
        look->weight = is_new ? look->shares[1] : 0;
    }
    for (size_t herd = 0; herd < view->scenario->num_herds; herd++) {
        g_clear_pointer(&odds[herd], hs_odds_free);
    }
    hs_rank_looks(noticed);
}

GArray *
hs_view_new_looks(const hs_herd_view_t *view)
{
    GArray *noticed = list_noticed(view);
    rank_new_looks(view, noticed);
    return noticed;
}

static char *
new_looks_text(const hs_herd_view_t *view, const GArray *looks)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_herd_look_t, look, looks) {
        GString *text = g_string_new("");
        g_string_printf(text, "%s in %s%s", look->name,
                        hs_seen_share_text(hs_look_share(look, 1)).text,
                        texts->len == 0 ? " of the last generation" : "");
        hs_append_basis(text, hs_basis_text(view, view->last, look->label));
        g_ptr_array_add(texts, g_string_free(text, false));
    }
    g_autofree char *list = hs_few_text(texts, MOST_NAMED);
    hs_estimate_t off_type = hs_view_off_type(view, view->last);
    GString *text = g_string_new("");
    if (texts->len > 0) {
        g_string_printf(text, "foals bring what no founder can show: %s.", list);
    } else if (!(off_type.value > 0)) {
        g_string_assign(text, "no colour, pattern or disorder appears in the last generation that "
                              "a founder could not show.");
    }
    if (off_type.value > 0) {
        g_string_append_printf(text,
                               "%sby generation %s, %s of the horses are off-type, with a look "
                               "that no founder%s can have",
                               texts->len > 0 ? " In all, " : "",
                               hs_count_text(hs_view_generation(view, view->last)).text,
                               hs_seen_share_text(off_type).text,
                               view->scenario->num_herds > 1 ? " of any herd" : "");
        hs_append_basis(text, hs_off_type_basis_text(view, view->last));
        g_string_append_c(text, '.');
    }
    return g_string_free(text, false);
}

void
hs_describe_new_looks(const hs_herd_view_t *view, bool in_doubt, hs_answer_t *answer,
                      hs_answer_t *tables)
{
    g_autoptr(GArray) looks = hs_view_new_looks(view);
    g_autofree char *text = new_looks_text(view, looks);
    hs_answer_claim(answer, in_doubt, "%s", text);
    if (looks->len <= MOST_NAMED + 1) {
        return;
    }
    hs_answer_table(
        tables, HS_NAMES("What no founder can show", hs_generation_title(view, view->last).text));
    HS_FOR_EACH (const hs_herd_look_t, look, looks) {
        hs_answer_row(tables,
                      HS_NAMES(look->name, hs_known_share_text(hs_look_share(look, 1)).text));
    }
}
