#include "sim/model/hazards.h"

static size_t
add_cause(hs_hazards_t *self, hs_loss_cause_t cause)
{
    g_array_append_val(self->causes, cause);
    return self->causes->len - 1;
}

static void
add_lethals(hs_hazards_t *self, const hs_locus_t *locus, const bool *conceived,
            hs_health_mode_t health, hs_fate_t fate)
{
    const hs_gene_t *gene = locus->gene;
    g_autofree bool *lethal = g_new0(bool, gene->num_pairs);
    bool any = false;
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        lethal[pair] = conceived[pair] && hs_pair_fate(gene, (hs_pair_t) pair, health) == fate;
        any |= lethal[pair];
    }
    if (any) {
        hs_rule_t *rule = hs_rule_pairs(gene, lethal);
        self->lethal = hs_rule_or(self->lethal, hs_rule_ref(rule));
        add_cause(self, (hs_loss_cause_t){ gene->key, fate, locus, rule });
    }
}

static void
add_fertility_factors(hs_hazards_t *self, const hs_locus_t *locus, const bool *conceived)
{
    for (unsigned a = 0; a < locus->num_codes; a++) {
        for (unsigned b = 0; b < locus->num_codes; b++) {
            hs_pair_t pair = hs_pair(locus->alleles[a], locus->alleles[b]);
            const hs_pair_effects_t *effects = &locus->gene->effects[pair];
            self->twin_locus = effects->twins > 0 ? locus : self->twin_locus;
            if (!conceived[pair] || effects->conception >= 1) {
                continue;
            }
            if (self->fertility_factors->len == 0) {
                self->infertility = add_cause(
                    self, (hs_loss_cause_t){ locus->gene->key, HS_LOST_AT_CONCEPTION, NULL, NULL });
            }
            hs_fertility_factor_t factor = { hs_locus_pattern(locus, a, b),
                                             (uint32_t) (effects->conception * HS_CERTAIN) };
            g_array_append_val(self->fertility_factors, factor);
        }
    }
}

static bool
has_twins(const hs_regime_t *regime)
{
    return regime->twins;
}

static void
cause_clear(void *data)
{
    g_clear_pointer(&((hs_loss_cause_t *) data)->lethal, hs_rule_unref);
}

void
hs_hazards_init(hs_hazards_t *self, const hs_scenario_t *scenario, const hs_genome_t *genome,
                const hs_possible_pairs_t *conceived)
{
    *self = (hs_hazards_t){
        .causes = hs_owning_array(hs_loss_cause_t, cause_clear),
        .fertility_factors = g_array_new(false, false, sizeof(hs_fertility_factor_t)),
        .lethal = hs_rule_constant(false),
    };
    const GPtrArray *order = scenario->catalogue->code_order;
    bool *const *pairs = conceived->pairs[HS_OF_EITHER];
    for (size_t place = 0; place < order->len; place++) {
        size_t g = hs_gene_at(order, place)->index;
        add_fertility_factors(self, &genome->loci[g], pairs[g]);
    }
    for (hs_fate_t fate = HS_LOST_AT_CONCEPTION; fate != HS_LIVES; fate--) {
        for (size_t place = 0; place < order->len; place++) {
            size_t g = hs_gene_at(order, place)->index;
            add_lethals(self, &genome->loci[g], pairs[g], scenario->health, fate);
        }
    }
    if (scenario->health == HS_HEALTH_FULL && hs_any_regime(scenario, has_twins)) {
        self->twinning =
            add_cause(self, (hs_loss_cause_t){ "twins", HS_DIES_AT_BIRTH, NULL, NULL });
    }
    if (hs_any_regime(scenario, hs_regime_has_survival)) {
        self->survival =
            add_cause(self, (hs_loss_cause_t){ HS_SURVIVAL_CAUSE, HS_DIES_AT_BIRTH, NULL, NULL });
    }
}

void
hs_hazards_clear(hs_hazards_t *self)
{
    g_clear_pointer(&self->causes, g_array_unref);
    g_clear_pointer(&self->fertility_factors, g_array_unref);
    g_clear_pointer(&self->lethal, hs_rule_unref);
}
