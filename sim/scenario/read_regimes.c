#include "sim/scenario/read_regimes.h"

#include <math.h>

static bool
read_best(hs_reader_t *self, const hs_node_t *node, hs_regime_t *regime, GError **error)
{
    const hs_node_t *lowest = hs_node_get(node, "lowest");
    const hs_node_t *best = lowest != NULL ? lowest : hs_node_get(node, "best");
    int stat = 0;
    if (!hs_node_fields(node, HS_NAMES(lowest != NULL ? "lowest" : "best", "share"), error) ||
        !hs_node_choice(best, hs_stat_names, &stat, error) ||
        hs_node_require(node, "share", error) == NULL ||
        !hs_node_share(hs_node_get(node, "share"), &regime->best_share, error)) {
        return false;
    }
    regime->best_stat = (hs_stat_t) stat;
    regime->best_is_lowest = lowest != NULL;
    /* Body numbers come from per-copy values. */
    self->scenario->bloodlines = true;
    return regime->best_share > 0 || hs_node_fail(node, error, "'share' must be above 0");
}

static bool
is_word(const hs_node_t *node, const char *word)
{
    return node != NULL && node->kind == HS_NODE_SCALAR &&
           g_ascii_strcasecmp(node->text, word) == 0;
}

static bool
read_key_selector(hs_reader_t *self, const hs_node_t *entry, const hs_selector_t **selector,
                  GError **error)
{
    hs_node_t key = *entry;
    key.kind = HS_NODE_SCALAR;
    key.text = entry->key;
    return hs_read_selector(self, &key, selector, error);
}

static bool
read_survival(hs_reader_t *self, const hs_node_t *node, hs_regime_t *regime, GError **error)
{
    if (node == NULL) {
        return true;
    }
    /* An event is read again for each regime that it lasts through. */
    regime->survival = g_hash_table_lookup(self->scenario->survivals, node);
    if (regime->survival != NULL || is_word(node, "none") || is_word(node, "all")) {
        return true;
    }
    if (node->kind != HS_NODE_MAP || hs_node_size(node) > HS_MAX_SURVIVALS) {
        return hs_node_fail(node, error,
                            "'survival' takes up to %d selectors, each with the share of such "
                            "foals that live, as in {grey shows: 90%%}; or 'all' to let all live",
                            HS_MAX_SURVIVALS);
    }
    g_autoptr(GArray) list = NULL;
    HS_FOR_EACH_CHILD (entry, node) {
        const hs_selector_t *selector = NULL;
        if (!read_key_selector(self, entry, &selector, error)) {
            return false;
        }
        if (entry->kind != HS_NODE_SCALAR || *entry->text == '\0') {
            return hs_node_fail(entry, error,
                                "'survival' needs a share such as 90%% after each selector");
        }
        if (!hs_survival_add(&list, selector, entry->text, error)) {
            return hs_node_propagate(entry, error);
        }
    }
    if (list != NULL) {
        regime->survival = list;
        g_hash_table_insert(self->scenario->survivals, (void *) node, g_steal_pointer(&list));
    }
    return true;
}

static bool
read_prefer(hs_reader_t *self, const hs_node_t *node, hs_regime_t *regime, GError **error)
{
    if (node == NULL) {
        return true;
    }
    regime->num_preferences = 0;
    regime->best_share = 0;
    if (is_word(node, "none")) {
        return true;
    }
    if (node->kind != HS_NODE_MAP || hs_node_size(node) > HS_MAX_PREFERENCES) {
        return hs_node_fail(node, error,
                            "'prefer' takes up to %d selectors with weights, as in {dun shows: 3}, "
                            "or a body number, as in {best: speed, share: 20%%}",
                            HS_MAX_PREFERENCES);
    }
    if (hs_node_get(node, "best") != NULL || hs_node_get(node, "lowest") != NULL) {
        return read_best(self, node, regime, error);
    }
    HS_FOR_EACH_CHILD (entry, node) {
        hs_preference_t *preference = &regime->preferences[regime->num_preferences++];
        if (!read_key_selector(self, entry, &preference->selector, error) ||
            !hs_node_number(entry, &preference->weight, error)) {
            return false;
        }
        if (preference->weight < 0 || preference->weight > 1e6) {
            return hs_node_fail(entry, error, "a weight runs from 0 (never bred) to 1,000,000");
        }
    }
    return true;
}

