/* The horses that a plan can breed, what they pass on, and the foals that two of them get. */
#pragma once

#include "analysis/pyramid/makeup.h"
#include "core/horse/carrot.h"

enum { HS_A_FOAL = -1, HS_UNFED = -1 };

typedef struct {
    hs_makeup_t makeup; /* the least that it is */
    int32_t breeder;    /* among the supply's, or HS_A_FOAL */
    bool certain;       /* it is just that */
} hs_plan_horse_t;

typedef struct {
    int aim; /* the slot of the aim that its known-gene carrots pass on, or HS_UNFED */
    hs_transmission_bias_t bias;
} hs_feed_t;

/* A chance on average over what the parents may hide, and one that holds whatever they hide. */
typedef struct {
    double mean, sure;
} hs_two_chances_t;

/* By locus and class. */
typedef struct {
    hs_two_chances_t of[HS_MOST_PLAN_LOCI][HS_MOST_PLAN_CLASSES];
} hs_gamete_chances_t;

/* The living foals of one sex, a locus at a time. */
typedef struct {
    size_t count[HS_MOST_PLAN_LOCI];
    hs_pair_t pairs[HS_MOST_PLAN_LOCI][HS_MOST_PLAN_PAIRS];
    hs_two_chances_t chances[HS_MOST_PLAN_LOCI][HS_MOST_PLAN_PAIRS];
} hs_offspring_t;

static inline hs_plan_horse_t
hs_plan_foal(hs_makeup_t makeup)
{
    return (hs_plan_horse_t){ makeup, HS_A_FOAL, true };
}

static inline hs_two_chances_t
hs_both_happen(hs_two_chances_t one, hs_two_chances_t other)
{
    return (hs_two_chances_t){ one.mean * other.mean, one.sure * other.sure };
}

static inline void
hs_add_chances(hs_two_chances_t *sum, hs_two_chances_t more)
{
    sum->mean += more.mean;
    sum->sure += more.sure;
}

/* The stable's breeders as hs_plan_horse_t, the most promising first. */
GArray *hs_rank_breeders(const hs_makeups_t *makeups);
/* Up to `most` of each sex, and any more that the aim needs, without those that another makes
 * needless. `complete` is set to whether that is all of them. */
GArray *hs_choose_founders(const hs_makeups_t *makeups, const GArray *ranked, size_t most,
                           bool *complete);
/* A bit for each locus at which the horse surely has what that slot of the aim asks for. */
uint32_t hs_aim_carried(const hs_makeups_t *makeups, hs_makeup_t makeup, int slot);

/* The ways to feed a parent of that sex, as hs_feed_t, the plainest first. */
GArray *hs_feeds_new(const hs_makeups_t *makeups, bool stallion);
/* Whether that feed holds a carrot for the locus that the horse has a use for, and its pair. */
bool hs_feed_carrot(const hs_makeups_t *makeups, const hs_plan_locus_t *locus,
                    const hs_plan_horse_t *horse, hs_feed_t feed, hs_pair_t *pair);

void hs_gamete_chances_init(hs_gamete_chances_t *self, const hs_makeups_t *makeups,
                            const hs_plan_horse_t *horse, hs_feed_t feed);
void hs_offspring_init(hs_offspring_t *self, const hs_makeups_t *makeups,
                       const hs_gamete_chances_t *dam, const hs_gamete_chances_t *sire, bool colts);
