#include "analysis/summary/programme.h"

#include "core/text/share.h"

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
    return scenario->mutation * hs_game_foals_for_gene(scenario) /
           MAX(scenario->mutable_genes->len, 1);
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
        g_string_append_printf(text, " from the pool %s", herd->pool->name);
    }
    if (founders->keep != NULL) {
        g_string_append_printf(text, ", caught as horses that %s", founders->keep->words);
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
        add_clause(clauses, "from %s sires and %s dams",
                   hs_scenario_herd(scenario, regime->sires_from)->name,
                   hs_scenario_herd(scenario, regime->dams_from)->name);
    }
    if (regime->keep != NULL) {
        add_clause(clauses, "keeping only foals that %s", regime->keep->words);
    }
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
        add_clause(clauses, "from the %s with the %s %s", hs_percent_text(regime->best_share).text,
                   regime->best_is_lowest ? "lowest" : "highest", hs_stat_names[regime->best_stat]);
    }
    if (regime->replace < 1) {
        add_clause(clauses, "replacing %s each time", hs_percent_text(regime->replace).text);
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
        add_clause(clauses, "bringing in from %s %s", fresh ? from->pool->name : from->name,
                   quota_text(scenario, migration->quota).text);
    }
}

GPtrArray *
hs_programme_clauses(const hs_scenario_t *scenario, size_t index)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    GPtrArray *clauses = g_ptr_array_new_with_free_func(g_free);
    GString *founders = g_string_new("");
    say_founders(founders, herd);
    g_ptr_array_add(clauses, g_string_free(founders, false));
    if (scenario->generations == 0) {
        return clauses;
    }
    add_clause(clauses, "bred %s for %s generation%s", hs_herd_regime(herd, 1)->mating->words,
               hs_count_text(scenario->generations).text, hs_plural(scenario->generations));
    g_ptr_array_extend_and_steal(clauses, list_rules(scenario, index, hs_herd_regime(herd, 1)));
    add_arrivals(clauses, scenario, herd);
    if (herd->feedings->len > 0) {
        add_clause(
            clauses, "with carrots for %s",
            herd->feedings->len > 1
                ? "some parents"
                : quota_text(scenario, g_array_index(herd->feedings, hs_feeding_t, 0).quota).text);
    }
    double times = hs_times_game_mutation(scenario);
    hs_phrase_t fast = hs_phrase("mutation at about %s times the game's rate",
                                 hs_count_text((uint64_t) llround(times)).text);
    if (scenario->mutation > 0) {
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

/* What follows "horses that", or else the text as it is. */
static const char *
selector_words(const hs_scenario_t *scenario, const char *text)
{
    HS_FOR_EACH (const hs_trait_t, trait, scenario->traits) {
        if (g_str_equal(trait->name, text)) {
            return trait->selector->words;
        }
    }
    const hs_selector_t *selector = g_hash_table_lookup(scenario->selectors, text);
    return selector != NULL ? selector->words : text;
}

/* `path` is a swept field, split at its dots, after its herd. */
static char *
setting_text(const hs_scenario_t *scenario, char **path, const char *value)
{
    const char *field = path[1] == NULL ? path[0] : "";
    uint64_t count = 0;
    bool counts = hs_parse_count(value, 0, UINT64_MAX, &count, NULL);
    if (counts && g_str_equal(field, "size")) {
        return g_strconcat("herd of ", hs_count_text(count).text, NULL);
    }
    if (counts &&
        g_strv_contains(HS_NAMES("stallions", "founders", "generations", "replicates"), field)) {
        return g_strdup_printf("%s %.*s", hs_count_text(count).text,
                               (int) strlen(field) - (count == 1), field);
    }
    if (g_str_equal(field, "keep") || g_str_equal(field, "catch")) {
        return g_strdup_printf("%sing those that %s", field, selector_words(scenario, value));
    }
    if (g_str_equal(path[0], "prefer") && g_strv_length(path) == 2) {
        return g_strdup_printf("weight of %s on parents that %s", value,
                               selector_words(scenario, path[1]));
    }
    if (g_str_equal(field, "pool")) {
        g_autofree char *file = g_path_get_basename(value);
        file[strlen(file) - (g_str_has_suffix(file, ".json") ? strlen(".json") : 0)] = '\0';
        return g_strconcat("founders from ", g_strdelimit(file, "_", ' '), NULL);
    }
    g_autofree char *name = g_strdelimit(g_strjoinv(" ", path), "_", ' ');
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(value), "{}[]", ' '));
    return g_str_equal(field, "mating") && g_str_equal(bare, value)
               ? g_strconcat(bare, " mating", NULL)
               : g_strconcat(name, " ", bare, NULL);
}

char *
hs_point_text(const hs_study_t *study, size_t point)
{
    char **values = study->sweep_values->pdata[point];
    GString *text = g_string_new("");
    for (size_t i = 0; values[i] != NULL; i++) {
        g_auto(GStrv) path = g_strsplit(study->sweep_fields[i], ".", -1);
        size_t length = g_strv_length(path);
        size_t herd = length > 2 && g_str_equal(path[0], "herds")
                          ? 2
                          : length > 1 && g_str_equal(path[0], "herd");
        g_autofree char *setting =
            setting_text(study->points->pdata[point], path + herd, values[i]);
        g_string_append_printf(text, "%s%s%s%s", i > 0 ? ", " : "", setting,
                               herd == 2 ? " for " : "", herd == 2 ? path[1] : "");
    }
    return g_string_free(text, false);
}
