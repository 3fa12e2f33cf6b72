/* The odds of pairs that a pool lacks, for a horse that must have one. */
#pragma once

#include "core/catalogue/gene.h"

/* Gives each pair without a share so faint a one that it counts only where nothing else fits. So a
 * horse has as few foreign copies as will do, and each is as likely as it is common in the wild. */
void hs_admit_foreign_pairs(const hs_gene_t *gene, double *shares);

/* Below this, a chance that comes of those faint shares is none. */
#define HS_FOREIGN_NOISE 1e-10
