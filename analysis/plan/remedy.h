/* The things that a breeder can turn up to keep an allele, and how far each must go. */
#pragma once

#include "analysis/plan/plan.h"
#include "analysis/plan/search.h"
#include "analysis/plan/stock.h"

typedef enum {
    HS_MORE_HORSES, /* of equal sexes; the others keep the wish's herd */
    HS_MORE_STALLIONS,
    HS_MORE_COPIES,    /* among the founders */
    HS_FRESH_STOCK,    /* parents from the pool, in every generation */
    HS_FRESH_CARRIERS, /* the same, but each has the allele */
} hs_remedy_t;

/* One way to keep the herd. */
typedef struct {
    uint32_t size, stallions;
    uint32_t fresh;   /* horses a generation */
    bool fresh_mares; /* rather than either sex */
    GArray *rows;     /* hs_row_t, or NULL: the gene's table for fresh stock, or else founders */
    hs_probe_t probe; /* no trials if the remedy cannot apply */
} hs_husbandry_t;

/* Sets the least that is shown to meet the wish, or else the most that was tried. */
bool hs_find_remedy(const hs_wish_t *wish, const hs_stock_t *stock, hs_remedy_t remedy,
                    hs_husbandry_t *found, GError **error);
void hs_husbandry_clear(hs_husbandry_t *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_husbandry_t, hs_husbandry_clear)
