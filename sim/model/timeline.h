/* What a run notes between its recorded generations, so that the time of an allele's loss or
 * fixation, or of a herd's end, does not depend on how often it records. */
#pragma once

#include "sim/model/labels.h"

/* One code for each field of a word, which a herd is searched for at once. */
typedef struct {
    size_t word;
    hs_word_t codes;
    hs_word_t sought;    /* the highest bits of the fields where that is an allele of its own */
    uint32_t labels[64]; /* of those alleles, by that bit */
} hs_allele_scan_t;

typedef struct {
    size_t num_steps;  /* 0 if every generation is recorded, or nobody asks */
    GArray *scans;     /* hs_allele_scan_t, by word; none seeks an allele that all horses share */
    size_t num_labels; /* of alleles */
} hs_timeline_t;

void hs_timeline_init(hs_timeline_t *self, const hs_scenario_t *scenario, size_t num_recorded,
                      const hs_genome_t *genome, const hs_labels_t *labels);
void hs_timeline_clear(hs_timeline_t *self);

/* The steps are the generations that have three significant digits, and the last: all up to 1,000,
 * and under 4,000 in the longest run. This is the first step that is not before the generation. */
size_t hs_timeline_step(uint32_t generation);
uint32_t hs_timeline_generation(const hs_scenario_t *scenario, size_t step);
