/* A batch: a few replicates of a scenario, bred side by side one generation at a time.
 *
 * A herd has a fixed number of places, one for each horse. A try is one foal, or founder, made for
 * one place. For each herd, a generation is bred so:
 *
 *  1. Older horses that stay take their places (generation.c).
 *  2. The breeders are listed: migrants join, selection and the mating system have their say, and
 *     carrots are fed (breeders.c, least_kinship.c). A panmictic herd skips this.
 *  3. Each open place gets a try, which the kernel makes (tries.c).
 *  4. Places whose foal was lost or sold get another, until all are filled or the herd gives up.
 *     That is rejection sampling, and each round of it is an attempt (fill.c).
 *  5. The new herd takes the old one's place, and is counted (census.c).
 *
 * Throughout, `rep` is a replicate's number within its batch. */
#pragma once

#include "core/progress.h"
#include "sim/kernel/kernel.h"

typedef enum { HS_LIVING, HS_DIED_OUT, HS_GAVE_UP, HS_NOT_STARTED } hs_herd_status_t;

/* One herd of one replicate. Its stallions hold its first places. */
typedef struct {
    uint32_t status, size, stallions;
} hs_headcount_t;

/* What became of a herd's tries. */
typedef struct {
    uint64_t kept, sold, wasted;
    uint64_t sample_kept, sample_tried; /* of fresh tries, made only if it gave up */
    uint64_t lost[];                    /* by cause */
} hs_foal_ledger_t;

typedef struct {
    uint64_t foals;     /* born in its herd until then */
    int64_t generation; /* in which it was reached, or -1 */
} hs_goal_state_t;

/* The bloodlines of one herd of one replicate. */
enum { HS_TOP_LINES = 8 };
typedef struct {
    double means[HS_NUM_NUMBERS]; /* NaN where there is none */
    /* The commonest lines of the hue, commonest first. */
    double line_hues[HS_TOP_LINES];
    uint32_t line_copies[HS_TOP_LINES];
} hs_line_count_t;

typedef struct hs_worker hs_worker_t;
typedef struct hs_new_herd hs_new_herd_t;
typedef struct hs_line_census hs_line_census_t;

typedef struct {
    const hs_model_t *model;
    const hs_kernel_t *kernel;

    /* Between generations, these four numbers, `rows` and `state` are all that a batch is. */
    uint64_t index;
    uint64_t first_replicate;
    uint32_t num_reps;
    uint32_t next_generation;
    hs_word_t *rows; /* the latest generation */
    size_t rows_bytes;
    void *state; /* holds the four arrays that follow */
    size_t state_bytes;
    float *kinships;       /* by replicate, as sim/model/kinship_tables.h says; usually none */
    uint64_t *ledgers;     /* since the last recorded generation */
    hs_goal_state_t *goal; /* by herd and replicate */
    hs_headcount_t *heads; /* by herd and replicate */

    /* Of the latest generation, if it is recorded. */
    bool recorded;
    size_t record;
    uint32_t *counts;             /* by herd, row and replicate */
    hs_line_count_t *line_counts; /* by herd and replicate */

    uint32_t *sizes; /* by herd: of every living replicate, in the generation that `rows` holds */

    hs_word_t *foals;
    hs_headcount_t *foal_heads;
    hs_new_herd_t *new_herd;
    hs_line_census_t *line_census; /* NULL without bloodlines */
    uint64_t salts[HS_MAX_BATCH];  /* hs_line_salt, by replicate */
    int num_workers;
    int threads; /* how many of them to use; it may be changed between generations */
    hs_worker_t *workers;
    hs_progress_t *progress; /* of the next generation; usually NULL */
    GPtrArray *blocks;       /* owns all the arrays */
} hs_batch_t;

/* Room for one batch at a time. `num_workers` threads share each herd. */
hs_batch_t *hs_batch_new(const hs_model_t *model, const hs_kernel_t *kernel, int num_workers);
void hs_batch_free(hs_batch_t *self);
/* About how many bytes hs_batch_new takes. */
double hs_batch_bytes(const hs_model_t *model);

void hs_batch_start(hs_batch_t *self, uint64_t index);
void hs_batch_clear_ledgers(hs_batch_t *self);

static inline bool
hs_batch_done(const hs_batch_t *self)
{
    return self->next_generation > self->model->scenario->generations;
}

static inline hs_goal_state_t *
hs_batch_goals(const hs_batch_t *self, size_t herd)
{
    return self->goal + herd * self->model->batch_size;
}

static inline hs_headcount_t *
hs_batch_heads(const hs_batch_t *self, size_t herd)
{
    return self->heads + herd * self->model->batch_size;
}

static inline size_t
hs_ledger_words(const hs_model_t *model)
{
    return sizeof(hs_foal_ledger_t) / sizeof(uint64_t) + model->hazards.causes->len;
}

static inline hs_foal_ledger_t *
hs_batch_ledger(const hs_batch_t *self, size_t herd, size_t rep)
{
    return (hs_foal_ledger_t *) (self->ledgers + (herd * self->model->batch_size + rep) *
                                                     hs_ledger_words(self->model));
}

uint64_t hs_ledger_lost(const hs_foal_ledger_t *self, const hs_hazards_t *hazards, hs_fate_t fate);
uint64_t hs_ledger_born(const hs_foal_ledger_t *self, const hs_hazards_t *hazards);

static inline uint32_t *
hs_batch_counts(const hs_batch_t *self, size_t herd, size_t row)
{
    return self->counts + (herd * self->model->labels.num_rows + row) * self->model->batch_size;
}

static inline uint32_t
hs_batch_row_number(const hs_batch_t *self, size_t herd, uint32_t rep, uint32_t place)
{
    const hs_model_t *model = self->model;
    return hs_row_of(rep, model->herds[herd].first_place + place, model->capacity,
                     model->lane_shift);
}

static inline const hs_word_t *
hs_batch_row(const hs_batch_t *self, size_t herd, uint32_t rep, uint32_t place)
{
    return self->rows + hs_batch_row_number(self, herd, rep, place) * self->model->genome.stride;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_batch_t, hs_batch_free)