static bool
read_rules(hs_reader_t *self, const hs_node_t *node, hs_regime_t *regime, GError **error)
{
    bool keeps_all = is_word(hs_node_get(node, "keep"), "all");
    regime->keep = keeps_all ? NULL : regime->keep;
    int random_sex = regime->random_sex;
    int mating = (int) (regime->mating - hs_mating_systems);
    g_autoptr(GArray) matings = g_array_new(true, false, sizeof(char *));
    for (const hs_mating_system_t *system = hs_mating_systems; system->name != NULL; system++) {
        g_array_append_val(matings, system->name);
    }
    bool read =
        hs_node_choice(hs_node_get(node, "sexes"), HS_NAMES("fixed", "coin"), &random_sex, error) &&
        hs_node_choice(hs_node_get(node, "mating"), (const char *const *) matings->data, &mating,
                       error) &&
        hs_read_number(hs_node_get(node, "harem_mares"), 1, HS_MAX_HORSES, &regime->harem_mares,
                       error) &&
        (keeps_all || hs_read_selector(self, hs_node_get(node, "keep"), &regime->keep, error)) &&
        read_survival(self, hs_node_get(node, "survival"), regime, error) &&
        read_prefer(self, hs_node_get(node, "prefer"), regime, error) &&
        hs_node_share(hs_node_get(node, "replace"), &regime->replace, error) &&
        hs_node_bool(hs_node_get(node, "twins"), &regime->twins, error) &&
        hs_read_herd_name(self, hs_node_get(node, "sires_from"), &regime->sires_from, error) &&
        hs_read_herd_name(self, hs_node_get(node, "dams_from"), &regime->dams_from, error);
    regime->random_sex = random_sex;
    regime->mating = &hs_mating_systems[mating];
    return read;
}

/* That share of the herd, but never none or all unless the share says so. */
static uint32_t
stallions_at(double share, uint32_t size)
{
    uint32_t stallions = (uint32_t) floor(share * size * (1 + 1e-12));
    return share > 0 && share < 1 && size > 1 ? CLAMP(stallions, 1, size - 1) : stallions;
}

/* A regime while its size may still change: then its share of stallions is kept. */
typedef struct {
    hs_regime_t regime;
    double stallion_share;
} draft_t;

static bool
read_stallions(const hs_node_t *node, uint32_t size, draft_t *draft, GError **error)
{
    if (node == NULL) {
        return true;
    }
    if (is_word(node, "coin")) {
        draft->regime.random_sex = true;
        return true;
    }
    if (node->kind == HS_NODE_SCALAR && g_str_has_suffix(node->text, "%")) {
        return hs_node_share(node, &draft->stallion_share, error);
    }
    uint32_t stallions = 0;
    if (!hs_read_number(node, 0, HS_MAX_HORSES, &stallions, error)) {
        return false;
    }
    if (stallions > size) {
        return hs_node_fail(node, error,
                            "%u stallions do not fit in a herd of %u: lower "
                            "'stallions' or raise 'size'",
                            stallions, size);
    }
    draft->stallion_share = (double) stallions / size;
    return true;
}

bool
hs_read_founder_stallions(const hs_node_t *herd, uint32_t founders, uint32_t *stallions,
                          GError **error)
{
    draft_t draft = { .stallion_share = 0.5 };
    uint32_t size = founders;
    bool read = hs_read_number(hs_node_get(herd, "size"), 1, HS_MAX_HORSES, &size, error) &&
                read_stallions(hs_node_get(herd, "stallions"), size, &draft, error);
    *stallions = stallions_at(draft.stallion_share, founders);
    return read;
}

/* `progress` is how far a gradual change of size has come, up to 1. */
static bool
read_changes(hs_reader_t *self, const hs_node_t *node, double progress, draft_t *draft,
             GError **error)
{
    hs_regime_t *regime = &draft->regime;
    uint32_t size = regime->size;
    if (!hs_read_number(hs_node_get(node, "size"), 1, HS_MAX_HORSES, &size, error) ||
        !read_rules(self, node, regime, error) ||
        !read_stallions(hs_node_get(node, "stallions"), size, draft, error)) {
        return false;
    }
    regime->size =
        progress < 1 ? (uint32_t) lround(regime->size * pow((double) size / regime->size, progress))
                     : size;
    regime->stallions = stallions_at(draft->stallion_share, regime->size);
    return true;
}

typedef struct {
    const hs_node_t *node;
    uint32_t first, last, over;
} event_t;

