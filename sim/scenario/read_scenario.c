#include "sim/scenario/read_scenario.h"

#include "core/arrays.h"
#include "core/text/words.h"
#include "sim/scenario/partly_known.h"
#include "sim/scenario/read_founders.h"
#include "sim/scenario/read_mutation.h"
#include "sim/scenario/read_questions.h"
#include "sim/scenario/read_quotas.h"
#include "sim/scenario/read_regimes.h"
#include "sim/scenario/studbooks.h"

bool
hs_check_scenario_fields(const hs_node_t *root, GError **error)
{
    if (root->kind != HS_NODE_MAP) {
        return hs_node_fail(root, error,
                            "this is not a scenario: it needs lines such as 'generations: 50' and "
                            "'herd: {size: 40, pool: wild}'");
    }
    return hs_node_fields(root,
                          HS_NAMES("name", "seed", "generations", "replicates", "herd", "herds",
                                   HS_RULE_FIELDS, "max_foals", "health", "migration", "events",
                                   "carrots", "mutation", "bloodlines", "traits", "record",
                                   "checks", "goal", "share", "reach", "sweep", "game",
                                   "gene_files"),
                          error);
}

/* The least of 1, 2, 5, 10, 20 and so on that records about a thousand generations at most. */
static uint32_t
default_record_every(uint32_t generations)
{
    enum { MOST_RECORDS = 1000 };
    static const uint32_t leads[] = { 1, 2, 5 };
    for (uint32_t power = 1;; power *= 10) {
        for (size_t i = 0; i < G_N_ELEMENTS(leads); i++) {
            if (generations <= MOST_RECORDS * leads[i] * power) {
                return leads[i] * power;
            }
        }
    }
}

static bool
read_record(hs_scenario_t *scenario, const hs_node_t *node, GError **error)
{
    scenario->record_every = default_record_every(scenario->generations);
    if (!hs_node_fields(node, HS_NAMES("every", "replicates", "horses", "pedigree"), error) ||
        !hs_read_number(hs_node_get(node, "every"), 1, HS_MAX_GENERATIONS, &scenario->record_every,
                        error) ||
        !hs_node_bool(hs_node_get(node, "horses"), &scenario->record_horses, error) ||
        !hs_node_bool(hs_node_get(node, "pedigree"), &scenario->record_pedigree, error)) {
        return false;
    }
    const hs_node_t *replicates = hs_node_get(node, "replicates");
    if (replicates == NULL) {
        return true;
    }
    uint64_t count = HS_MAX_REPLICATES;
    bool all =
        replicates->kind == HS_NODE_SCALAR && g_ascii_strcasecmp(replicates->text, "all") == 0;
    if (!all && !hs_node_count(replicates, 0, HS_MAX_REPLICATES, &count, error)) {
        return false;
    }
    scenario->record_replicates = (int64_t) count;
    return true;
}

static bool
read_health(hs_scenario_t *scenario, const hs_node_t *node, GError **error)
{
    int mode = (int) scenario->health;
    bool is_map = node != NULL && node->kind == HS_NODE_MAP;
    bool read = (!is_map || hs_node_fields(node, HS_NAMES("mode"), error)) &&
                hs_node_choice(is_map ? hs_node_get(node, "mode") : node,
                               HS_NAMES("full", "no_deaths", "off"), &mode, error);
    scenario->health = (hs_health_mode_t) mode;
    return read;
}

static bool
read_bloodlines(hs_scenario_t *scenario, const hs_node_t *node, GError **error)
{
    if (node == NULL || node->kind != HS_NODE_MAP) {
        return hs_node_bool(node, &scenario->bloodlines, error);
    }
    scenario->bloodlines = true;
    return hs_node_fields(node, HS_NAMES("drift"), error) &&
           hs_node_bool(hs_node_get(node, "drift"), &scenario->perturbs_values, error);
}

