#include "analysis/summary/programme.h"

#include "core/catalogue/gene_words.h"
#include "core/text/share.h"
#include "sim/scenario/mutations.h"

#include <math.h>

/* More migrations, feedings or events than this are only counted. */
enum { MOST_TOLD = 3 };

#define add_clause(clauses, ...) g_ptr_array_add(clauses, g_strdup_printf(__VA_ARGS__))

double
hs_game_foals_for_gene(const hs_scenario_t *scenario)
{
    return (double) HS_GAME_MUTATION_ONE_IN * (double) scenario->num_game_mutable;
}

double
hs_times_game_mutation(const hs_scenario_t *scenario)
{
    return scenario->shared_mutation * hs_game_foals_for_gene(scenario) /
           MAX(scenario->mutable_genes->len, 1);
}

char *
hs_own_table_text(const hs_herd_t *herd, const hs_gene_t *gene)
{
    g_autofree double *shares = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(herd->pool, gene, false, shares);
    g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (shares[pair] > 0) {
            g_autofree char *name = hs_gene_pair_text(gene, pair);
            g_ptr_array_add(pairs, g_strconcat(hs_percent_text(hs_summed_share(shares[pair])).text,
                                               " ", name, NULL));
        }
    }
    g_autofree char *list = hs_few_text(pairs, pairs->len), *words = hs_gene_exact_words(gene);
    return g_strconcat(words, " set to ", list, NULL);
}

/* "Fen Pony", "a mix of 25% Wild and 75% Fen Pony" */
static char *
pool_text(const hs_pool_t *pool, const char *before_name)
{
    if (pool->file != NULL || !g_str_equal(pool->id, "mix") || pool->strains->len > MOST_TOLD + 1) {
        return g_strconcat(before_name, pool->name, NULL);
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, pool->strains) {
        g_ptr_array_add(parts,
                        g_strconcat(hs_percent_text(strain->share).text, " ", strain->name, NULL));
    }
    g_autofree char *list = hs_few_text(parts, parts->len);
    return g_strconcat("a mix of ", list, NULL);
}

/* What is done to the horses that come from its pool. */
static void
add_choices(GPtrArray *clauses, const hs_scenario_t *scenario, const hs_herd_t *herd)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, scenario->catalogue->code_order) {
        if (herd->has_own_table[gene->index]) {
            g_autofree char *table = hs_own_table_text(herd, gene);
            add_clause(clauses, "with %s", table);
        }
    }
    const hs_selector_t *caught = hs_herd_regime(herd, 0)->keep;
    if (caught != NULL) {
        add_clause(clauses, "caught as horses that %s", caught->words);
    }
}

static void
say_founders(GString *text, const hs_herd_t *herd)
{
    const hs_regime_t *founders = hs_herd_regime(herd, 0);
    if (founders->size == 0) {
        g_string_append(text, "no founders of its own");
        return;
    }
    g_string_append_printf(text, "%s %sfounder%s", hs_count_text(founders->size).text,
                           herd->pool == NULL ? "listed " : "", hs_plural(founders->size));
    if (!founders->random_sex) {
        g_string_append_printf(text, " (%s stallion%s)", hs_count_text(founders->stallions).text,
                               hs_plural(founders->stallions));
    }
    if (herd->num_partly_known > 0) {
        g_string_append_printf(text, ", %s of them partly known and drawn anew in each replicate",
                               hs_count_text(herd->num_partly_known).text);
    }
    if (herd->packs != NULL) {
        g_autofree char *place = hs_world_place_text(herd->packs->world);
        g_string_append_printf(text, " from wild packs %s", place);
    } else if (herd->pool != NULL) {
        g_autofree char *pool = pool_text(herd->pool, "the pool ");
        g_string_append_printf(text, " from %s", pool);
    }
}

static hs_phrase_t
herd_text(const hs_regime_t *regime)
{
    return regime->random_sex
               ? hs_count_text(regime->size)
               : hs_phrase("%s (%s stallion%s)", hs_count_text(regime->size).text,
                           hs_count_text(regime->stallions).text, hs_plural(regime->stallions));
}

char *
hs_survival_text(const GArray *survival)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_survival_t, entry, survival) {
        add_clause(parts, "%s %s that %s", hs_finer_percent_text(entry->share, 1).text,
                   parts->len == 0 ? "survival of foals" : "of those", entry->selector->words);
    }
    return hs_few_text(parts, parts->len);
}

GPtrArray *
hs_preference_clauses(const hs_regime_t *regime)
{
    GPtrArray *clauses = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_OF (const hs_preference_t, preference, regime->preferences,
                    regime->num_preferences) {
        if (preference->weight == 0) {
            add_clause(clauses, "not breeding from horses that %s", preference->selector->words);
        } else {
            add_clause(clauses, "breeding %g times as often from horses that %s",
                       preference->weight, preference->selector->words);
        }
    }
    if (regime->best_share > 0) {
        add_clause(clauses, "breeding from the %s with the %s %s",
                   hs_percent_text(regime->best_share).text,
                   regime->best_is_lowest ? "lowest" : "highest", hs_stat_names[regime->best_stat]);
    }
    return clauses;
}

