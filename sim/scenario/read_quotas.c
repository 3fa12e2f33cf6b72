#include "sim/scenario/read_quotas.h"

#include <math.h>

#include "sim/scenario/read_founders.h"

#define QUOTA_FIELDS "horses", "share", "sex", "generation", "until", "every"

static bool
read_when(hs_reader_t *self, const hs_node_t *node, hs_schedule_t *when, GError **error)
{
    const hs_node_t *first = hs_node_get(node, "generation");
    *when = (hs_schedule_t){ .every = 1 };
    if (!hs_read_number(hs_node_get(node, "every"), 1, HS_MAX_GENERATIONS, &when->every, error)) {
        return false;
    }
    when->first = when->every;
    if (!hs_read_generation(self, first, 1, &when->first, error)) {
        return false;
    }
    when->last =
        first != NULL && hs_node_get(node, "every") == NULL ? when->first : HS_MAX_GENERATIONS;
    return hs_read_number(hs_node_get(node, "until"), when->first, HS_MAX_GENERATIONS, &when->last,
                          error);
}

static bool
read_quota(hs_reader_t *self, const hs_node_t *node, hs_quota_t *quota, GError **error)
{
    const hs_node_t *horses = hs_node_get(node, "horses");
    const hs_node_t *share = hs_node_get(node, "share");
    if ((horses == NULL) == (share == NULL)) {
        return hs_node_fail(node, error,
                            "say how many parents: either 'share: 10%%' or 'horses: 2'");
    }
    int sexes = HS_ANY_SEX;
    *quota = (hs_quota_t){ 0 };
    bool read = hs_read_number(horses, 0, HS_MAX_HORSES, &quota->horses, error) &&
                hs_node_share(share, &quota->share, error) &&
                hs_node_choice(hs_node_get(node, "sex"), HS_NAMES("any", "stallion", "mare"),
                               &sexes, error) &&
                read_when(self, node, &quota->when, error);
    quota->sexes = (hs_sexes_t) sexes;
    return read;
}

bool
hs_read_feedings(hs_reader_t *self, const hs_node_t *list, hs_herd_t *herd, GError **error)
{
    if (!hs_node_expect(list, HS_NODE_LIST, error)) {
        return false;
    }
    HS_FOR_EACH_CHILD (node, list) {
        hs_feeding_t feeding;
        if (herd->feedings->len == HS_MAX_FEEDINGS) {
            return hs_node_fail(node, error, "a herd can have %d entries of carrots",
                                HS_MAX_FEEDINGS);
        }
        if (!hs_node_fields(node, HS_NAMES("feed", QUOTA_FIELDS), error) ||
            hs_node_require(node, "feed", error) == NULL ||
            !read_quota(self, node, &feeding.quota, error)) {
            return false;
        }
        const hs_node_t *feed = hs_node_get(node, "feed");
        g_autofree const char **tokens = hs_read_texts(feed, error);
        if (tokens == NULL) {
            return false;
        }
        feeding.carrots = hs_carrots_parse(self->catalogue, tokens, self->findings, error);
        if (feeding.carrots == NULL) {
            return hs_node_propagate(feed, error);
        }
        g_array_append_val(herd->feedings, feeding);
    }
    return true;
}

bool
hs_read_fresh_stock(hs_reader_t *self, GError **error)
{
    const hs_node_t *list = hs_node_get(self->root, "migration");
    if (!hs_node_expect(list, HS_NODE_LIST, error)) {
        return false;
    }
    for (size_t i = 0; i < hs_node_size(list); i++) {
        const hs_node_t *node = hs_node_at(list, i);
        bool fresh = hs_node_get(node, "pool") != NULL;
        if (i == HS_MAX_MIGRATIONS || (fresh && self->scenario->herds->len == 2 * HS_MAX_HERDS)) {
            return hs_node_fail(node, error,
                                "there can be %d entries of migration, %d of them from pools",
                                HS_MAX_MIGRATIONS, HS_MAX_HERDS);
        }
        if (!hs_node_fields(node,
                            fresh ? HS_NAMES(HS_FOUNDER_FIELDS, "to", QUOTA_FIELDS)
                                  : HS_NAMES("from", "pool", "to", QUOTA_FIELDS),
                            error) ||
            (fresh &&
             !hs_read_founders(self, node, hs_scenario_add_herd(self->scenario, "fresh stock"),
                               error))) {
            return false;
        }
    }
    return true;
}

