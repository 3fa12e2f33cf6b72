#include "sim/breed/line_census.h"

#include <omp.h>

#include "sim/breed/scratch.h"
#include "sim/breed/spans.h"

enum { FIRST_HUE = HS_HORSE_NUMBERS * HS_NUM_MOMENTS, NUM_SUMS = FIRST_HUE + HS_NUM_HUES };

typedef struct {
    uint32_t copies;
    float hue; /* of the last copy met; if values mutate, the others' are near it */
} hue_line_t;

/* The replicates that share their spans: one, or one for each lane. */
struct hs_line_census {
    hs_plane_t salts;
    const hs_batch_t *batch;
    size_t herd;
    size_t num_ids, id_words; /* of founder copies, and of a bit for each */
    size_t num_spans, seen_words;
    hs_range_t bands[HS_NUM_STATS];
    int64_t sums[HS_LANES][NUM_SUMS]; /* by replicate */
    hs_word_t *seen;                  /* by thread: `seen_words`, as `mark_founders` has them */
    /* By span and replicate, the words of descent of the copies that hold a hue. */
    hs_word_t *hues;
    uint16_t *num_hues;
    hue_line_t *hue_lines; /* by id */
};

hs_line_census_t *
hs_line_census_new(const hs_batch_t *batch)
{
    const hs_model_t *model = batch->model;
    const GArray *relatives = model->scenario->pedigree->horses;
    const size_t lanes = (size_t) 1 << model->lane_shift;
    const size_t hue_spans = model->lines.hue != NULL ? model->capacity * lanes / HS_TILE + 1 : 0;
    hs_line_census_t *self = hs_batch_allocate(batch, sizeof *self);
    self->batch = batch;
    self->num_ids = 2 * ((size_t) model->capacity + (relatives != NULL ? relatives->len : 0));
    self->id_words = (self->num_ids + 63) / 64;
    self->seen_words = lanes * HS_NUM_MARKERS * (self->id_words + 1);
    self->seen = HS_ALLOCATE(batch, hs_word_t, batch->num_workers * self->seen_words);
    self->hues = HS_ALLOCATE(batch, hs_word_t, hue_spans * 2 * HS_TILE);
    self->num_hues = HS_ALLOCATE(batch, uint16_t, hue_spans * lanes);
    self->hue_lines = HS_ALLOCATE(batch, hue_line_t, hue_spans > 0 ? self->num_ids : 0);
    return self;
}

static double
wrapped_hue(double hue)
{
    return hue - 360 * floor(hue / 360);
}

/* Where the list of one replicate's hues in one span is. */
static hs_word_t *
hue_list(const hs_line_census_t *self, size_t list)
{
    return self->hues + list * (2 * HS_TILE >> self->batch->model->lane_shift);
}

static void
list_hues(const hs_line_census_t *self, const hs_tile_t *tile, const hs_span_t *span, size_t index)
{
    const hs_model_t *model = self->batch->model;
    const hs_locus_t *locus = model->lines.hue;
    const hs_word_t mask = hs_locus_mask(locus), none = hs_field_without_value(locus);
    const hs_word_t *ids = tile->words[model->genome.lines[locus->line].id_word];
    const hs_word_t *values = tile->words[model->genome.lines[locus->line].value_word];
    const hs_word_t *alleles = tile->words[2 * locus->word];
    const size_t lanes = (size_t) 1 << model->lane_shift;
    for (size_t lane = 0; lane < lanes; lane++) {
        hs_word_t *list = hue_list(self, index * lanes + lane);
        size_t count = 0;
        size_t end = lanes > 1 ? (size_t) __builtin_popcountll(span->horses.lanes[lane]) * lanes
                               : span->count;
        for (size_t i = lane; i < end; i += lanes) {
            for (int side = 0; side < 2; side++) {
                list[count] = hs_line_descent(ids[i], values[i], side);
                count += (alleles[side * HS_TILE + i] & mask) != none;
            }
        }
        self->num_hues[index * lanes + lane] = (uint16_t) count;
    }
}

