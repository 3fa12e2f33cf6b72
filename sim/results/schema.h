/* The datasets of a results file, format 1. docs/results.md says what each holds. */
#pragma once

#include <herdsim/run.h>

#include "sim/breed/batch.h"

enum { HS_FORMAT_VERSION = 1, HS_SAMPLE_SIZE = 24, HS_NUM_TIMELINE_SETS = 7 };

typedef enum {
    /* Each axis is a dataset of its own labels. */
    HS_AXIS_REPLICATE,
    HS_AXIS_HERD,
    HS_AXIS_GENERATION,
    HS_AXIS_ALLELE, /* this and the next two by hs_label_kind_t, as are the later sets of three */
    HS_AXIS_PAIR,
    HS_AXIS_OUTCOME,
    HS_AXIS_CAUSE,
    HS_AXIS_CHECK,
    HS_AXIS_STAGE,
    HS_AXIS_SAMPLE,
    HS_AXIS_NUMBER,
    HS_AXIS_HUE,
    HS_AXIS_RANK,
    HS_AXIS_GOAL_GENERATION,
    HS_AXIS_GOAL_FOALS,
    HS_AXIS_FINAL_PLACE,
    HS_AXIS_FINAL_GENE,
    HS_AXIS_FINAL_VALUE,
    HS_AXIS_FINAL_SLOT,
    HS_AXIS_PEDIGREE_GENERATION,
    HS_AXIS_PEDIGREE_PLACE,
    HS_AXIS_PEDIGREE_ROLE,
    HS_AXIS_TIMELINE,
    HS_NUM_AXES,

    HS_DATA_CAUSE_STAGE = HS_NUM_AXES,

    /* Over all replicates. */
    HS_DATA_FREQUENCY,
    HS_DATA_SPREAD = HS_DATA_FREQUENCY + HS_NUM_LABEL_KINDS,
    HS_DATA_LOST = HS_DATA_SPREAD + HS_NUM_LABEL_KINDS,
    HS_DATA_FIXED = HS_DATA_LOST + HS_NUM_LABEL_KINDS,
    HS_DATA_LIVING =
        HS_DATA_FIXED + HS_NUM_LABEL_KINDS, /* from here, in the order of hs_herd_sum_t */
    HS_DATA_DIED_OUT,
    HS_DATA_GAVE_UP,
    HS_DATA_TOTAL_HORSES,
    HS_DATA_TOTAL_STALLIONS,
    HS_DATA_TOTAL_BORN,
    HS_DATA_TOTAL_SOLD,
    HS_DATA_STUCK_KEPT,
    HS_DATA_STUCK_TRIED,
    HS_DATA_LOST_BY_GENE,
    HS_DATA_NUMBER_MEAN,
    HS_DATA_NUMBER_SPREAD,
    HS_DATA_NUMBER_DEVIATION,
    HS_DATA_NUMBER_IN_BAND,
    HS_DATA_HUE_HORSES,
    HS_DATA_EFFECTIVE_SIZE,
    HS_DATA_TIMELINE, /* by hs_timeline_datasets */
    HS_DATA_FST = HS_DATA_TIMELINE + HS_NUM_TIMELINE_SETS,
    HS_DATA_GOAL_BY_GENERATION,
    HS_DATA_GOAL_BY_FOALS,
    HS_DATA_CHECK_NUMBERS, /* by hs_check_number_t */
    HS_DATA_CHECK_VERDICT = HS_DATA_CHECK_NUMBERS + 10,
    HS_DATA_CHECK_EXPLANATION,
    HS_DATA_SELF_TEST,

    /* By replicate, herd and recorded generation. */
    HS_DATA_COUNT,
    HS_DATA_HORSES = HS_DATA_COUNT + HS_NUM_LABEL_KINDS,
    HS_DATA_STALLIONS,
    HS_DATA_STATUS,
    HS_DATA_LOST_AT_CONCEPTION,
    HS_DATA_LOST_AT_BIRTH,
    HS_DATA_SOLD,
    HS_DATA_NUMBER_VALUE,
    HS_DATA_LINE_HUE,
    HS_DATA_LINE_COPIES,

    /* Of single horses and replicates. */
    HS_DATA_SAMPLE_GENOTYPE,
    HS_DATA_SAMPLE_EPIGENOME,
    HS_DATA_GOAL_REPLICATE_GENERATION,
    HS_DATA_GOAL_REPLICATE_FOALS,
    HS_DATA_FINAL_PAIRS,
    HS_DATA_FINAL_VALUES,
    HS_DATA_PEDIGREE,
    HS_NUM_DATASETS
} hs_dataset_t;

