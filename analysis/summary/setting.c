/* What was bred, how it ended, and what to bear in mind. */
#include "analysis/summary/setting.h"

#include "analysis/game_remarks.h"
#include "analysis/starter/starter.h"
#include "analysis/summary/programme.h"
#include "core/text/strings.h"

void
hs_describe_averaging(const char *setting, uint64_t fewest, uint64_t most, hs_answer_t *answer)
{
    const char *caveat = "one throw of the dice: more 'replicates' show what to expect";
    if (most == 1) {
        hs_answer_say(answer, "%s. Figures are of a single herd, which is %s.", setting, caveat);
    } else if (fewest == most) {
        hs_answer_say(answer, "%s. Figures are averages of %s such herds.", setting,
                      hs_count_text(most).text);
    } else {
        hs_answer_say(answer, "%s. Figures are averages of %s to %s herds, by variant%s%s.",
                      setting, hs_count_text(fewest).text, hs_count_text(most).text,
                      fewest == 1 ? ". A single herd is " : "", fewest == 1 ? caveat : "");
    }
}

void
hs_describe_setting(const hs_herd_view_t *view, hs_output_t to)
{
    g_autoptr(GPtrArray) clauses = hs_programme_clauses(view->scenario, view->herd);
    g_autofree char *text = hs_clauses_text(clauses, clauses, true);
    text[0] = g_ascii_toupper(text[0]);
    hs_describe_averaging(text, view->scenario->replicates, view->scenario->replicates, to.answer);
}

/* The generation by which half of those that ended this way had. */
static uint32_t
median_ending(const hs_herd_view_t *view, hs_dataset_t dataset)
{
    double ended = hs_view_step_number(view, dataset, hs_view_steps(view) - 1, 0);
    size_t step = 0;
    while (2 * hs_view_step_number(view, dataset, step, 0) < ended) {
        step++;
    }
    return hs_view_step_generation(view, step);
}

static char *
ending_text(const hs_herd_view_t *view, hs_dataset_t dataset, const char *verb)
{
    uint64_t ended = (uint64_t) hs_view_number(view, dataset, view->num_records - 1, 0);
    uint64_t replicates = view->scenario->replicates;
    uint32_t generation = median_ending(view, dataset);
    if (replicates == 1) {
        return g_strdup_printf("This one herd %s by generation %u", verb, generation);
    }
    hs_phrase_t some = hs_phrase("%s of the", hs_count_text(ended).text);
    return g_strdup_printf("%s %s herds %s, %s by generation %u",
                           ended == replicates ? "All" : some.text, hs_count_text(replicates).text,
                           verb, ended > 1 ? "half or more of them" : "and did so", generation);
}

static void
describe_survivors(const hs_herd_view_t *view, hs_answer_t *answer)
{
    enum { FEW = 20 };
    uint32_t generation = hs_view_generation(view, view->last);
    uint64_t left = (uint64_t) hs_view_number(view, HS_DATA_LIVING, view->last, 0);
    if (view->last + 1 < view->num_records) {
        hs_answer_say(answer, "The figures stop at generation %u, the last on record that %s.",
                      generation,
                      view->scenario->replicates > 1 ? "half of the herds reached" : "it reached");
    } else {
        hs_answer_say(answer, "Figures for generation %u cover the %s herd%s left%s.", generation,
                      hs_count_text(left).text, hs_plural(left),
                      left < FEW ? ", too few to go by" : "");
    }
}

static void
describe_giving_up(const hs_herd_view_t *view, hs_output_t to)
{
    double kept =
        hs_view_sum(view, HS_DATA_STUCK_KEPT, 0) + hs_view_number(view, HS_DATA_STUCK_KEPT, 0, 0);
    double tried =
        hs_view_sum(view, HS_DATA_STUCK_TRIED, 0) + hs_view_number(view, HS_DATA_STUCK_TRIED, 0, 0);
    /* The herds that gave up differ too, by about as much as the rate itself. */
    hs_estimate_t rate = hs_binomial_estimate(kept, tried);
    double herds = hs_view_number(view, HS_DATA_GAVE_UP, view->num_records - 1, 0);
    rate.error = hypot(rate.error, rate.value / sqrt(herds));
    hs_json_estimate(to.data, "keep_rate_when_given_up", rate);
    g_autofree char *text = ending_text(view, HS_DATA_GAVE_UP, "gave up");
    hs_answer_say(to.answer,
                  "%s: too few tries gave a horse to keep. In a sample of %s, %s did. Raise "
                  "'max_foals' (now %s tries a place) to go on trying.",
                  text, hs_count_text((uint64_t) tried).text, hs_seen_share_text(rate).text,
                  hs_count_text(view->scenario->max_foals).text);
}

void
hs_describe_endings(const hs_herd_view_t *view, hs_output_t to)
{
    size_t end = view->num_records - 1;
    hs_estimate_t died_out = hs_herd_count_estimate(view, HS_DATA_DIED_OUT, end);
    hs_estimate_t gave_up = hs_herd_count_estimate(view, HS_DATA_GAVE_UP, end);
    hs_json_tally(to.data, "living", hs_herd_count_estimate(view, HS_DATA_LIVING, end));
    hs_json_tally(to.data, "died_out", died_out);
    hs_json_tally(to.data, "gave_up", gave_up);
    if (died_out.value > 0) {
        g_autofree char *text = ending_text(view, HS_DATA_DIED_OUT, "died out");
        hs_answer_say(to.answer, "%s: a sex was missing, or no foal could live and be kept.", text);
    }
    if (gave_up.value > 0) {
        describe_giving_up(view, to);
    }
    if (died_out.value + gave_up.value > 0 && hs_view_has_horses(view)) {
        describe_survivors(view, to.answer);
    }
}

