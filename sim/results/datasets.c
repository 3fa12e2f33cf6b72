#include "sim/results/datasets.h"

#define LIST(...) __VA_ARGS__
#define LENGTH(...) (sizeof((int[]){ __VA_ARGS__ }) / sizeof(int))

const hs_dataset_info_t hs_datasets[HS_NUM_DATASETS] = {
#define ROW(fill, id, name, item, domain, when, axes, value)                                       \
    [id] = { name,           HS_##item,   HS_DOMAIN_##domain, HS_PRESENT_##when,                   \
             HS_FILL_##fill, LENGTH axes, { LIST axes } },
#include "sim/results/datasets.def"
};

const hs_dataset_t hs_check_datasets[HS_NUM_CHECK_NUMBERS] = {
#define OF_CHECK(id, name, item, number) [number] = (id),
#include "sim/results/datasets.def"
};

const hs_label_datasets_t hs_label_datasets[HS_NUM_LABEL_KINDS] = {
    [HS_ALLELES] = { HS_AXIS_ALLELE, HS_DATA_ALLELE_FREQUENCY, HS_DATA_ALLELE_SPREAD,
                     HS_DATA_ALLELE_LOST, HS_DATA_ALLELE_FIXED, HS_DATA_ALLELE_COUNT },
    [HS_PAIRS] = { HS_AXIS_PAIR, HS_DATA_PAIR_FREQUENCY, HS_DATA_PAIR_SPREAD, HS_DATA_PAIR_LOST,
                   HS_DATA_PAIR_FIXED, HS_DATA_PAIR_COUNT },
    [HS_OUTCOMES] = { HS_AXIS_OUTCOME, HS_DATA_OUTCOME_FREQUENCY, HS_DATA_OUTCOME_SPREAD,
                      HS_DATA_OUTCOME_LOST, HS_DATA_OUTCOME_FIXED, HS_DATA_OUTCOME_COUNT },
};

const char *const hs_verdict_names[] = { "pass", "fail", "inconclusive", NULL };

hs_dataset_t
hs_dataset_named(const char *name)
{
    hs_dataset_t dataset = 0;
    while (dataset < HS_NUM_DATASETS && strcmp(hs_datasets[dataset].name, name) != 0) {
        dataset++;
    }
    return dataset;
}
