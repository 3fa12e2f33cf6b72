/* The ways in which a scenario's foals can be lost. */
#pragma once

#include "sim/model/genome.h"

typedef struct {
    const char *name;        /* a gene's key, "twins" or HS_SURVIVAL_CAUSE */
    hs_fate_t fate;          /* when the foal is lost */
    const hs_locus_t *locus; /* NULL unless the foal's own pair kills it */
    hs_rule_t *lethal;
} hs_loss_cause_t;

/* Such parents conceive less often. */
typedef struct {
    hs_pattern_t parents;
    uint32_t factor; /* of HS_CERTAIN */
} hs_fertility_factor_t;

enum { HS_CERTAIN = 1 << 16 };

typedef struct {
    GArray *causes; /* hs_loss_cause_t; the first that fits a foal is the one that counts */
    GArray *fertility_factors;              /* hs_fertility_factor_t */
    size_t infertility, twinning, survival; /* those causes, where they can occur */
    const hs_locus_t *twin_locus;
    hs_rule_t *lethal;
} hs_hazards_t;

void hs_hazards_init(hs_hazards_t *self, const hs_scenario_t *scenario, const hs_genome_t *genome,
                     const hs_possible_pairs_t *conceived);
void hs_hazards_clear(hs_hazards_t *self);

static inline const hs_loss_cause_t *
hs_cause_at(const hs_hazards_t *self, size_t index)
{
    return &g_array_index(self->causes, hs_loss_cause_t, index);
}
