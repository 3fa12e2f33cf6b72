#include "sim/scenario/scenario.h"

#include "core/game/game.h"
#include "sim/scenario/mutations.h"

static void
herd_free(void *data)
{
    hs_herd_t *self = data;
    g_free(self->name);
    g_clear_pointer(&self->pool, hs_pool_free);
    g_clear_pointer(&self->partly_known, hs_pool_free);
    g_clear_pointer(&self->packs, hs_packs_free);
    g_clear_pointer(&self->listed, g_array_unref);
    g_array_unref(self->regimes);
    g_array_unref(self->feedings);
    g_array_unref(self->migrations);
    g_free(self);
}

static void
feeding_clear(void *data)
{
    hs_carrots_free(((hs_feeding_t *) data)->carrots);
}

hs_scenario_t *
hs_scenario_new(const hs_catalogue_t *catalogue)
{
    hs_scenario_t *self = g_new(hs_scenario_t, 1);
    *self = (hs_scenario_t){
        .catalogue = catalogue,
        .health = hs_game_health(catalogue),
        .replicates = 1,
        .replicates_given = true,
        .max_foals = 10000,
        .herds = g_ptr_array_new_with_free_func(herd_free),
        .pedigree = hs_pedigree_new(),
        .wild_breeds = g_ptr_array_new(),
        .named_mutations = hs_mutations_new(),
        .mutable_genes = g_ptr_array_new(),
        .traits = g_array_new(false, true, sizeof(hs_trait_t)),
        .checks = g_array_new(false, true, sizeof(hs_check_t)),
        .texts = g_string_chunk_new(256),
        .record_every = 1,
        .record_replicates = -1,
        .selectors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify) hs_selector_free),
        .survivals = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
    };
    return self;
}

void
hs_scenario_free(hs_scenario_t *self)
{
    g_free(self->path);
    g_ptr_array_unref(self->herds);
    hs_pedigree_free(self->pedigree);
    g_ptr_array_unref(self->wild_breeds);
    hs_mutations_free(self->named_mutations);
    g_ptr_array_unref(self->mutable_genes);
    g_array_unref(self->traits);
    g_array_unref(self->checks);
    g_hash_table_unref(self->selectors);
    g_hash_table_unref(self->survivals);
    g_string_chunk_free(self->texts);
    g_free(self);
}

hs_herd_t *
hs_scenario_add_herd(hs_scenario_t *self, const char *name)
{
    hs_herd_t *herd = g_new(hs_herd_t, 1);
    *herd = (hs_herd_t){
        .name = g_strdup(name),
        .regimes = g_array_new(false, true, sizeof(hs_regime_t)),
        .feedings = g_array_new(false, true, sizeof(hs_feeding_t)),
        .migrations = g_array_new(false, true, sizeof(hs_migration_t)),
    };
    g_array_set_clear_func(herd->feedings, feeding_clear);
    g_ptr_array_add(self->herds, herd);
    return herd;
}

hs_regime_t
hs_default_regime(uint32_t herd)
{
    return (hs_regime_t){ .mating = hs_mating_systems,
                          .harem_mares = 4,
                          .replace = 1,
                          .sires_from = herd,
                          .dams_from = herd };
}

hs_scenario_t *
hs_scenario_of_pool(const hs_catalogue_t *catalogue, const hs_pool_t *pool, uint32_t size,
                    uint32_t generations, uint64_t replicates)
{
    hs_scenario_t *self = hs_scenario_new(catalogue);
    self->path = g_strdup(pool->name);
    self->generations = generations;
    self->replicates = replicates;
    self->num_herds = 1;
    hs_herd_t *herd = hs_scenario_add_herd(self, "herd");
    herd->pool = hs_pool_copy(pool);
    hs_regime_t regime = hs_default_regime(0);
    regime.size = size;
    regime.stallions = size / 2;
    for (regime.from = 0; regime.from <= 1; regime.from++) {
        g_array_append_val(herd->regimes, regime);
    }
    return self;
}

void
hs_scenario_add_trait(hs_scenario_t *self, const char *name, const hs_rule_t *rule)
{
    hs_selector_t *selector = g_new(hs_selector_t, 1);
    *selector = (hs_selector_t){
        .text = g_strdup(name),
        .words = g_strdup(name),
        .notes = g_ptr_array_new(),
        .rule = hs_rule_ref(rule),
    };
    g_hash_table_insert(self->selectors, g_strdup_printf("trait:%u", self->traits->len), selector);
    hs_trait_t trait = { selector->text, selector };
    g_array_append_val(self->traits, trait);
}

const hs_regime_t *
hs_herd_regime(const hs_herd_t *self, uint32_t generation)
{
    const hs_regime_t *regimes = &g_array_index(self->regimes, hs_regime_t, 0);
    size_t low = 0;
    size_t high = self->regimes->len;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(regimes[middle].from <= generation ? &low : &high) = middle;
    }
    return &regimes[low];
}

bool
hs_regime_chooses_parents(const hs_regime_t *self)
{
    return !self->mating->panmictic || self->num_preferences > 0 || self->best_share > 0 ||
           self->random_sex;
}

bool
hs_regime_sells(const hs_regime_t *self)
{
    return self->keep != NULL;
}

bool
hs_regime_has_survival(const hs_regime_t *self)
{
    return self->survival != NULL;
}

bool
hs_regime_selects_foals(const hs_regime_t *self)
{
    return hs_regime_sells(self) || hs_regime_has_survival(self);
}