/* `index` is among the group's spans. */
static void
add_span(hs_line_census_t *self, size_t first_span, size_t index, int64_t *all_sums)
{
    const hs_batch_t *batch = self->batch;
    const size_t thread = (size_t) omp_get_thread_num();
    hs_tile_t *tile = &batch->workers[thread].tile;
    uint32_t first_rep = 0;
    hs_span_t span = hs_span_at(batch, self->herd, first_span + index, &first_rep);
    hs_measures_t measures;
    batch->kernel->measure(tile, &span, &self->salts, self->bands, &measures);
    batch->kernel->mark_founders(tile, &span, self->id_words,
                                 self->seen + thread * self->seen_words);
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        int64_t *sums = all_sums + (batch->model->lane_shift > 0 ? lane : 0) * NUM_SUMS;
        for (size_t k = 0; k < FIRST_HUE; k++) {
            sums[k] += (int64_t) measures.moments[k / HS_NUM_MOMENTS][k % HS_NUM_MOMENTS][lane];
        }
        for (size_t hue = 0; batch->model->lines.hue != NULL && hue < HS_NUM_HUES; hue++) {
            sums[FIRST_HUE + hue] += (int64_t) measures.hues[hue].lanes[lane];
        }
    }
    if (batch->model->lines.hue != NULL) {
        list_hues(self, tile, &span, index);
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
count_hue_lines(const hs_line_census_t *self, size_t lane, hs_line_count_t *count)
{
    const size_t lanes = (size_t) 1 << self->batch->model->lane_shift;
    hue_line_t *lines = memset(self->hue_lines, 0, self->num_ids * sizeof *lines);
    g_autoptr(GHashTable) places = NULL;
    g_autoptr(GArray) later = NULL;
    for (size_t list = lane; list < self->num_spans * lanes; list += lanes) {
        HS_FOR_EACH_OF (const hs_word_t, descent, hue_list(self, list), self->num_hues[list]) {
            uint32_t id = (uint32_t) *descent;
            if (G_UNLIKELY(id & HS_LATER_LINE) && later == NULL) {
                places = g_hash_table_new(NULL, NULL);
                later = g_array_new(false, true, sizeof(hue_line_t));
            }
            hue_line_t *entry = id & HS_LATER_LINE ? later_line(places, later, id) : &lines[id];
            *entry = (hue_line_t){ entry->copies + 1, hs_descent_value(*descent) };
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
finish_rep(const hs_line_census_t *self, size_t lane, hs_line_count_t *count, hs_line_sum_t *sum)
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
    const unsigned shift = self->batch->model->lane_shift;
    uint32_t survivors = 0;
    for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++) {
        const hs_word_t *seen = self->seen + (marker * (self->id_words + 1) << shift) + lane;
        for (size_t word = 0; word < self->id_words; word++) {
            survivors += (uint32_t) __builtin_popcountll(seen[word << shift]);
        }
    }
    if (self->batch->model->lines.hue != NULL) {
        count_hue_lines(self, lane, count);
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

static void
count_group(hs_line_census_t *self, uint32_t first_rep, size_t first_span)
{
    const hs_batch_t *batch = self->batch;
    uint32_t lanes = 1U << batch->model->lane_shift;
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        self->salts.lanes[lane] = batch->salts[first_rep + lane % lanes];
    }
    int64_t *sums = memset(self->sums, 0, sizeof self->sums);
    memset(self->seen, 0, batch->threads * self->seen_words * sizeof *self->seen);
#pragma omp parallel for num_threads(batch->threads) reduction(+ : sums[:HS_LANES * NUM_SUMS]) schedule(static)
    for (size_t index = 0; index < self->num_spans; index++) {
        add_span(self, first_span, index, sums);
    }
    for (size_t thread = 1; thread < (size_t) batch->threads; thread++) {
        for (size_t word = 0; word < self->seen_words; word++) {
            self->seen[word] |= self->seen[thread * self->seen_words + word];
        }
    }
}

void
hs_count_lines(hs_batch_t *batch, size_t herd, hs_line_sum_t *sum)
{
    const hs_model_t *model = batch->model;
    uint32_t lanes = 1U << model->lane_shift;
    size_t num_groups = (batch->num_reps + lanes - 1) / lanes;
    hs_line_census_t *self = batch->line_census;
    self->herd = herd;
    self->num_spans = hs_count_spans(batch, herd) / num_groups;
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        self->bands[stat] = hs_pool_stat_band(hs_scenario_herd(model->scenario, herd)->pool, stat);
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
    for (uint32_t group = 0; group < num_groups; group++) {
        count_group(self, group * lanes, group * self->num_spans);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            if (hs_batch_heads(batch, herd)[group * lanes + lane].size > 0) {
                finish_rep(self, lane, &counts[group * lanes + lane], sum);
            }
        }
    }
}
