/* A scenario made ready to run. It is never changed, so all threads share it. */
#pragma once

#include "sim/model/founder_sampler.h"
#include "sim/model/hazards.h"
#include "sim/model/labels.h"
#include "sim/model/lines.h"
#include "sim/model/segments.h"
#include "sim/model/timeline.h"
#include "sim/model/totals.h"

enum { HS_MAX_BATCH = 64 };

/* The outputs of a filter. From the last on, it has one for each entry of `survival`. */
enum { HS_FILTER_LETHAL, HS_FILTER_KEEP, HS_FILTER_SURVIVAL };

typedef struct {
    const hs_circuit_t *filter;      /* NULL if every horse stays */
    const hs_circuit_t *preferences; /* an output for each; NULL if there is none */
} hs_regime_circuits_t;

typedef struct {
    uint32_t first_place, capacity;   /* among the places of all herds */
    hs_founder_sampler_t *sampler;    /* NULL if no founder is drawn */
    const hs_listed_horse_t **listed; /* by place; NULL unless its founders are listed */
    hs_regime_circuits_t *regimes;
} hs_herd_model_t;

typedef struct {
    const hs_scenario_t *scenario;
    uint64_t seed;
    hs_possible_pairs_t *conceived, *living;
    hs_genome_t genome;
    hs_hazards_t hazards;
    hs_labels_t labels;
    hs_line_plan_t lines;
    hs_herd_model_t *herds;
    const hs_circuit_t *goal;
    const hs_circuit_t *eye_askers;    /* an output for each; NULL unless eyes are overwritten */
    struct hs_kinship_tables *kinship; /* NULL unless some herd is bred for least kinship */
    GPtrArray *circuits;
    /* For the sizes of scratch space. */
    size_t max_planes, max_group_loci;
    bool has_preferences;
    uint32_t max_parents; /* of one sex in one herd */

    GArray *recorded; /* uint32_t generations */
    hs_timeline_t timeline;
    hs_totals_layout_t totals;

    /* Small herds are bred many replicates at a time. Eight of those interleave their rows, so that
     * each has one lane of a plane; the lane shift is then 3, and otherwise 0. */
    uint32_t capacity;   /* places in a replicate */
    uint32_t batch_size; /* 1, 8 or a multiple of 16 */
    unsigned lane_shift;
} hs_model_t;

/* Borrows the scenario. */
hs_model_t *hs_model_new(const hs_scenario_t *scenario, uint64_t seed, GError **error);
/* The same with no seed yet, for one of a sweep's `num_points`. */
hs_model_t *hs_model_of_point(const hs_scenario_t *scenario, size_t num_points, hs_memo_t *memo,
                              GError **error);
/* The seed is the one thing that may change, before the model is used. */
void hs_model_reseed(hs_model_t *self, uint64_t seed);
void hs_model_free(hs_model_t *self);

/* The first recorded generation that is not before this one, as an index. */
size_t hs_model_record(const hs_model_t *self, uint32_t generation);

static inline uint32_t
hs_recorded_generation(const hs_model_t *self, size_t record)
{
    return g_array_index(self->recorded, uint32_t, record);
}

static inline uint64_t
hs_model_batches(const hs_model_t *self)
{
    return (self->scenario->replicates + self->batch_size - 1) / self->batch_size;
}

/* Where a batch keeps a place of one of its replicates. */
static inline uint32_t
hs_row_of(uint32_t rep, uint32_t place, uint32_t capacity, unsigned lane_shift)
{
    return ((rep >> lane_shift) * capacity + place) << lane_shift |
           (rep & ((1U << lane_shift) - 1));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_model_t, hs_model_free)