static GPtrArray *
list_rules(const hs_scenario_t *scenario, size_t index, const hs_regime_t *regime)
{
    GPtrArray *clauses = g_ptr_array_new_with_free_func(g_free);
    hs_phrase_t herd = herd_text(regime);
    if (!g_str_equal(herd.text,
                     herd_text(hs_herd_regime(hs_scenario_herd(scenario, index), 0)).text)) {
        add_clause(clauses, "as a herd of %s", herd.text);
    }
    if (regime->sires_from != index || regime->dams_from != index) {
        add_clause(clauses, "with sires from %s and dams from %s",
                   hs_scenario_herd(scenario, regime->sires_from)->name,
                   hs_scenario_herd(scenario, regime->dams_from)->name);
    }
    if (regime->survival != NULL) {
        g_autofree char *shares = hs_survival_text(regime->survival);
        add_clause(clauses, "with %s", shares);
    }
    if (regime->keep != NULL) {
        add_clause(clauses, "keeping only foals that %s", regime->keep->words);
    }
    g_ptr_array_extend_and_steal(clauses, hs_preference_clauses(regime));
    if (regime->replace < 1) {
        add_clause(clauses, "replacing %s each time", hs_percent_text(regime->replace).text);
    }
    if (regime->harem_mares != hs_default_regime(0).harem_mares &&
        g_str_equal(regime->mating->name, "harem")) {
        add_clause(clauses, "with up to %s mare%s to a stallion",
                   hs_count_text(regime->harem_mares).text, hs_plural(regime->harem_mares));
    }
    if (regime->random_sex) {
        add_clause(clauses, "leaving sex to chance");
    }
    if (regime->twins) {
        add_clause(clauses, "allowing twins");
    }
    return clauses;
}

char *
hs_clauses_text(const GPtrArray *clauses, const GPtrArray *others, bool among)
{
    GString *text = g_string_new("");
    HS_FOR_EACH_POINTER (const char, clause, clauses) {
        if (g_ptr_array_find_with_equal_func((GPtrArray *) others, clause, g_str_equal, NULL) ==
            among) {
            g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", clause);
        }
    }
    return g_string_free(text, false);
}

static void
add_event(GPtrArray *clauses, const hs_scenario_t *scenario, size_t herd, const hs_regime_t *regime)
{
    g_autoptr(GPtrArray) before = list_rules(scenario, herd, regime - 1);
    g_autoptr(GPtrArray) after = list_rules(scenario, herd, regime);
    if (regime->mating != regime[-1].mating) {
        add_clause(after, "bred %s", regime->mating->words);
    }
    g_autofree char *begun = hs_clauses_text(after, before, false);
    g_autofree char *ended = hs_clauses_text(before, after, false);
    if (*begun != '\0' || *ended != '\0') {
        add_clause(clauses, "then from generation %s %s%s%s", hs_count_text(regime->from).text,
                   begun,
                   *ended == '\0'   ? ""
                   : *begun != '\0' ? " and no longer "
                                    : "no longer ",
                   ended);
    }
}

/* "1 stallion every 5 generations" */
static hs_phrase_t
quota_text(const hs_scenario_t *scenario, hs_quota_t quota)
{
    static const char *const nouns[] = { "parent", "stallion", "mare" };
    hs_schedule_t when = quota.when;
    hs_phrase_t who =
        quota.horses > 0
            ? hs_phrase("%s %s%s", hs_count_text(quota.horses).text, nouns[quota.sexes],
                        hs_plural(quota.horses))
            : hs_phrase("%s of the %ss", hs_percent_text(quota.share).text, nouns[quota.sexes]);
    if (when.first == when.last) {
        return hs_phrase("%s in generation %u", who.text, when.first);
    }
    hs_phrase_t often =
        when.every == 1 ? hs_phrase("generation") : hs_phrase("%u generations", when.every);
    hs_phrase_t span =
        hs_phrase(" from %u to %u", when.first, MIN(when.last, scenario->generations));
    return hs_phrase("%s every %s%s", who.text, often.text,
                     when.first > when.every || when.last < scenario->generations ? span.text : "");
}

