/* Viability selection: only a share of the foals of some kinds live. It is a list of hs_survival_t,
 * or NULL if all live, and a foal's chance is the product of the shares that it matches.
 *
 * It acts at birth, in every health mode: after lethal pairs and the risks of twins, and before
 * `keep`. */
#pragma once

#include "core/catalogue/selector.h"

enum { HS_MAX_SURVIVALS = 32 };

/* What the foals that die are put down to, among the genes. */
#define HS_SURVIVAL_CAUSE "survival"

typedef struct {
    const hs_selector_t *selector;
    double share; /* below 1 */
} hs_survival_t;

static inline size_t
hs_survival_count(const GArray *list)
{
    return list != NULL ? list->len : 0;
}

static inline const hs_survival_t *
hs_survival_at(const GArray *list, size_t index)
{
    return &g_array_index(list, hs_survival_t, index);
}

/* Reads the share, and adds the entry unless that is 100%. Makes the list if it is NULL. Borrows
 * the selector. */
bool hs_survival_add(GArray **list, const hs_selector_t *selector, const char *share,
                     GError **error);

/* Holds for the foals that have some chance to live. */
hs_rule_t *hs_survival_possible(const GArray *list);
double hs_survival_chance(const GArray *list, const hs_horse_t *foal);
/* As hs_rule_genes, for all its selectors. */
void hs_survival_genes(const GArray *list, bool *reads);
