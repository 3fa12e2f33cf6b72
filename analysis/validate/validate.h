/* Everything that can be said of a pool before it is bred: faults of its file, and whether it
 * breeds true. */
#pragma once

#include "analysis/genes/visibility.h"

typedef struct {
    uint64_t founders; /* to draw from each pool and test against its table; 0 for none */
    uint64_t painted;  /* for each gene, to measure whether it can be seen; 0 for none */
    uint64_t seed;
    bool all; /* tell every breed of several in full */
    hs_progress_t *progress;
} hs_validate_request_t;

/* One breed of a file, or a file that could not be read. */
typedef struct {
    char *path;      /* as it was asked for */
    hs_pool_t *pool; /* NULL if it could not be read */
    hs_answer_t *verdict, *findings, *tables;
    GArray *off_types; /* hs_off_type_t; NULL without a pool */
} hs_validated_t;

/* The id of its part of a page. */
static inline hs_phrase_t
hs_validated_id(size_t index)
{
    return hs_phrase("breed%zu", index + 1);
}

typedef struct {
    GArray *pools; /* hs_validated_t */
    /* Of several: what stands out, and the table that ranks them all. */
    hs_answer_t *overview, *ranking;
    uint64_t seed;
    size_t problems;     /* findings that are more than notes */
    bool health_matters; /* the game's health mode changes some verdict */
    size_t failed_checks;
    size_t rejected; /* pools that herdsim reads and the game does not */
} hs_validation_t;

void hs_validation_clear(hs_validation_t *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_validation_t, hs_validation_clear)

/* `names` is NULL-ended: pools, bundles and folders, or none for the whole game. The answer's data
 * has `findings`, `checks` and `pools`. A file that cannot be read does not stop the others from
 * being judged: the answer is then whole, and the error is the first such file's. After any other
 * error the answer is left empty. Clear `validation` either way, before the catalogue is freed. */
bool hs_validate_pools(hs_catalogue_t *catalogue, const char *const *names, hs_sources_t *sources,
                       const hs_validate_request_t *options, hs_answer_t *answer,
                       hs_validation_t *validation, GError **error);
