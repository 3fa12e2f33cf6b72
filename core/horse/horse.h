/* One horse, the plain way. The packed engine is tested against this. */
#pragma once

#include "core/catalogue/catalogue.h"
#include "core/random.h"

struct hs_horse {
    hs_pair_t pairs[HS_MAX_GENES]; /* by gene index */
};

/* The game's `health.mode`. Foals are lost only in HS_HEALTH_FULL, and HS_HEALTH_OFF also drops
 * what a health condition costs. */
typedef enum { HS_HEALTH_FULL, HS_HEALTH_NO_DEATHS, HS_HEALTH_OFF } hs_health_mode_t;

/* Every gene default/default. */
void hs_horse_init(hs_horse_t *self, const hs_catalogue_t *catalogue, bool stallion);
bool hs_horse_is_stallion(const hs_horse_t *self, const hs_catalogue_t *catalogue);

/* Draws a foal's pairs, its sex too. It may not be viable. */
void hs_horse_breed(hs_horse_t *foal, const hs_catalogue_t *catalogue, const hs_horse_t *dam,
                    const hs_horse_t *sire, hs_random_t *random);

/* NULL for a plain locus. */
const hs_outcome_t *hs_horse_outcome(const hs_horse_t *self, const hs_gene_t *gene);
/* The gene's dosage, or agouti's shade score; 0 for a gene without a score. */
double hs_horse_score(const hs_horse_t *self, const hs_gene_t *gene);

hs_fate_t hs_pair_fate(const hs_gene_t *gene, hs_pair_t pair, hs_health_mode_t mode);
/* Holds where the gene's pair has that fate. */
hs_rule_t *hs_fate_rule(const hs_gene_t *gene, hs_fate_t fate, hs_health_mode_t mode);
/* The worst fate of its pairs. `cause`, if not NULL, gets the first gene in order with that fate.
 */
hs_fate_t hs_horse_fate(const hs_horse_t *self, const hs_catalogue_t *catalogue,
                        hs_health_mode_t mode, const hs_gene_t **cause);

/* Reads the game's genotype code, with or without prefixes. As in the game, a missing gene is
 * default/default and an unknown one is dropped, here with a warning. */
bool hs_horse_parse_code(hs_horse_t *self, const hs_catalogue_t *catalogue, const char *code,
                         GPtrArray *findings, GError **error);
/* A code that the game accepts, without the genes that are default/default. Free with g_free. */
char *hs_horse_code(const hs_horse_t *self, const hs_catalogue_t *catalogue);
/* The game's short form, "EeAa nCr". Free with g_free. */
char *hs_horse_short_code(const hs_horse_t *self, const hs_catalogue_t *catalogue);
/* The name of its look: "buckskin, tobiano". Free with g_free. */
char *hs_horse_coat_text(const hs_horse_t *self, const hs_catalogue_t *catalogue);
