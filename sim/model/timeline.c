#include "sim/model/timeline.h"

enum { STEPS_IN_DECADE = 900, EXACT = 1000 };

size_t
hs_timeline_step(uint32_t generation)
{
    size_t decades = 0;
    for (; generation > EXACT; decades++) {
        generation = (generation + 9) / 10;
    }
    return decades * STEPS_IN_DECADE + generation;
}

uint32_t
hs_timeline_generation(const hs_scenario_t *scenario, size_t step)
{
    size_t unit = 1;
    for (; step > EXACT; step -= STEPS_IN_DECADE) {
        unit *= 10;
    }
    return (uint32_t) MIN(step * unit, scenario->generations);
}

/* The word's first search is for every field's code 0, its second for code 1, and so on. */
static void
plan_word(hs_timeline_t *self, const hs_genome_t *genome, const hs_labels_t *labels, size_t word)
{
    uint32_t first = self->scans->len;
    for (uint32_t k = 0; k < labels->first[HS_PAIRS]; k++) {
        const hs_label_t *allele = hs_label_at(labels, k);
        const hs_locus_t *locus = &genome->loci[allele->gene->index];
        if (locus->width == 0 || locus->word != word) {
            continue;
        }
        uint32_t number = first + locus->codes[allele->item];
        while (self->scans->len <= number) {
            g_array_append_vals(self->scans, &(hs_allele_scan_t){ .word = word }, 1);
        }
        hs_allele_scan_t *scan = &g_array_index(self->scans, hs_allele_scan_t, number);
        unsigned bit = locus->shift + locus->width - 1;
        scan->codes = hs_locus_with(locus, scan->codes, (hs_allele_t) allele->item);
        scan->sought |= (hs_word_t) 1 << bit;
        scan->labels[bit] = k;
    }
}

void
hs_timeline_init(hs_timeline_t *self, const hs_scenario_t *scenario, size_t num_recorded,
                 const hs_genome_t *genome, const hs_labels_t *labels)
{
    bool needed = scenario->is_reported && num_recorded <= scenario->generations;
    *self = (hs_timeline_t){
        .num_steps = needed ? hs_timeline_step(scenario->generations) + 1 : 0,
        .scans = g_array_new(false, false, sizeof(hs_allele_scan_t)),
        .num_labels = labels->first[HS_PAIRS],
    };
    for (size_t word = 0; needed && word < genome->num_words; word++) {
        plan_word(self, genome, labels, word);
    }
}

void
hs_timeline_clear(hs_timeline_t *self)
{
    g_clear_pointer(&self->scans, g_array_unref);
}
