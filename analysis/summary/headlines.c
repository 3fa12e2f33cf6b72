/* What the designer came for: whether the herd keeps its look, and what turns up unasked. */
#include "analysis/breed/verdict.h"
#include "analysis/summary/look_change.h"
#include "core/horse/phenotype.h"

enum { MOST_NAMED = 3 };

static char *
founders_text(const hs_herd_view_t *view)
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
    g_autofree char *list = hs_few_text(texts, MOST_NAMED);
    return g_strdup_printf("the %s are %s.", view->first == 0 ? "founders" : "horses", list);
}

/* Colours, shades, markings and disorders: what an owner would notice. */
static GArray *
list_noticed(const hs_herd_view_t *view)
{
    GArray *noticed = hs_view_looks(view, HS_COLOURS);
    g_autoptr(GArray) patterns = hs_view_looks(view, HS_PATTERNS);
    g_array_append_vals(noticed, patterns->data, patterns->len);
    for (size_t label = 0;
         view->scenario->health != HS_HEALTH_OFF && label < hs_view_labels(view, HS_OUTCOMES);
         label++) {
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
    const hs_array_t *shares = hs_view_array(view, HS_SET_FREQUENCY + HS_OUTCOMES);
    bool seen = hs_number_at(shares, herd, 0, look->label) > 0;
    if (seen || own->pool == NULL) {
        return seen;
    }
    *odds = *odds != NULL ? *odds : hs_odds_new(view->scenario->catalogue, own->pool, 0);
    const hs_selector_t *caught = hs_herd_regime(own, 0)->keep;
    return hs_odds_chance(*odds, look->rule, caught != NULL ? caught->rule : NULL).high > 0;
}

/* Those that turn up and that no founder could be. A cross has no founders of its own, so it is set
 * against those of every herd. */
static GArray *
rank_surprises(const hs_herd_view_t *view, const GArray *noticed)
{
    GArray *ranking = hs_ranking_new();
    hs_odds_t *odds[HS_MAX_HERDS] = { NULL };
    for (size_t i = 0; i < noticed->len; i++) {
        const hs_herd_look_t *look = &g_array_index(noticed, hs_herd_look_t, i);
        double peak = 0;
        for (size_t record = view->first; record <= view->last; record++) {
            peak = fmax(peak, hs_view_share(view, HS_OUTCOMES, record, look->label));
        }
        bool is_new = peak > 0;
        for (size_t herd = 0; is_new && herd < view->scenario->num_herds; herd++) {
            is_new = (herd != view->herd && view->first == 0) ||
                     !founders_can_be(view, herd, look, &odds[herd]);
        }
        hs_ranking_add(ranking, i, is_new ? peak : 0);
    }
    for (size_t herd = 0; herd < view->scenario->num_herds; herd++) {
        g_clear_pointer(&odds[herd], hs_odds_free);
    }
    hs_ranking_sort(ranking);
    return ranking;
}

static char *
surprises_text(const hs_herd_view_t *view)
{
    g_autoptr(GArray) noticed = list_noticed(view);
    g_autoptr(GArray) ranking = rank_surprises(view, noticed);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < ranking->len; i++) {
        const hs_herd_look_t *look =
            &g_array_index(noticed, hs_herd_look_t, g_array_index(ranking, hs_ranked_t, i).index);
        double share = look->shares[1];
        g_ptr_array_add(texts, share > 0 ? g_strdup_printf("%s (%s%s)", look->name,
                                                           hs_rate_text(share).text,
                                                           i == 0 ? " at the end" : "")
                                         : g_strdup_printf("%s (gone by the end)", look->name));
    }
    g_autofree char *list = hs_few_text(texts, MOST_NAMED);
    double off_type = hs_view_off_type(view, view->last);
    GString *text = g_string_new("");
    if (texts->len > 0) {
        g_string_printf(text, "foals bring what no founder can show: %s.", list);
    } else if (!(off_type > 0)) {
        g_string_printf(text,
                        "no colour, pattern or disorder appears that a founder could not show%s.",
                        view->num_records <= view->scenario->generations
                            ? ", in the generations that were recorded"
                            : "");
    }
    if (off_type > 0) {
        g_string_append_printf(text,
                               "%sby generation %s, %s of the horses are off-type, with a look "
                               "that no founder%s can have.",
                               texts->len > 0 ? " In all, " : "",
                               hs_count_text(hs_view_generation(view, view->last)).text,
                               hs_share_text(off_type).text,
                               view->scenario->num_herds > 1 ? " of any herd" : "");
    }
    return g_string_free(text, false);
}