static void
add_arrivals(GPtrArray *clauses, const hs_scenario_t *scenario, const hs_herd_t *herd)
{
    if (herd->migrations->len > MOST_TOLD) {
        add_clause(clauses, "with parents from outside, by %u rules", herd->migrations->len);
        return;
    }
    HS_FOR_EACH (const hs_migration_t, migration, herd->migrations) {
        const hs_herd_t *from = hs_scenario_herd(scenario, migration->from);
        bool fresh = migration->from >= scenario->num_herds && from->pool != NULL;
        g_autofree char *source = fresh ? pool_text(from->pool, "") : g_strdup(from->name);
        g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(g_free);
        if (fresh) {
            add_choices(choices, scenario, from);
        }
        g_autofree char *chosen = hs_clauses_text(choices, choices, true);
        add_clause(clauses, "bringing in from %s %s%s%s%s", source,
                   quota_text(scenario, migration->quota).text, choices->len > 0 ? " (" : "",
                   chosen, choices->len > 0 ? ")" : "");
    }
}

static void
add_feedings(GPtrArray *clauses, const hs_scenario_t *scenario, const hs_herd_t *herd)
{
    if (herd->feedings->len > MOST_TOLD) {
        add_clause(clauses, "with carrots for some parents, by %u rules", herd->feedings->len);
        return;
    }
    HS_FOR_EACH (const hs_feeding_t, feeding, herd->feedings) {
        const hs_carrots_t *fed = feeding->carrots;
        g_autoptr(GPtrArray) kinds =
            hs_texts_where(HS_NAMES("stabilizer", "magnifier", "epigenetic splice", "gene splice"),
                           (bool[]){ fed->bias == HS_PASS_EARLIER, fed->bias == HS_PASS_LATER,
                                     fed->fresh_values, fed->splices->len > 0 });
        g_autofree char *list = hs_few_text(kinds, kinds->len);
        add_clause(clauses, "with %s%scarrots for %s", list, kinds->len > 0 ? " " : "",
                   quota_text(scenario, feeding->quota).text);
    }
}

/* "1 in 1,000 copies" or "3% of copies" */
static hs_phrase_t
copy_rate_text(double rate)
{
    return rate < 0.01
               ? hs_phrase("1 in %s copies", hs_count_text((uint64_t) llround(1 / rate)).text)
               : hs_phrase("%s of copies", hs_finer_percent_text(rate, 3).text);
}

static void
add_named_mutations(GPtrArray *clauses, const hs_mutations_t *all)
{
    if (all->count > 2 * (size_t) MOST_TOLD) {
        add_clause(clauses, "with mutation between named alleles, by %zu rules", all->count);
        return;
    }
    HS_FOR_EACH (const hs_mutating_gene_t, entry, all->genes) {
        g_autofree char *gene = hs_gene_words(entry->gene);
        g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
        HS_FOR_EACH (const hs_mutation_t, mutation, entry->mutations) {
            add_clause(steps, "from %s to %s (%s%s)", entry->gene->alleles[mutation->from],
                       entry->gene->alleles[mutation->to], copy_rate_text(mutation->rate).text,
                       steps->len > 0 ? "" : " passed on");
        }
        g_autofree char *list = hs_few_text(steps, steps->len);
        add_clause(clauses, "with mutation of %s %s", gene, list);
    }
}

const char *
hs_health_mode_text(hs_health_mode_t mode)
{
    return mode == HS_HEALTH_FULL  ? "full health rules"
           : mode == HS_HEALTH_OFF ? "health off"
                                   : "no deaths";
}

GPtrArray *
hs_programme_clauses(const hs_scenario_t *scenario, size_t index)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    GPtrArray *clauses = g_ptr_array_new_with_free_func(g_free);
    GString *founders = g_string_new("");
    say_founders(founders, herd);
    g_ptr_array_add(clauses, g_string_free(founders, false));
    add_choices(clauses, scenario, herd);
    if (scenario->generations == 0) {
        return clauses;
    }
    add_clause(clauses, "bred %s for %s generation%s", hs_herd_regime(herd, 1)->mating->words,
               hs_count_text(scenario->generations).text, hs_plural(scenario->generations));
    g_ptr_array_extend_and_steal(clauses, list_rules(scenario, index, hs_herd_regime(herd, 1)));
    add_arrivals(clauses, scenario, herd);
    add_feedings(clauses, scenario, herd);
    if (scenario->health != HS_HEALTH_FULL) {
        add_clause(clauses, "with %s", hs_health_mode_text(scenario->health));
    }
    double times = hs_times_game_mutation(scenario);
    hs_phrase_t fast = hs_phrase("mutation at about %s times the game's rate",
                                 hs_count_text((uint64_t) llround(times)).text);
    add_named_mutations(clauses, scenario->named_mutations);
    if (scenario->shared_mutation > 0) {
        add_clause(clauses, "with %s",
                   scenario->is_game_mutation ? "the game's mutation"
                   : times >= HS_FAR_FASTER   ? fast.text
                                              : "mutation");
    }
    if (herd->regimes->len > 2 + MOST_TOLD) {
        add_clause(clauses, "with %u later changes", herd->regimes->len - 2);
        return clauses;
    }
    for (size_t i = 2; i < herd->regimes->len; i++) {
        add_event(clauses, scenario, index, &g_array_index(herd->regimes, hs_regime_t, i));
    }
    return clauses;
}
