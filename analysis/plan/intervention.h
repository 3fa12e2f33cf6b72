/* What a breeder can change to keep an allele, and how far each must go. */
#pragma once

#include "analysis/plan/plan.h"
#include "analysis/plan/search.h"

typedef enum {
    HS_MORE_HORSES, /* of equal sexes, for a request without a herd; the others keep its herd */
    HS_MORE_STALLIONS,
    HS_MORE_COPIES,    /* among the founders */
    HS_FRESH_STOCK,    /* parents from the pool, in every generation */
    HS_FRESH_CARRIERS, /* the same, but each has the allele */
} hs_intervention_t;

/* One way to keep the herd. */
typedef struct {
    uint32_t size, stallions;
    uint32_t fresh;   /* horses a generation */
    bool fresh_mares; /* rather than either sex */
    GArray *rows; /* hs_pair_share_t, or NULL: the gene's table for fresh stock, or else founders */
    hs_search_result_t test; /* no trials if the intervention cannot apply */
} hs_candidate_t;

/* The allele's share of copies, among founders of equal sexes. */
double hs_plan_frequency(const hs_plan_request_t *self);

/* A copy of the request's pool, with the candidate's rows if it has any. */
hs_pool_t *hs_candidate_pool(const hs_candidate_t *self, const hs_plan_request_t *request);

/* Sets the least that is shown to meet the request, or else the most that was tried. */
bool hs_find_level(const hs_plan_request_t *request, hs_intervention_t intervention,
                   hs_candidate_t *found, GError **error);
void hs_candidate_clear(hs_candidate_t *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_candidate_t, hs_candidate_clear)