/* Of the sweep point that mutates fastest. */
static void
add_mutation_note(const hs_study_t *study, GPtrArray *notes)
{
    const hs_scenario_t *fastest = study->points->pdata[0];
    HS_FOR_EACH_POINTER (const hs_scenario_t, other, study->points) {
        fastest = hs_times_game_mutation(other) > hs_times_game_mutation(fastest) ? other : fastest;
    }
    double times = hs_times_game_mutation(fastest);
    const GPtrArray *genes = fastest->mutable_genes;
    if (fastest->is_game_mutation && genes->len < fastest->num_game_mutable) {
        g_ptr_array_add(
            notes,
            g_strdup_printf(
                "The game shares its mutations among about %zu genes. Only %u of them are loaded, "
                "and each mutates as often as in the game: give --game to follow the rest too.",
                fastest->num_game_mutable, genes->len));
    }
    if (times < HS_FAR_FASTER || fastest->is_game_mutation) {
        return;
    }
    g_autofree char *who = genes->len == 1 ? g_strdup(hs_gene_at(genes, 0)->name)
                                           : g_strdup_printf("Each of the %u genes", genes->len);
    GString *note = g_string_new("");
    g_string_printf(
        note,
        "%s mutates %s %s times as often here as in the game, which shares its 1 foal in "
        "1,000 among about %zu genes. To match the game, write 'mutation: game', or for %s alone, "
        "'rate: 1 in %.0f' under 'mutation'.",
        who, study->points->len > 1 ? "up to" : "about",
        hs_count_text((uint64_t) llround(times)).text, fastest->num_game_mutable,
        genes->len == 1 ? "this gene" : "these genes",
        hs_game_foals_for_gene(fastest) / genes->len);
    g_autoptr(GPtrArray) spared = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        if (!hs_gene_can_mutate(gene) && gene->kind != HS_KIND_PLAIN) {
            g_ptr_array_add(spared, gene->name);
        }
    }
    if (spared->len > 0) {
        g_autofree char *list = hs_few_text(spared, spared->len);
        g_string_append_printf(note, " The game never mutates %s.", list);
    }
    g_ptr_array_add(notes, g_string_free(note, false));
}

void
hs_describe_caveats(const hs_herd_view_t *view, hs_output_t to)
{
    const hs_scenario_t *scenario = view->scenario;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    add_mutation_note(view->results->study, notes);
    g_autoptr(GList) texts =
        g_list_sort(g_hash_table_get_keys(scenario->selectors), (GCompareFunc) strcmp);
    for (const GList *text = texts; text != NULL; text = text->next) {
        const hs_selector_t *selector = g_hash_table_lookup(scenario->selectors, text->data);
        HS_FOR_EACH_POINTER (const char, note, selector->notes) {
            hs_strings_add_once(notes, note);
        }
    }
    /* Nobody typed the default scenario's selectors, and the brief leaves their traits out. */
    size_t unasked = hs_starter_is_default(view->results->study) ? notes->len : 0;
    for (size_t herd = 0; herd < scenario->herds->len; herd++) {
        const hs_pool_t *pool = hs_herd_drawn_from(hs_scenario_herd(scenario, herd));
        const hs_game_t *game = scenario->catalogue->game;
        if (game != NULL && game->health != HS_HEALTH_FULL && scenario->health == game->health &&
            (pool == NULL || hs_health_spares_pool(scenario->catalogue, pool))) {
            hs_strings_add_once(notes, hs_health_remark(game));
        }
        const hs_packs_t *packs = hs_scenario_herd(scenario, herd)->packs;
        if (packs != NULL) {
            g_autofree char *assumptions = hs_world_assumptions(packs->world);
            hs_strings_add_once(notes, assumptions);
        } else if (pool != NULL && pool->wild) {
            hs_strings_add_once(
                notes,
                "'Wild' means every gene's own table. In the game only Feral Mixed horses are "
                "drawn that way; most wild herds belong to a breed.");
        }
    }
    if (view->results->fingerprint == NULL) {
        g_autoptr(hs_possible_pairs_t) ever = hs_possible_ever(scenario, HS_ALL_HERDS, true);
        if ((ever->overwritten & ever->own_eyes) != 0) {
            hs_strings_add_once(notes, hs_view_eyes_note(view));
        }
    }
    size_t kept = hs_view_array(view, HS_AXIS_REPLICATE)->size;
    hs_json_count(to.data, "replicates_recorded", kept);
    if (kept < scenario->replicates && scenario->record_replicates < 0) {
        g_autofree char *note = g_strdup_printf(
            "The averages cover all %s replicates. To keep its size down, the file keeps only the "
            "first %s one by one; 'record: {replicates: all}' keeps them all.",
            hs_count_text(scenario->replicates).text, hs_count_text(kept).text);
        hs_strings_add_once(notes, note);
    }
    size_t first = to.answer->parts->len;
    if (notes->len > 0) {
        hs_answer_heading(to.answer, "Notes");
    }
    for (size_t i = 0; i < notes->len; i++) {
        hs_answer_item(to.answer, "%s", (const char *) notes->pdata[i]);
    }
    if (notes->len == unasked) {
        hs_answer_mark_details(to.answer, first);
    }
}
