/* What the herd looks like at the start and at the end. */
#include "analysis/summary/summary.h"
#include "core/text/words.h"

static const char *const GROUP_KEYS[] = { "colours", "patterns", "traits" };

bool
hs_gene_names_colour(const hs_catalogue_t *catalogue, const hs_gene_t *gene)
{
    bool reads[HS_MAX_GENES] = { false };
    for (size_t k = 0; k < catalogue->colour.num_outcomes; k++) {
        if (strcmp(catalogue->colour.outcomes[k].id, "white") != 0) {
            hs_rule_genes(catalogue->colour.outcomes[k].rule, reads);
        }
    }
    bool masks = false;
    for (size_t k = 0; k < gene->num_outcomes; k++) {
        masks |= gene->outcomes[k].masks;
    }
    return reads[gene->index] && !masks;
}

GArray *
hs_view_looks(const hs_herd_view_t *view, hs_look_group_t group)
{
    GArray *looks = g_array_new(false, false, sizeof(hs_herd_look_t));
    const hs_gene_t *previous = NULL;
    bool is_pattern = false;
    for (size_t k = 0; k < hs_view_labels(view, HS_OUTCOMES); k++) {
        hs_label_parts_t label = hs_view_label(view, HS_OUTCOMES, k);
        if (group != HS_PATTERNS) {
            if (!g_str_has_prefix(label.text, group == HS_COLOURS ? "colour:" : "trait:")) {
                continue;
            }
            g_array_append_vals(looks, &(hs_herd_look_t){ label.name, k, { 0, 0 } }, 1);
        } else {
            const hs_outcome_t *outcome = label.gene != NULL ? hs_view_outcome(view, k) : NULL;
            if (outcome == NULL || !outcome->shows || label.gene->kind != HS_KIND_COAT) {
                continue;
            }
            if (label.gene != previous) {
                previous = label.gene;
                is_pattern = !hs_gene_names_colour(view->scenario->catalogue, label.gene);
                g_array_append_vals(looks, &(hs_herd_look_t){ label.gene->name, k, { 0, 0 } },
                                    is_pattern);
            }
            if (!is_pattern) {
                continue;
            }
        }
        double *shares = g_array_index(looks, hs_herd_look_t, looks->len - 1).shares;
        shares[0] += hs_view_share(view, HS_OUTCOMES, view->first, k);
        shares[1] += hs_view_share(view, HS_OUTCOMES, view->last, k);
    }
    return looks;
}

static hs_phrase_t
look_text(double share)
{
    return share <= HS_RARE ? hs_share_text(share) : hs_percent_text(MIN(share, 1));
}

static void
add_look(const hs_herd_view_t *view, hs_answer_t *answer, const char *name, const double shares[2])
{
    hs_answer_row(answer, HS_NAMES(name, look_text(shares[0]).text,
                                   view->last > view->first ? look_text(shares[1]).text : NULL));
}

void
hs_tell_look_group(const hs_herd_view_t *view, hs_telling_t to, hs_look_group_t group)
{
    g_autoptr(GArray) looks = hs_view_looks(view, group);
    static const char *const titles[] = { "Colour", "Also shows", "Trait" };
    g_autoptr(GArray) ranking = hs_ranking_new();
    hs_node_t *data = hs_json_map(to.data, GROUP_KEYS[group]);
    for (size_t i = 0; i < looks->len; i++) {
        const hs_herd_look_t *look = &g_array_index(looks, hs_herd_look_t, i);
        hs_ranking_add(ranking, i, group == HS_TRAITS ? 1 : look->shares[0] + look->shares[1]);
        hs_node_t *entry = hs_json_map(data, look->name);
        hs_json_number(entry, "start", look->shares[0]);
        hs_json_number(entry, "end", look->shares[1]);
    }
    if (ranking->len == 0) {
        return;
    }
    g_autofree char *start = hs_generation_title(view, view->first);
    g_autofree char *end = view->last > view->first ? hs_generation_title(view, view->last) : NULL;
    hs_answer_table(to.answer, HS_NAMES(titles[group], start, end));
    const hs_ranked_t *ranked = hs_ranking_sort(ranking);
    size_t shown =
        group == HS_TRAITS || ranking->len <= to.most_rows + 1 ? ranking->len : to.most_rows;
    double rest[2] = { 0, 0 };
    for (size_t i = 0; i < ranking->len; i++) {
        const hs_herd_look_t *look = &g_array_index(looks, hs_herd_look_t, ranked[i].index);
        if (i < shown) {
            add_look(view, to.answer, look->name, look->shares);
        } else {
            rest[0] += look->shares[0];
            rest[1] += look->shares[1];
        }
    }
    if (shown < ranking->len && group == HS_COLOURS) {
        g_autofree char *name = g_strdup_printf("%zu other colours", ranking->len - shown);
        add_look(view, to.answer, name, rest);
    }
}

void
hs_tell_trait_meanings(const hs_scenario_t *scenario, hs_answer_t *answer)
{
    for (size_t i = 0; i < scenario->traits->len; i++) {
        const hs_trait_t *trait = &g_array_index(scenario->traits, hs_trait_t, i);
        hs_answer_item(answer, "%s: horses that %s.", trait->name, trait->selector->words);
    }
}

void
hs_tell_looks(const hs_herd_view_t *view, hs_telling_t to)
{
    if (!hs_view_has_horses(view)) {
        return;
    }
    for (hs_look_group_t group = 0; group < HS_NUM_LOOK_GROUPS; group++) {
        hs_tell_look_group(view, to, group);
    }
    if (view->herd == 0) {
        hs_tell_trait_meanings(view->scenario, to.answer);
    }
}