/* Leaves `event->node` NULL if the event is for another herd. */
static bool
read_event(hs_reader_t *self, const hs_node_t *node, uint32_t herd, event_t *event, GError **error)
{
    *event = (event_t){ .last = HS_MAX_GENERATIONS, .over = 1 };
    uint32_t target = herd;
    bool read =
        hs_node_fields(node, HS_NAMES("generation", "until", "over", "herd", HS_REGIME_FIELDS),
                       error) &&
        hs_node_require(node, "generation", error) != NULL &&
        hs_read_generation(self, hs_node_get(node, "generation"), 1, &event->first, error) &&
        hs_read_number(hs_node_get(node, "until"), event->first, HS_MAX_GENERATIONS, &event->last,
                       error) &&
        hs_read_number(hs_node_get(node, "over"), 1, 1000, &event->over, error) &&
        hs_read_herd_name(self, hs_node_get(node, "herd"), &target, error);
    event->node = target == herd ? node : NULL;
    return read;
}

static int
earlier_event(const void *left, const void *right)
{
    return (int) ((const event_t *) left)->first - (int) ((const event_t *) right)->first;
}

/* A regime starts wherever an event starts, moves on or ends. */
static bool
add_regimes(hs_reader_t *self, draft_t base, uint32_t index, GError **error)
{
    const hs_node_t *list = hs_node_get(self->root, "events");
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(event_t));
    for (size_t i = 0; i < hs_node_size(list); i++) {
        event_t event;
        if (!read_event(self, hs_node_at(list, i), index, &event, error)) {
            return false;
        }
        g_array_append_vals(events, &event, event.node != NULL);
    }
    g_array_sort(events, earlier_event);
    uint32_t next = 1;
    while (next <= MAX(self->scenario->generations, 1)) {
        draft_t draft = base;
        uint32_t now = draft.regime.from = next;
        next = UINT32_MAX;
        HS_FOR_EACH (const event_t, event, events) {
            if (now < event->first) {
                next = MIN(next, event->first);
            } else if (now <= event->last) {
                double progress = (double) (now - event->first + 1) / event->over;
                next = MIN(next, progress < 1 ? now + 1 : event->last + 1);
                if (!read_changes(self, event->node, progress, &draft, error)) {
                    return false;
                }
            }
        }
        g_array_append_val(hs_scenario_herd(self->scenario, index)->regimes, draft.regime);
    }
    return true;
}

static bool
count_listed(const hs_reader_t *self, const hs_node_t *node, const GArray *listed,
             hs_regime_t *founders, GError **error)
{
    HS_FOR_EACH (const hs_listed_horse_t, entry, listed) {
        if (entry->count > HS_MAX_HORSES - founders->size) {
            return hs_node_fail(node, error, "there are more than %d founders", HS_MAX_HORSES);
        }
        founders->size += (uint32_t) entry->count;
        founders->stallions +=
            hs_horse_is_stallion(&entry->horse, self->catalogue) ? (uint32_t) entry->count : 0;
    }
    return true;
}

bool
hs_read_regimes(hs_reader_t *self, const hs_node_t *node, uint32_t index, GError **error)
{
    hs_herd_t *herd = hs_scenario_herd(self->scenario, index);
    hs_regime_t founders = hs_default_regime(index);
    draft_t base = { founders, 0.5 };
    if (herd->listed != NULL && !count_listed(self, node, herd->listed, &founders, error)) {
        return false;
    }
    if (herd->listed != NULL && hs_node_get(node, "size") == NULL) {
        base.regime.size = founders.size;
        base.stallion_share = (double) founders.stallions / founders.size;
    } else if (hs_node_require(node, "size", error) == NULL) {
        return false;
    }
    if (!read_rules(self, self->root, &base.regime, error) ||
        !read_changes(self, node, 1, &base, error)) {
        return false;
    }
    if (herd->pool != NULL) {
        founders.size = base.regime.size;
        if (!hs_read_number(hs_node_get(node, "founders"), 1, HS_MAX_HORSES, &founders.size,
                            error) ||
            !hs_read_selector(self, hs_node_get(node, "catch"), &founders.keep, error)) {
            return false;
        }
        founders.random_sex = base.regime.random_sex;
        founders.stallions = stallions_at(base.stallion_share, founders.size);
    }
    g_array_append_val(herd->regimes, founders);
    return add_regimes(self, base, index, error);
}