typedef enum {
    HS_CHECK_OBSERVED,
    HS_CHECK_EXPECTED,
    HS_CHECK_LOW,
    HS_CHECK_HIGH,
    HS_CHECK_P_VALUE,
    HS_CHECK_TOLERANCE, /* how far from the expected share still passes */
    HS_CHECK_COUNT,
    HS_CHECK_TOTAL,
    HS_CHECK_REPLICATES,
    HS_CHECK_NEEDED, /* about how many replicates would settle it; NaN if that is not the trouble */
    HS_NUM_CHECK_NUMBERS
} hs_check_number_t;

enum { HS_EXPLANATION_BYTES = 640 };

typedef enum { HS_PASS, HS_FAIL, HS_INCONCLUSIVE } hs_verdict_t;
extern const char *const hs_verdict_names[];

typedef struct {
    hs_verdict_t verdict;
    double numbers[HS_NUM_CHECK_NUMBERS];
    char explanation[HS_EXPLANATION_BYTES];
} hs_check_result_t;

typedef enum { HS_UNSIGNED, HS_REAL, HS_TEXT } hs_item_t;

typedef struct {
    const char *name;
    hs_item_t item;
    int rank;
    hs_dataset_t axes[HS_MAX_RANK];
    bool optional; /* only a scenario that asks for it has it */
} hs_dataset_info_t;

extern const hs_dataset_info_t hs_datasets[HS_NUM_DATASETS];
/* The sets that the timeline repeats for each of its steps. */
extern const hs_dataset_t hs_timeline_datasets[HS_NUM_TIMELINE_SETS];

/* One scenario's datasets. They are all of a fixed size and contiguous, so that threads and ranks
 * can fill them in place, in any order, without going through HDF5. */
typedef struct {
    const hs_model_t *model;
    uint64_t lengths[HS_NUM_AXES];
    GPtrArray *texts[HS_NUM_AXES + 1];  /* labels that are not numbers; the causes' stages too */
    size_t item_bytes[HS_NUM_DATASETS]; /* 0 if the file does not have it; for a text, its most */
    uint64_t offsets[HS_NUM_DATASETS];  /* in the draft, or in its file of texts */
} hs_schema_t;

void hs_schema_init(hs_schema_t *self, const hs_model_t *model);
void hs_schema_clear(hs_schema_t *self);

/* The bytes of one step along axis `level` - 1; level 0 is the whole dataset. */
uint64_t hs_schema_bytes(const hs_schema_t *self, hs_dataset_t set, int level);
double hs_schema_total_bytes(const hs_schema_t *self);
/* Label `index` of an axis of numbers. */
uint64_t hs_axis_number(const hs_schema_t *self, hs_dataset_t axis, uint64_t index);

/* Stores a value as item `index` of a buffer of the set's type. */
static inline void
hs_put_unsigned(void *items, size_t item_bytes, size_t index, uint64_t value)
{
    switch (item_bytes) {
    case 1:
        ((uint8_t *) items)[index] = (uint8_t) value;
        break;
    case 2:
        ((uint16_t *) items)[index] = (uint16_t) value;
        break;
    case 4:
        ((uint32_t *) items)[index] = (uint32_t) value;
        break;
    default:
        ((uint64_t *) items)[index] = value;
    }
}
