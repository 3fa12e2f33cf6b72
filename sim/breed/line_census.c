#include "sim/breed/line_census.h"

#include <omp.h>

#include "sim/breed/spans.h"

enum { FIRST_HUE = HS_HORSE_NUMBERS * HS_NUM_MOMENTS, NO_HUE = FIRST_HUE + HS_NUM_HUES, NUM_SUMS };

typedef struct {
    uint32_t copies;
    float hue; /* of the last copy met; if values mutate, the others' are near it */
} hue_line_t;

/* The replicates that share their spans: one, or one for each lane. */
typedef struct {
    hs_plane_t salts;
    const hs_batch_t *batch;
    size_t herd;
    size_t num_ids; /* of founder copies; the entry after them takes all that is not counted */
    hs_range_t bands[HS_NUM_STATS];
    /* By lane. */
    int64_t sums[HS_LANES][NUM_SUMS];
    uint8_t *seen;         /* and id and marker */
    hue_line_t *hue_lines; /* and id */
} census_t;

static double
wrapped_hue(double hue)
{
    return hue - 360 * floor(hue / 360);
}

static void
add_span(census_t *self, hs_worker_t *worker, size_t index, int64_t *all_sums)
{
    const hs_batch_t *batch = self->batch;
    const hs_genome_t *genome = &batch->model->genome;
    uint32_t first_rep = 0;
    hs_span_t span = hs_span_at(batch, self->herd, index, &first_rep);
    hs_moments_t moments;
    batch->kernel->measure(&worker->tile, &span, &self->salts, worker->measures);
    batch->kernel->take_moments(worker->measures, &span, self->bands, moments);
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        size_t rep = batch->model->lane_shift > 0 ? lane : 0;
        int64_t *sums = all_sums + rep * NUM_SUMS;
        size_t end = (size_t) __builtin_popcountll(span.horses.lanes[lane]) * HS_LANES;
        for (size_t k = 0; k < FIRST_HUE; k++) {
            sums[k] += (int64_t) moments[k / HS_NUM_MOMENTS][k % HS_NUM_MOMENTS][lane];
        }
        for (size_t i = lane; batch->model->lines.hue != NULL && i < end; i += HS_LANES) {
            /* Mutation may take a hue round the wheel, but not this many times. */
            double wrapped = worker->measures->hues[i] * (HS_NUM_HUES / 360.0) + 16 * HS_NUM_HUES;
            size_t shows = -(size_t) (wrapped >= 0);
            size_t bin = FIRST_HUE + (uint32_t) (wrapped > 0 ? wrapped : 0) % HS_NUM_HUES;
            sums[(bin & shows) | (NO_HUE & ~shows)]++;
        }
        for (size_t copy = 0; copy < 2 * HS_NUM_MARKERS; copy++) {
            const hs_word_t *ids =
                worker->tile.words[hs_line_word(genome, genome->num_lines) - 1 - copy];
            uint8_t *seen = self->seen + (rep * HS_NUM_MARKERS + copy / 2) * (self->num_ids + 1);
            for (size_t i = lane; i < end; i += HS_LANES) {
                __atomic_store_n(&seen[MIN(ids[i], self->num_ids)], 1, __ATOMIC_RELAXED);
            }
        }
    }
}

static void
rank_line(hs_line_count_t *count, hue_line_t line)
{
    for (size_t rank = HS_TOP_LINES; rank-- > 0 && line.copies > count->line_copies[rank];) {
        if (rank + 1 < HS_TOP_LINES) {
            count->line_copies[rank + 1] = count->line_copies[rank];
            count->line_hues[rank + 1] = count->line_hues[rank];
        }
        count->line_copies[rank] = line.copies;
        count->line_hues[rank] = wrapped_hue(line.hue);
    }
}