bool
hs_regime_selects(const hs_regime_t *self)
{
    return hs_regime_selects_foals(self) || self->num_preferences > 0 || self->best_share > 0;
}

hs_rule_t *
hs_regime_can_stay(const hs_regime_t *self)
{
    return hs_rule_and(hs_survival_possible(self->survival),
                       self->keep != NULL ? hs_rule_ref(self->keep->rule) : hs_rule_constant(true));
}

bool
hs_any_regime(const hs_scenario_t *scenario, bool (*test)(const hs_regime_t *))
{
    for (size_t h = 0; h < scenario->num_herds; h++) {
        const GArray *regimes = hs_scenario_herd(scenario, h)->regimes;
        for (size_t i = 0; i < regimes->len; i++) {
            if (test(&g_array_index(regimes, hs_regime_t, i))) {
                return true;
            }
        }
    }
    return false;
}

uint32_t
hs_herd_feedings(const hs_herd_t *self, uint32_t generation, hs_sexes_t sexes)
{
    uint32_t fed = 0;
    for (size_t i = 0; i < self->feedings->len; i++) {
        hs_quota_t quota = g_array_index(self->feedings, hs_feeding_t, i).quota;
        bool reaches = sexes == HS_ANY_SEX || quota.sexes == HS_ANY_SEX || quota.sexes == sexes;
        fed |= (uint32_t) (reaches && hs_schedule_holds(quota.when, generation)) << i;
    }
    return fed;
}

const hs_carrots_t *
hs_next_carrots(const hs_herd_t *herd, uint32_t *fed)
{
    int feeding = __builtin_ctz(*fed);
    *fed &= *fed - 1;
    return g_array_index(herd->feedings, hs_feeding_t, feeding).carrots;
}

hs_transmission_bias_t
hs_fed_bias(const hs_herd_t *herd, uint32_t fed)
{
    hs_transmission_bias_t bias = HS_PASS_EITHER;
    while (fed != 0) {
        const hs_carrots_t *carrots = hs_next_carrots(herd, &fed);
        bias = carrots->bias != HS_PASS_EITHER ? carrots->bias : bias;
    }
    return bias;
}

double
hs_scenario_mutation_at(const hs_scenario_t *self, const hs_gene_t *gene)
{
    double share = 2 * hs_mutation_rate(self->named_mutations, gene, HS_ANY_ALLELE, HS_ANY_ALLELE);
    HS_FOR_EACH_POINTER (const hs_gene_t, other, self->mutable_genes) {
        share += other == gene ? self->shared_mutation / self->mutable_genes->len : 0;
    }
    return share;
}

bool
hs_scenario_mutates(const hs_scenario_t *self, const hs_gene_t *gene)
{
    return hs_scenario_mutation_at(self, gene) > 0;
}

uint32_t
hs_herd_capacity(const hs_herd_t *self)
{
    uint32_t capacity = 0;
    for (size_t i = 0; i < self->regimes->len; i++) {
        capacity = MAX(capacity, g_array_index(self->regimes, hs_regime_t, i).size);
    }
    return capacity;
}

double
hs_scenario_horses(const hs_scenario_t *self)
{
    double horses = 0;
    for (size_t h = 0; h < self->herds->len; h++) {
        const hs_herd_t *herd = hs_scenario_herd(self, h);
        const hs_regime_t *regimes = &g_array_index(herd->regimes, hs_regime_t, 0);
        if (h >= self->num_herds) {
            hs_schedule_t when = herd->needed;
            uint32_t last = MIN(when.last, self->generations);
            uint32_t times = when.first <= last ? (last - when.first) / when.every + 1 : 0;
            horses += (double) regimes->size * times;
            continue;
        }
        uint32_t end = self->generations + 1;
        for (size_t i = herd->regimes->len; i-- > 0;) {
            uint32_t from = MIN(regimes[i].from, end);
            horses += (double) regimes[i].size * (end - from);
            end = from;
        }
    }
    return horses;
}

uint32_t
hs_herd_most_parents(const hs_scenario_t *scenario, size_t herd)
{
    bool is_source[HS_MAX_HERDS] = { false };
    const GArray *regimes = hs_scenario_herd(scenario, herd)->regimes;
    HS_FOR_EACH (const hs_regime_t, regime, regimes) {
        is_source[regime->sires_from] = is_source[regime->dams_from] = true;
    }
    uint32_t most = 0;
    for (size_t h = 0; h < scenario->num_herds; h++) {
        most = is_source[h] ? MAX(most, hs_herd_capacity(hs_scenario_herd(scenario, h))) : most;
    }
    return most;
}

bool
hs_herd_is_panmictic(const hs_scenario_t *scenario, size_t herd, uint32_t generation)
{
    const hs_herd_t *self = hs_scenario_herd(scenario, herd);
    for (size_t i = 0; i < self->migrations->len; i++) {
        if (hs_schedule_holds(g_array_index(self->migrations, hs_migration_t, i).quota.when,
                              generation)) {
            return false;
        }
    }
    const hs_regime_t *regime = hs_herd_regime(self, generation);
    return !hs_regime_chooses_parents(regime) &&
           hs_herd_feedings(self, generation, HS_ANY_SEX) == 0 && regime->sires_from == herd &&
           regime->dams_from == herd && !hs_herd_regime(self, generation - 1)->random_sex;
}
