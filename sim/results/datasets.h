/* What is true of each dataset in every results file. Their rows are in datasets.def. */
#pragma once

#include <herdsim/run.h>

#include "sim/model/labels.h"

enum { HS_FORMAT_VERSION = 1, HS_SAMPLE_SIZE = 24, HS_EXPLANATION_BYTES = 640 };

/* Each axis is a dataset of its own labels. */
typedef enum {
#define ROW(fill, id, ...) id,
#include "sim/results/datasets.def"
    HS_NUM_DATASETS
} hs_dataset_t;

typedef enum { HS_UNSIGNED, HS_REAL, HS_TEXT } hs_item_t;

/* What the items can be, which sets how wide they are and what a reader will believe. */
typedef enum {
    HS_DOMAIN_ANY,
    HS_DOMAIN_FLOAT,
    HS_DOMAIN_SHARE,
    HS_DOMAIN_GENERATIONS,
    HS_DOMAIN_REPLICATES,
    HS_DOMAIN_ALL_HORSES, /* of a herd in all replicates */
    /* Of a herd in one replicate. */
    HS_DOMAIN_HORSES,
    HS_DOMAIN_COPIES,
    HS_DOMAIN_STATUS,
    HS_DOMAIN_LOST,
    HS_DOMAIN_SOLD,
    /* Of a horse. */
    HS_DOMAIN_PAIR,
    HS_DOMAIN_ID,
    HS_DOMAIN_GENOTYPE,
    HS_DOMAIN_EPIGENOME,
    /* Of a check. */
    HS_DOMAIN_VERDICT,
    HS_DOMAIN_EXPLANATION,
} hs_domain_t;

typedef enum {
    HS_PRESENT_ALWAYS,       /* a file without it is damaged */
    HS_PRESENT_IN_NEW_FILES, /* always written, but not by 0.1.0 */
    HS_PRESENT_WITH_HERDS,   /* more than one */
    HS_PRESENT_WITH_BLOODLINES,
    HS_PRESENT_WITH_HUES,
    HS_PRESENT_WITH_TIMELINE,
    HS_PRESENT_WITH_GOAL,
    HS_PRESENT_WITH_HORSES,
    HS_PRESENT_WITH_VALUES, /* the horses, and bloodlines */
    HS_PRESENT_WITH_PEDIGREE,
    HS_PRESENT_WITH_PACKS,
} hs_presence_t;

typedef enum { HS_FILL_LABELS, HS_FILL_SUMMED, HS_FILL_KEPT, HS_FILL_OTHER } hs_fill_t;

typedef struct {
    const char *name;
    hs_item_t item;
    hs_domain_t domain;
    hs_presence_t presence;
    hs_fill_t fill;
    int rank;
    hs_dataset_t axes[HS_MAX_RANK];
} hs_dataset_info_t;

extern const hs_dataset_info_t hs_datasets[HS_NUM_DATASETS];

/* By its name in the file, such as "checks/verdict". HS_NUM_DATASETS if there is none. */
hs_dataset_t hs_dataset_named(const char *name);

static inline bool
hs_is_axis(hs_dataset_t dataset)
{
    return hs_datasets[dataset].axes[0] == dataset;
}

typedef struct {
    hs_dataset_t axis, frequency, spread, lost, fixed, count;
} hs_label_datasets_t;

extern const hs_label_datasets_t hs_label_datasets[HS_NUM_LABEL_KINDS];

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
    HS_CHECK_NEEDED, /* about how many replicates would decide it; NaN if more would not help */
    HS_NUM_CHECK_NUMBERS
} hs_check_number_t;

extern const hs_dataset_t hs_check_datasets[HS_NUM_CHECK_NUMBERS];

typedef enum { HS_PASS, HS_FAIL, HS_INCONCLUSIVE } hs_verdict_t;
extern const char *const hs_verdict_names[];

typedef struct {
    hs_verdict_t verdict;
    double numbers[HS_NUM_CHECK_NUMBERS];
    double error; /* the standard error of the share seen */
    char explanation[HS_EXPLANATION_BYTES];
} hs_check_result_t;