/* A line that started after the founders gets the next free entry of `later`. */
static hue_line_t *
later_line(GHashTable *places, GArray *later, uint32_t id)
{
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(places, GUINT_TO_POINTER(id)));
    if (place == 0) {
        place = g_array_set_size(later, later->len + 1)->len;
        g_hash_table_insert(places, GUINT_TO_POINTER(id), GSIZE_TO_POINTER(place));
    }
    return &g_array_index(later, hue_line_t, place - 1);
}

static double
rank_lines(hs_line_count_t *count, const hue_line_t *lines, size_t num_entries)
{
    size_t num_lines = 0;
    for (size_t i = 0; i < num_entries; i++) {
        num_lines += lines[i].copies > 0;
        if (lines[i].copies > count->line_copies[HS_TOP_LINES - 1]) {
            rank_line(count, lines[i]);
        }
    }
    return (double) num_lines;
}

static void
count_hue_lines(const census_t *self, uint32_t rep, hs_line_count_t *count)
{
    const hs_model_t *model = self->batch->model;
    const hs_locus_t locus = *model->lines.hue;
    const size_t line = hs_line_word(&model->genome, locus.line);
    const size_t step = model->genome.stride << model->lane_shift;
    const unsigned none = locus.alleles[locus.num_codes - 1] == locus.gene->default_allele
                              ? locus.num_codes - 1
                              : UINT_MAX;
    hue_line_t *lines = memset(self->hue_lines, 0, (self->num_ids + 1) * sizeof *lines);
    g_autoptr(GHashTable) places = NULL;
    g_autoptr(GArray) later = NULL;
    const hs_word_t *row = hs_batch_row(self->batch, self->herd, rep, 0);
    for (uint32_t left = hs_batch_heads(self->batch, self->herd)[rep].size; left > 0;
         left--, row += step) {
        for (size_t side = 0; side < 2; side++) {
            uint32_t holds = hs_locus_code(&locus, row[2 * locus.word + side]) != none;
            uint32_t id = (uint32_t) row[line + side];
            hue_line_t *entry = &lines[MIN(id, self->num_ids)];
            if (G_UNLIKELY(id & -holds & HS_LATER_LINE)) {
                places = places != NULL ? places : g_hash_table_new(NULL, NULL);
                later = later != NULL ? later : g_array_new(false, true, sizeof(hue_line_t));
                entry = later_line(places, later, id);
            }
            *entry = (hue_line_t){ entry->copies + holds, hs_descent_value(row[line + side]) };
        }
    }
    count->means[HS_NUMBER_HUE_LINES] = rank_lines(count, lines, self->num_ids);
    if (later != NULL) {
        count->means[HS_NUMBER_HUE_LINES] +=
            rank_lines(count, (hue_line_t *) later->data, later->len);
    }
}

static void
add_herd(hs_number_sum_t *sum, double mean, double mean_square, double in_band)
{
    sum->herds++;
    hs_real_add(&sum->means, mean);
    hs_real_add(&sum->squared_means, mean * mean);
    hs_real_add(&sum->mean_squares, mean_square);
    hs_real_add(&sum->in_band, in_band);
}

static void
finish_rep(const census_t *self, size_t lane, hs_line_count_t *count, hs_line_sum_t *sum)
{
    for (size_t number = 0; number < HS_HORSE_NUMBERS; number++) {
        const int64_t *moments = self->sums[lane] + number * HS_NUM_MOMENTS;
        double horses = (double) moments[HS_OF_HORSES];
        if (horses > 0) {
            count->means[number] = (double) moments[HS_OF_VALUES] / HS_MILLIONTHS / horses;
            add_herd(&sum->numbers[number], count->means[number],
                     (double) moments[HS_OF_SQUARES] / HS_MILLIONTHS / horses,
                     (double) moments[HS_OF_IN_BAND] / horses);
        }
    }
    uint32_t survivors = 0;
    for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++) {
        const uint8_t *seen = self->seen + (lane * HS_NUM_MARKERS + marker) * (self->num_ids + 1);
        for (size_t id = 0; id < self->num_ids; id++) {
            survivors += seen[id];
        }
    }
    count->means[HS_NUMBER_FOUNDER_COPIES] = (double) survivors / HS_NUM_MARKERS;
    for (size_t number = HS_HORSE_NUMBERS; number < HS_NUM_NUMBERS; number++) {
        double value = count->means[number];
        if (!isnan(value)) {
            add_herd(&sum->numbers[number], value, value * value, 0);
        }
    }
    for (size_t hue = 0; hue < HS_NUM_HUES; hue++) {
        sum->hues[hue] += (uint64_t) self->sums[lane][FIRST_HUE + hue];
    }
}

