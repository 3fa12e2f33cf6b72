#include "analysis/summary/point_name.h"

#include "analysis/summary/programme.h"
#include "core/text/share.h"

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

/* A value that needs only words around it. NULL for any other field. */
static char *
worded_value(const char *field, const char *value)
{
    static const struct {
        const char *field, *before, *after;
        bool is_plural;
    } forms[] = {
        { "size", "herd of ", "", false },
        { "stallions", "", " stallion", true },
        { "founders", "", " founder", true },
        { "generations", "", " generation", true },
        { "replicates", "", " replicate", true },
        { "harem_mares", "harems of ", " mare", true },
        { "mating", "", " mating", false },
        { "replace", "replacing ", "", false },
        { "prefer.share", "breeding from ", "", false },
        { "mutation", "mutation ", "", false },
        { "mutation.rate", "mutation ", "", false },
        { "mutation.back", "back mutation ", "", false },
        { "migration.1.share", "", " of parents from outside", false },
        { "migration.1.horses", "bringing in ", " horse", true },
        { "migration.1.every", "new blood every ", " generation", true },
        { "carrots.1.share", "carrots for ", " of parents", false },
        { "carrots.1.horses", "carrots for ", " horse", true },
    };
    uint64_t count = 0;
    bool counts = hs_parse_count(value, 0, UINT64_MAX, &count, NULL);
    for (size_t i = 0; strpbrk(value, "{[") == NULL && i < G_N_ELEMENTS(forms); i++) {
        if (g_str_equal(forms[i].field, field)) {
            return g_strconcat(forms[i].before, counts ? hs_count_text(count).text : value,
                               forms[i].after, forms[i].is_plural ? hs_plural(count) : "", NULL);
        }
    }
    return NULL;
}

/* A field that the scenario, once read, tells better than its text does. NULL for any other. */
static char *
worded_rule(const hs_scenario_t *scenario, const hs_herd_t *herd, const char *field,
            const char *value)
{
    const hs_regime_t *regime = hs_herd_regime(herd, 1);
    if (g_str_equal(field, "keep") || g_str_equal(field, "catch")) {
        return g_str_equal(value, "all")
                   ? g_strdup_printf("%sing all", field)
                   : g_strdup_printf("%sing those that %s", field, selector_words(scenario, value));
    }
    if (g_str_equal(field, "prefer")) {
        g_autoptr(GPtrArray) clauses = hs_preference_clauses(regime);
        return clauses->len > 0 ? hs_few_text(clauses, clauses->len) : g_strdup("no preference");
    }
    if (g_str_equal(field, "survival")) {
        return regime->survival != NULL ? hs_survival_text(regime->survival)
                                        : g_strdup("full survival");
    }
    if (g_str_equal(field, "twins")) {
        return g_strdup(regime->twins ? "twins" : "no twins");
    }
    if (g_str_equal(field, "sexes")) {
        return g_strdup(regime->random_sex ? "sex by chance" : "fixed sexes");
    }
    if (g_str_equal(field, "health") || g_str_equal(field, "health.mode")) {
        return g_strdup(hs_health_mode_text(scenario->health));
    }
    const hs_gene_t *gene = g_str_has_prefix(field, "genes.")
                                ? hs_catalogue_find(scenario->catalogue, field + strlen("genes."))
                                : NULL;
    return gene != NULL && herd->has_own_table[gene->index] ? hs_own_table_text(herd, gene) : NULL;
}

/* `path` is a swept field, split at its dots, after its herd. `herd` is NULL if the field is for
 * several. */
static char *
setting_text(const hs_scenario_t *scenario, const hs_herd_t *herd, char **path, const char *value)
{
    g_autofree char *field = g_strjoinv(".", path);
    char *text = worded_value(field, value);
    text = text != NULL || herd == NULL ? text : worded_rule(scenario, herd, field, value);
    if (text != NULL) {
        return text;
    }
    if (g_str_equal(path[0], "prefer") && g_strv_length(path) == 2 && g_ascii_isdigit(*value)) {
        return g_strdup_printf("weight of %s on parents that %s", value,
                               selector_words(scenario, path[1]));
    }
    double share = 0;
    if (g_str_has_prefix(field, "survival.") && hs_parse_share(value, &share, NULL)) {
        return g_strdup_printf("%s survival of foals that %s", hs_finer_percent_text(share, 1).text,
                               selector_words(scenario, field + strlen("survival.")));
    }
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(value), "{}[]", ' '));
    if (g_str_equal(field, "pool")) {
        g_autofree char *file = *value == '{' ? g_strdup(bare) : g_path_get_basename(value);
        file[strlen(file) - (g_str_has_suffix(file, ".json") ? strlen(".json") : 0)] = '\0';
        return g_strconcat("founders from ", g_strdelimit(file, "_", ' '), NULL);
    }
    if (g_strv_length(path) == 3 && g_ascii_isdigit(*path[1])) {
        return g_strdup_printf("%s %s in %s %s", path[2], bare,
                               g_str_equal(path[0], "events") ? "event" : path[0], path[1]);
    }
    return g_strconcat(g_strdelimit(field, "_.", ' '), " ", bare, NULL);
}

static bool
is_constant(const hs_study_t *study, size_t field)
{
    char **first = study->sweep_values->pdata[0];
    bool others_vary = false;
    for (size_t point = 1; point < study->sweep_values->len; point++) {
        char **values = study->sweep_values->pdata[point];
        if (!g_str_equal(values[field], first[field])) {
            return false;
        }
        others_vary |= !g_strv_equal((const char *const *) values, (const char *const *) first);
    }
    return others_vary;
}

/* The one that a field's `name` means, or for NULL the only one. */
static const hs_herd_t *
named_herd(const hs_scenario_t *scenario, const char *name)
{
    for (size_t i = 0; i < scenario->num_herds; i++) {
        const hs_herd_t *herd = hs_scenario_herd(scenario, i);
        if (name != NULL ? g_str_equal(herd->name, name) : scenario->num_herds == 1) {
            return herd;
        }
    }
    return NULL;
}

char *
hs_point_text(const hs_study_t *study, size_t point)
{
    const hs_scenario_t *scenario = study->points->pdata[point];
    char **values = study->sweep_values->pdata[point];
    GString *text = g_string_new("");
    for (size_t i = 0; values[i] != NULL; i++) {
        if (is_constant(study, i)) {
            continue;
        }
        g_auto(GStrv) path = g_strsplit(study->sweep_fields[i], ".", -1);
        size_t length = g_strv_length(path);
        const char *name = length > 2 && g_str_equal(path[0], "herds") ? path[1] : NULL;
        size_t skipped = name != NULL ? 2 : length > 1 && g_str_equal(path[0], "herd");
        g_autofree char *setting =
            setting_text(scenario, named_herd(scenario, name), path + skipped, values[i]);
        g_string_append_printf(text, "%s%s%s%s", text->len > 0 ? ", " : "", setting,
                               name != NULL ? " for " : "", name != NULL ? name : "");
    }
    return g_string_free(text, false);
}