/* Founds as many of each sex as the quota can ever ask for. */
static bool
size_fresh_stock(hs_reader_t *self, const hs_node_t *node, hs_migration_t migration, uint32_t to,
                 GError **error)
{
    hs_quota_t quota = migration.quota;
    uint32_t most = hs_herd_most_parents(self->scenario, to);
    hs_herd_t *stock = hs_scenario_herd(self->scenario, migration.from);
    /* Horses to spare would come from further packs. */
    uint32_t horses =
        stock->packs != NULL && quota.sexes == HS_ANY_SEX ? (quota.horses + 1) / 2 : quota.horses;
    uint32_t each = MAX(horses + (uint32_t) ceil(quota.share * most), 1);
    hs_regime_t regime = hs_default_regime(migration.from);
    regime.stallions = quota.sexes == HS_MARES ? 0 : each;
    regime.size = regime.stallions + (quota.sexes == HS_STALLIONS ? 0 : each);
    bool read = hs_read_selector(self, hs_node_get(node, "catch"), &regime.keep, error);
    stock->needed = quota.when;
    g_array_append_val(stock->regimes, regime);
    return read;
}

/* Entries that overlap in time and sex draw on the same parents. */
static bool
check_shares(const hs_node_t *node, const hs_herd_t *herd, GError **error)
{
    const hs_migration_t *entries = &g_array_index(herd->migrations, hs_migration_t, 0);
    hs_quota_t last = entries[herd->migrations->len - 1].quota;
    double shares[2] = { 0, 0 };
    for (size_t i = 0; i < herd->migrations->len; i++) {
        hs_quota_t quota = entries[i].quota;
        uint32_t start = MAX(quota.when.first, last.when.first);
        if (hs_schedule_holds(quota.when, start) && hs_schedule_holds(last.when, start)) {
            shares[0] += quota.sexes != HS_MARES ? quota.share : 0;
            shares[1] += quota.sexes != HS_STALLIONS ? quota.share : 0;
        }
    }
    return MAX(shares[0], shares[1]) <= 1 + 1e-9 ||
           hs_node_fail(node, error,
                        "the shares of parents that come to '%s' add up to more than 100%%",
                        herd->name);
}

bool
hs_read_migrations(hs_reader_t *self, GError **error)
{
    const hs_node_t *list = hs_node_get(self->root, "migration");
    uint32_t next_stock = (uint32_t) self->scenario->num_herds;
    HS_FOR_EACH_CHILD (node, list) {
        hs_migration_t migration = { 0 };
        uint32_t to = 0;
        if (!hs_read_herd_field(self, node, "to", &to, error) ||
            !read_quota(self, node, &migration.quota, error)) {
            return false;
        }
        if (hs_node_get(node, "pool") != NULL) {
            migration.from = next_stock++;
            if (!size_fresh_stock(self, node, migration, to, error)) {
                return false;
            }
        } else if (!hs_read_herd_name(self, hs_node_get(node, "from"), &migration.from, error)) {
            return false;
        } else if (hs_node_get(node, "from") == NULL || migration.from == to) {
            return hs_node_fail(node, error,
                                "say where the horses come from: another herd, as "
                                "'from: NAME', or fresh stock, as 'pool: wild'");
        }
        hs_herd_t *herd = hs_scenario_herd(self->scenario, to);
        g_array_append_val(herd->migrations, migration);
        if (!check_shares(node, herd, error)) {
            return false;
        }
    }
    return true;
}