/* In a herd that threads share, one counts the hue lines while the others start on the spans. */
static void
count_group(census_t *self, uint32_t first_rep, size_t first_span, size_t num_spans,
            hs_line_count_t *counts)
{
    const hs_batch_t *batch = self->batch;
    uint32_t lanes = 1U << batch->model->lane_shift;
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        self->salts.lanes[lane] =
            hs_line_salt(batch->model->seed, batch->first_replicate + first_rep + lane % lanes);
    }
    int64_t *sums = memset(self->sums, 0, sizeof self->sums);
    memset(self->seen, 0, lanes * HS_NUM_MARKERS * (self->num_ids + 1));
#pragma omp parallel num_threads(batch->threads) reduction(+ : sums[:HS_LANES * NUM_SUMS])
    {
#pragma omp single nowait
        for (uint32_t lane = 0; batch->model->lines.hue != NULL && lane < lanes; lane++) {
            if (hs_batch_heads(batch, self->herd)[first_rep + lane].size > 0) {
                count_hue_lines(self, first_rep + lane, &counts[lane]);
            }
        }
#pragma omp for schedule(dynamic, 4) nowait
        for (size_t index = first_span; index < first_span + num_spans; index++) {
            add_span(self, &batch->workers[omp_get_thread_num()], index, sums);
        }
    }
}

void
hs_count_lines(hs_batch_t *batch, size_t herd, hs_line_sum_t *sum)
{
    const hs_model_t *model = batch->model;
    uint32_t lanes = 1U << model->lane_shift;
    const GArray *relatives = model->scenario->pedigree->horses;
    size_t num_ids = 2 * ((size_t) model->capacity + (relatives != NULL ? relatives->len : 0));
    g_autofree uint8_t *seen = g_malloc(lanes * HS_NUM_MARKERS * (num_ids + 1));
    g_autofree hue_line_t *hue_lines =
        g_new(hue_line_t, model->lines.hue != NULL ? num_ids + 1 : 0);
    census_t self = {
        .batch = batch, .herd = herd, .num_ids = num_ids, .seen = seen, .hue_lines = hue_lines
    };
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        self.bands[stat] = hs_pool_stat_band(hs_scenario_herd(model->scenario, herd)->pool, stat);
    }
    hs_line_count_t *counts = &batch->line_counts[herd * model->batch_size];
    for (size_t rep = 0; rep < model->batch_size; rep++) {
        for (size_t number = 0; number < HS_NUM_NUMBERS; number++) {
            counts[rep].means[number] = NAN;
        }
        for (size_t rank = 0; rank < HS_TOP_LINES; rank++) {
            counts[rep].line_hues[rank] = NAN;
            counts[rep].line_copies[rank] = 0;
        }
    }
    size_t num_groups = (batch->num_reps + lanes - 1) / lanes;
    size_t spans_each = hs_count_spans(batch, herd) / num_groups;
    for (uint32_t group = 0; group < num_groups; group++) {
        count_group(&self, group * lanes, group * spans_each, spans_each, counts + group * lanes);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            if (hs_batch_heads(batch, herd)[group * lanes + lane].size > 0) {
                finish_rep(&self, lane, &counts[group * lanes + lane], sum);
            }
        }
    }
}
