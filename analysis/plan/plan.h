/* What it takes for a herd to keep an allele.
 *
 * Each intervention, such as more horses or fresh stock, has one whole-number level
 * (intervention.h). Herds are simulated at a level, as pair counts (tilted_herds.h) or else horse
 * by horse, until a sequential test decides whether enough of them keep the allele, and a secant
 * search that falls back on bisection finds the lowest level that passes (search.h). */
#pragma once

#include "analysis/answer.h"
#include "analysis/odds/closed_herd.h"
#include "sim/run/shard.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const hs_pool_t *pool;
    const hs_gene_t *gene;
    hs_allele_t allele;
    uint32_t generations;
    double chance;     /* above 0 and below 1 */
    uint32_t herd;     /* 0 to look for the smallest */
    uint32_t max_herd; /* 2 or more */
    uint64_t seed;
    hs_thread_options_t threading;
} hs_plan_request_t;

/* How a herd is founded and kept up. */
typedef struct {
    hs_closed_herd_t herd;
    const hs_pool_t *founders, *fresh_stock;
    uint32_t fresh;   /* parents a generation, who take the places of the herd's own */
    bool fresh_mares; /* rather than half of each sex */
} hs_husbandry_t;

bool hs_plan_herd(const hs_plan_request_t *request, hs_answer_t *answer, GError **error);
