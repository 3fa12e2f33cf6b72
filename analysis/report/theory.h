/* Theory is drawn only for a closed herd of steady size that mates at random. */
#pragma once

#include "analysis/odds/coalescent.h"
#include "analysis/report/chapter.h"

typedef struct {
    hs_odds_t *founders; /* NULL if the herd is not such */
    hs_closed_herd_t closed_herd;
    hs_coalescent_t *ancestries[2]; /* of other genes, and of the X; each is drawn when needed */
} hs_theory_t;

hs_theory_t hs_theory(const hs_herd_view_t *view);
void hs_theory_clear(hs_theory_t *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_theory_t, hs_theory_clear)
/* Each is false where theory does not hold, or would take too long. */
bool hs_theory_share(const hs_theory_t *self, const hs_chapter_t *chapter, size_t allele,
                     hs_curve_t *curve);
bool hs_theory_loss(hs_theory_t *self, const hs_chapter_t *chapter, size_t allele,
                    hs_curve_t *curve);
bool hs_theory_inbreeding(const hs_theory_t *self, const hs_chapter_t *chapter, hs_curve_t *curve);