GPtrArray *
hs_view_unknown_genes(const hs_herd_view_t *view)
{
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GArray) genes = hs_view_genes(view);
    for (size_t i = 0; i < genes->len; i++) {
        const hs_gene_labels_t *labels = &g_array_index(genes, hs_gene_labels_t, i);
        const hs_gene_t *gene = labels->gene;
        bool held = false;
        for (size_t k = labels->first[HS_ALLELES];
             gene != NULL && gene->kind == HS_KIND_PLAIN && k < labels->end[HS_ALLELES]; k++) {
            held |= hs_gene_allele(gene, hs_view_label(view, HS_ALLELES, k).name) !=
                        gene->default_allele &&
                    fmax(hs_view_share(view, HS_ALLELES, view->first, k),
                         hs_view_share(view, HS_ALLELES, view->last, k)) > 0;
        }
        if (held) {
            g_ptr_array_add(keys, gene->key);
        }
    }
    return keys;
}

/* Takes the text, which starts in lower case. */
static void
tell_claim(hs_answer_t *answer, bool in_doubt, char *text)
{
    text[0] = in_doubt ? text[0] : g_ascii_toupper(text[0]);
    hs_answer_item(answer, "%s%s", in_doubt ? HS_BY_KNOWN_GENES : "", text);
    g_free(text);
}

/* NULL unless the run is of one breed, left to itself. */
static hs_breed_verdict_t *
judge_breed(const hs_herd_view_t *view)
{
    const hs_scenario_t *scenario = view->scenario;
    const hs_herd_t *herd = hs_scenario_herd(scenario, view->herd);
    g_autoptr(GPtrArray) forces = hs_view_forces(view);
    bool alone = view->results->study->sweep_fields == NULL && scenario->num_herds == 1;
    return alone && herd->pool != NULL && herd->pool->file != NULL && forces->len == 0 &&
                   hs_herd_regime(herd, 0)->keep == NULL
               ? hs_breed_verdict_new(scenario->catalogue, herd->pool, scenario->health)
               : NULL;
}

void
hs_tell_headlines(const hs_herd_view_t *view, hs_telling_t to)
{
    if (!hs_view_has_horses(view)) {
        return;
    }
    if (view->scenario->goal.herd == view->herd) {
        hs_tell_goal_headline(view, to.answer);
    }
    g_autoptr(hs_breed_verdict_t) verdict = judge_breed(view);
    g_autoptr(GPtrArray) unknown = hs_view_unknown_genes(view);
    if (verdict != NULL) {
        g_autofree char *headline = hs_breed_headline(verdict);
        hs_answer_item(to.answer, "%s", headline);
        hs_breed_add_data(verdict, hs_json_map(to.data, "breed"));
    } else if (unknown->len > 0) {
        g_autofree char *doubt = hs_unknown_genes_text(unknown);
        hs_answer_item(to.answer, "We cannot tell what the herd looks like: %s.", doubt);
    }
    hs_json_number(to.data, "off_type", hs_view_off_type(view, view->last));
    tell_claim(to.answer, unknown->len > 0,
               view->last > view->first ? hs_look_change_text(view) : founders_text(view));
    if (view->last > 0) {
        tell_claim(to.answer, unknown->len > 0, surprises_text(view));
    }
    if (view->last > view->first) {
        hs_tell_losses_headline(view, to.answer);
    }
    g_autoptr(hs_answer_t) foals = hs_answer_new();
    hs_tell_foals_headline(view, foals);
    for (size_t i = 0; i < foals->parts->len; i++) {
        char *text = g_strdup(((hs_part_t *) foals->parts->pdata[i])->text);
        text[0] = g_ascii_tolower(text[0]);
        tell_claim(to.answer, unknown->len > 0, text);
    }
    if (verdict != NULL) {
        hs_tell_breed_costs(verdict, to.answer);
    }
}

void
hs_tell_rejections(const hs_study_t *study, hs_answer_t *answer)
{
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t point = 0; point < study->points->len; point++) {
        const hs_scenario_t *scenario = study->points->pdata[point];
        for (size_t herd = 0; herd < scenario->herds->len; herd++) {
            const hs_pool_t *pool = hs_scenario_herd(scenario, herd)->pool;
            char *text = pool != NULL ? hs_rejection_text(pool) : NULL;
            if (text != NULL && g_hash_table_add(told, text)) {
                hs_answer_say(answer, "%s", text);
            }
        }
    }
}
