/* What lies behind a breed's assessment. Free each text with g_free. */
#pragma once

#include "analysis/breed/assessment.h"

/* Pairs of one gene that cost the breed's foals something. */
typedef struct {
    hs_rule_t *pairs; /* those that a foal of the breed can get */

    hs_chance_t share; /* of the first foals: conceived if they are lost, else living */
} hs_genetic_load_t;

/* The pairs behind one cause of the lost foals. */
hs_rule_t *hs_lethal_pairs(const hs_assessment_t *assessment, const hs_loss_t *loss);
/* Arrays of hs_genetic_load_t, the costliest first. */
GArray *hs_lethal_loads(const hs_assessment_t *assessment);
GArray *hs_harmful_loads(const hs_assessment_t *assessment);

/* The harmful condition of those pairs, or the mildest of several: "Friesian dwarfism". */
char *hs_load_condition(const hs_genetic_load_t *self);
/* Marks the alleles, other than the default, that the pairs hold. */
void hs_mark_causal_alleles(const hs_rule_t *pairs, bool alleles[HS_MAX_ALLELES]);
/* The founders that hold one of those: "red (extension E/e, in 25% of founders)". */
char *hs_carriers_text(const hs_assessment_t *assessment, const hs_rule_t *pairs);
/* The founders' pairs that give first foals for which `foals` holds, or else the genes that mix to
 * give them. `reads` marks the genes that may be the cause, by index. */
char *hs_off_type_cause(const hs_assessment_t *assessment, const hs_rule_t *foals,
                        const bool *reads);

/* Why a share moves in a very large herd, from the founders to some generation. */
typedef struct {
    double to_equilibrium; /* towards Hardy-Weinberg and linkage equilibrium */
    double at_once;        /* the part of that in the first generation */
    double lethal;
} hs_share_change_t;

/* Where too many genes are associated to follow them that far, it is the first generation's. */
hs_share_change_t hs_expected_change(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                                     hs_health_mode_t mode, const hs_rule_t *rule,
                                     uint64_t generation);
/* The causes as clauses. */
const char *hs_equilibrium_text(hs_share_change_t change);
#define HS_LETHAL_CAUSE "a lethal pair takes some of the foals"