/* The node of each herd, after adding the herds by name. */
static GPtrArray *
list_herds(hs_reader_t *self, GError **error)
{
    const hs_node_t *one = hs_node_get(self->root, "herd");
    const hs_node_t *many = hs_node_get(self->root, "herds");
    if (!hs_node_expect(many, HS_NODE_MAP, error)) {
        return NULL;
    }
    size_t count = one != NULL ? 1 : hs_node_size(many);
    if ((one != NULL && many != NULL) || count == 0 || count > HS_MAX_HERDS) {
        (void) hs_node_fail(many != NULL ? many : self->root, error,
                            "a scenario needs either 'herd', as in 'herd: {size: 40, pool: wild}', "
                            "or 'herds' with 1 to %d of them by name",
                            HS_MAX_HERDS);
        return NULL;
    }
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (size_t h = 0; h < count; h++) {
        const hs_node_t *node = one != NULL ? one : hs_node_at(many, h);
        for (size_t other = 0; other < h; other++) {
            if (g_ascii_strcasecmp(hs_node_at(many, other)->key, node->key) == 0) {
                (void) hs_node_fail(node, error, "two herds are called '%s'", node->key);
                return NULL;
            }
        }
        if (!hs_node_fields(node,
                            HS_NAMES(HS_REGIME_FIELDS, HS_FOUNDER_FIELDS, "founders", "carrots"),
                            error)) {
            return NULL;
        }
        hs_scenario_add_herd(self->scenario, one != NULL ? "herd" : node->key);
        g_ptr_array_add(nodes, (void *) node);
    }
    self->scenario->num_herds = count;
    return g_steal_pointer(&nodes);
}

/* A herd that lacks a sex from the start is a slip, unless it gets that sex from elsewhere. */
static bool
check_sexes(const hs_scenario_t *scenario, const hs_node_t *node, uint32_t index, GError **error)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    const hs_regime_t *founders = hs_herd_regime(herd, 0);
    const hs_regime_t *foals = hs_herd_regime(herd, 1);
    if (scenario->generations == 0 || founders->random_sex || herd->migrations->len > 0) {
        return true;
    }
    bool no_sires = founders->stallions == 0 && foals->sires_from == index;
    bool no_dams = founders->stallions == founders->size && foals->dams_from == index;
    if (no_sires || no_dams) {
        const hs_node_t *stallions = hs_node_get(node, "stallions");
        return hs_node_fail(stallions != NULL ? stallions : node, error,
                            "this herd has no %s, so it cannot breed: give it at least one of each "
                            "sex",
                            no_sires ? "stallions" : "mares");
    }
    return true;
}

/* A herd with founders that waits for one that has not started would die out at once. */
static bool
check_sources(const hs_scenario_t *scenario, const hs_node_t *node, uint32_t index, GError **error)
{
    const hs_herd_t *herd = hs_scenario_herd(scenario, index);
    const hs_regime_t *foals = hs_herd_regime(herd, 1);
    if (scenario->generations == 0 || hs_herd_regime(herd, 0)->size == 0 || foals->replace == 0 ||
        herd->migrations->len > 0) {
        return true;
    }
    for (int side = 0; side < 2; side++) {
        const hs_herd_t *source =
            hs_scenario_herd(scenario, side ? foals->dams_from : foals->sires_from);
        if (hs_herd_regime(source, 0)->size == 0) {
            const char *field = side ? "dams_from" : "sires_from";
            return hs_node_fail(node, error,
                                "'%s' has no horses yet when this herd first breeds. Take them "
                                "later, as in 'events: [{generation: 2, herd: %s, %s: %s}]'",
                                source->name, herd->name, field, source->name);
        }
    }
    return true;
}

/* Whether the herd has founders, or at some time both its source herds have started. */
static bool
can_start(const hs_herd_t *herd, const bool *starts)
{
    bool can = hs_herd_regime(herd, 0)->size > 0;
    for (size_t i = 1; i < herd->regimes->len; i++) {
        const hs_regime_t *regime = &g_array_index(herd->regimes, hs_regime_t, i);
        can |= starts[regime->sires_from] && starts[regime->dams_from];
    }
    return can;
}

static bool
check_starts(const hs_scenario_t *scenario, const GPtrArray *nodes, GError **error)
{
    bool starts[HS_MAX_HERDS] = { false };
    for (size_t round = 0; round < nodes->len; round++) {
        for (size_t h = 0; h < nodes->len; h++) {
            starts[h] = starts[h] || can_start(hs_scenario_herd(scenario, h), starts);
        }
    }
    for (size_t h = 0; h < nodes->len; h++) {
        if (!starts[h]) {
            return hs_node_fail((const hs_node_t *) nodes->pdata[h], error,
                                "this herd can never start, since the herds that it is bred from "
                                "wait for each other: give one of them a 'pool'");
        }
    }
    return true;
}

static bool
check_size(const hs_reader_t *self, GError **error)
{
    const hs_scenario_t *scenario = self->scenario;
    uint64_t horses = 0;
    uint64_t largest = 1;
    for (size_t h = 0; h < scenario->herds->len; h++) {
        uint32_t capacity = hs_herd_capacity(hs_scenario_herd(scenario, h));
        horses += capacity;
        largest = MAX(largest, capacity);
    }
    if (horses > HS_MAX_HORSES) {
        return hs_node_fail(self->root, error,
                            "the herds hold %s horses together; the limit is %s. Lower 'size'",
                            hs_count_text(horses).text, hs_count_text(HS_MAX_HORSES).text);
    }
    /* The sums of squared counts are 64-bit. */
    uint64_t most = UINT64_MAX / (4 * largest * largest);
    if (scenario->replicates > most) {
        return hs_node_fail(hs_node_get(self->root, "replicates"), error,
                            "a herd of %s horses can have at most %s replicates",
                            hs_count_text(largest).text, hs_count_text(most).text);
    }
    return true;
}

/* Kinships start from the founders' pedigree. */
static bool
check_studbooks(hs_reader_t *self, const GPtrArray *nodes, GError **error)
{
    hs_scenario_t *scenario = self->scenario;
    g_autoptr(GArray) books = hs_find_studbooks(scenario);
    HS_FOR_EACH (const hs_studbook_t, book, books) {
        if (book->horses > HS_MAX_STUDBOOK_HORSES) {
            return hs_node_fail(
                (const hs_node_t *) nodes->pdata[g_array_index(book->herds, uint32_t, 0)], error,
                "'mating: least-kinship' follows the kinship of every two horses, for up to %s "
                "horses, and this herd%s can hold %s. Lower 'size' or 'founders', or use "
                "'mating: avoid-kin'",
                hs_count_text(HS_MAX_STUDBOOK_HORSES).text,
                book->herds->len > 1 ? ", with those that it is crossed with," : "",
                hs_count_text(book->horses).text);
        }
    }
    return books->len == 0 || scenario->pedigree->horses != NULL ||
           hs_pedigree_link(scenario->pedigree, self->findings, error);
}

static bool
read_herds(hs_reader_t *self, GError **error)
{
    hs_scenario_t *scenario = self->scenario;
    g_autoptr(GPtrArray) nodes = list_herds(self, error);
    bool read = nodes != NULL;
    for (uint32_t h = 0; read && h < nodes->len; h++) {
        read = hs_read_founders(self, nodes->pdata[h], hs_scenario_herd(scenario, h), error);
    }
    read = read && hs_read_fresh_stock(self, error) &&
           hs_read_mutation(self, hs_node_get(self->root, "mutation"), error) &&
           (!scenario->bloodlines || hs_pedigree_link(scenario->pedigree, self->findings, error)) &&
           hs_check_partly_known_unrelated(scenario, error) &&
           hs_read_at_most(hs_node_get(self->root, "events"), HS_NODE_LIST, HS_MAX_EVENTS, "events",
                           error);
    for (uint32_t h = 0; read && h < nodes->len; h++) {
        hs_herd_t *herd = hs_scenario_herd(scenario, h);
        read = hs_read_regimes(self, nodes->pdata[h], h, error) &&
               hs_read_feedings(self, hs_node_get(self->root, "carrots"), herd, error) &&
               hs_read_feedings(self, hs_node_get(nodes->pdata[h], "carrots"), herd, error);
    }
    read = read && hs_read_migrations(self, error);
    for (uint32_t h = 0; read && h < nodes->len; h++) {
        read = check_sexes(scenario, nodes->pdata[h], h, error) &&
               check_sources(scenario, nodes->pdata[h], h, error);
    }
    return read && check_starts(scenario, nodes, error) && check_size(self, error) &&
           check_studbooks(self, nodes, error);
}

hs_scenario_t *
hs_read_scenario(hs_reader_t *self, GError **error)
{
    const hs_node_t *root = self->root;
    g_autoptr(hs_scenario_t) scenario = hs_scenario_new(self->catalogue);
    scenario->path = g_strdup(root->path);
    scenario->is_reported = true;
    scenario->replicates_given = hs_node_get(root, "replicates") != NULL;
    self->scenario = scenario;
    bool read = hs_check_scenario_fields(root, error) &&
                hs_node_require(root, "generations", error) != NULL &&
                hs_read_number(hs_node_get(root, "generations"), 0, HS_MAX_GENERATIONS,
                               &scenario->generations, error) &&
                hs_node_count(hs_node_get(root, "replicates"), 1, HS_MAX_REPLICATES,
                              &scenario->replicates, error) &&
                hs_node_count(hs_node_get(root, "max_foals"), 1, HS_MAX_TRIES, &scenario->max_foals,
                              error) &&
                read_health(scenario, hs_node_get(root, "health"), error) &&
                read_bloodlines(scenario, hs_node_get(root, "bloodlines"), error) &&
                read_record(scenario, hs_node_get(root, "record"), error) &&
                read_herds(self, error) && hs_read_questions(self, error);
    return read ? g_steal_pointer(&scenario) : NULL;
}
