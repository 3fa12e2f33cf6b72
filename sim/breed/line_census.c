#include "sim/breed/line_census.h"

#include "sim/model/line_widths.h"

typedef struct {
    uint32_t copies;
    uint32_t held; /* by the last copy met; if values drift, the others' are near it */
} hue_line_t;

/* The regime for which a census has scored a herd, and when. */
typedef struct {
    const hs_regime_t *regime; /* NULL if none */
    uint64_t batch;
    uint32_t next_generation;
} scored_t;

/* A part is a thread's share of a lone replicate, or else a group of replicates, one in each lane.
 */
struct hs_line_census {
    size_t num_ids, id_words; /* of founder copies, and of a bit for each */
    size_t seen_words;
    hs_range_t bands[HS_NUM_STATS];
    hs_measures_t *measures; /* by part */
    hs_word_t *seen;         /* by part: `seen_words`, as `mark_founders` has them */
    /* By span, as `list_hues` has them. */
    hs_word_t *hues;
    uint16_t *num_hues;
    hue_line_t *hue_lines; /* by id */
    scored_t *scored;      /* by herd */
};

static size_t
count_groups(const hs_batch_t *batch, size_t num_reps)
{
    return ((num_reps - 1) >> batch->model->lane_shift) + 1;
}

hs_line_census_t *
hs_line_census_new(const hs_batch_t *batch)
{
    const hs_model_t *model = batch->model;
    const size_t lanes = (size_t) 1 << model->lane_shift;
    const size_t groups = count_groups(batch, model->batch_size);
    const size_t parts = lanes > 1 ? groups : (size_t) batch->num_workers;
    const size_t hue_spans =
        model->lines.hue != NULL ? groups * (model->capacity * lanes / HS_TILE + 1) : 0;
    hs_line_census_t *self = hs_batch_allocate(batch, sizeof *self);
    self->num_ids = hs_count_founder_ids(model->scenario);
    self->id_words = (self->num_ids + 63) / 64;
    self->seen_words = lanes * HS_NUM_MARKERS * (self->id_words + 1);
    self->measures = HS_ALLOCATE(batch, hs_measures_t, parts);
    self->seen = HS_ALLOCATE(batch, hs_word_t, parts * self->seen_words);
    self->hues = HS_ALLOCATE(batch, hs_word_t, hue_spans * 2 * HS_TILE);
    self->num_hues = HS_ALLOCATE(batch, uint16_t, hue_spans * lanes);
    self->hue_lines = HS_ALLOCATE(batch, hue_line_t, hue_spans > 0 ? self->num_ids : 0);
    self->scored = HS_ALLOCATE(batch, scored_t, model->scenario->herds->len);
    return self;
}

void
hs_start_line_census(const hs_batch_t *batch, size_t herd)
{
    hs_line_census_t *self = batch->line_census;
    const hs_herd_t *spec = hs_scenario_herd(batch->model->scenario, herd);
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        self->bands[stat] = hs_pool_stat_band(spec->pool, stat);
    }
    const hs_regime_t *next = hs_herd_regime(spec, batch->next_generation);
    self->scored[herd] =
        (scored_t){ next->best_share > 0 ? next : NULL, batch->index, batch->next_generation };
    const size_t parts = batch->model->lane_shift > 0 ? count_groups(batch, batch->num_reps)
                                                      : (size_t) batch->threads;
    memset(self->measures, 0, parts * sizeof *self->measures);
    memset(self->seen, 0, parts * self->seen_words * sizeof *self->seen);
}

bool
hs_census_has_scores(const hs_batch_t *batch, size_t herd, const hs_regime_t *regime)
{
    scored_t *scored = &batch->line_census->scored[herd];
    if (scored->regime != regime || scored->batch != batch->index ||
        scored->next_generation != batch->next_generation) {
        scored->regime = NULL;
    }
    return scored->regime != NULL;
}

static double
wrapped_hue(double hue)
{
    return hue - 360 * floor(hue / 360);
}

/* Where the list of one replicate's hues in one span is. */
static hs_word_t *
hue_list(const hs_batch_t *batch, size_t list)
{
    return batch->line_census->hues + list * (2 * HS_TILE >> batch->model->lane_shift);
}

void
hs_measure_lines(const hs_batch_t *batch, size_t herd, size_t index, size_t thread)
{
    const hs_line_census_t *self = batch->line_census;
    const unsigned shift = batch->model->lane_shift;
    hs_tile_t *tile = &batch->workers[thread].tile;
    uint32_t first_rep = 0;
    const hs_span_t span = hs_span_at(batch, herd, index, &first_rep);
    const size_t part = shift > 0 ? first_rep >> shift : thread;
    hs_plane_t salts;
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        salts.lanes[lane] = batch->salts[first_rep + (shift > 0 ? lane : 0)];
    }
    batch->kernel->measure(tile, &span, &salts, self->bands, &self->measures[part],
                           self->scored[herd].regime,
                           batch->new_herd->scores + hs_span_first_row(batch, &span));
    batch->kernel->mark_founders(tile, &span, self->id_words, self->seen + part * self->seen_words,
                                 shift == 0 && index > 0);
    if (batch->model->lines.hue != NULL) {
        batch->kernel->list_hues(tile, &span, hue_list(batch, index << shift),
                                 self->num_hues + (index << shift));
    }
}

static void
rank_line(hue_line_t top[HS_TOP_LINES], hue_line_t line)
{
    for (size_t rank = HS_TOP_LINES; rank-- > 0 && line.copies > top[rank].copies;) {
        if (rank + 1 < HS_TOP_LINES) {
            top[rank + 1] = top[rank];
        }
        top[rank] = line;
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
rank_lines(hue_line_t top[HS_TOP_LINES], const hue_line_t *lines, size_t num_entries)
{
    size_t num_lines = 0;
    for (size_t i = 0; i < num_entries; i++) {
        num_lines += lines[i].copies > 0;
        if (lines[i].copies > top[HS_TOP_LINES - 1].copies) {
            rank_line(top, lines[i]);
        }
    }
    return (double) num_lines;
}

static void
count_hue_lines(const hs_batch_t *batch, size_t herd, size_t rep, hs_line_count_t *count)
{
    const hs_line_census_t *self = batch->line_census;
    const size_t lanes = (size_t) 1 << batch->model->lane_shift;
    const size_t lists = hs_count_spans(batch, herd) / count_groups(batch, batch->num_reps) * lanes;
    const size_t first = rep / lanes * lists;
    hue_line_t *lines = memset(self->hue_lines, 0, self->num_ids * sizeof *lines);
    g_autoptr(GHashTable) places = NULL;
    g_autoptr(GArray) later = NULL;
    for (size_t list = first + rep % lanes; list < first + lists; list += lanes) {
        HS_FOR_EACH_OF (const hs_word_t, descent, hue_list(batch, list), self->num_hues[list]) {
            uint32_t id = (uint32_t) *descent;
            if (G_UNLIKELY(id & HS_LATER_LINE) && later == NULL) {
                places = g_hash_table_new(NULL, NULL);
                later = g_array_new(false, true, sizeof(hue_line_t));
            }
            hue_line_t *entry = id & HS_LATER_LINE ? later_line(places, later, id) : &lines[id];
            *entry = (hue_line_t){ entry->copies + 1, (uint32_t) (*descent >> 32) };
        }
    }
    hue_line_t top[HS_TOP_LINES] = { { 0 } };
    count->means[HS_NUMBER_HUE_LINES] = rank_lines(top, lines, self->num_ids);
    if (later != NULL) {
        count->means[HS_NUMBER_HUE_LINES] +=
            rank_lines(top, (hue_line_t *) later->data, later->len);
    }
    const hs_model_t *model = batch->model;
    for (size_t rank = 0; rank < HS_TOP_LINES && top[rank].copies > 0; rank++) {
        count->line_copies[rank] = top[rank].copies;
        count->line_hues[rank] = wrapped_hue(
            hs_line_value(&model->genome.lines[model->lines.hue->line], top[rank].held));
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
finish_rep(const hs_batch_t *batch, size_t herd, size_t rep, hs_line_count_t *count,
           hs_line_sum_t *sum)
{
    const hs_line_census_t *self = batch->line_census;
    const unsigned shift = batch->model->lane_shift;
    const size_t part = rep >> shift, lane = rep - (part << shift);
    for (size_t number = 0; number < HS_HORSE_NUMBERS; number++) {
        const hs_plane_t *moments = self->measures[part].moments[number];
#define MOMENT(of) ((double) (int64_t) moments[HS_OF_##of].lanes[lane])
        const double horses = MOMENT(HORSES), millionths = horses * HS_MILLIONTHS;
        if (horses > 0) {
            count->means[number] = MOMENT(VALUES) / millionths;
            add_herd(&sum->numbers[number], count->means[number],
                     (MOMENT(HIGH_SQUARES) * 0x1p32 + MOMENT(SQUARES)) /
                         (millionths * HS_MILLIONTHS),
                     MOMENT(IN_BAND) / horses);
        }
    }
    uint32_t survivors = 0;
    for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++) {
        const hs_word_t *seen =
            self->seen + part * self->seen_words + (marker * (self->id_words + 1) << shift) + lane;
        for (size_t word = 0; word < self->id_words; word++) {
            survivors += (uint32_t) __builtin_popcountll(seen[word << shift]);
        }
    }
    if (batch->model->lines.hue != NULL) {
        count_hue_lines(batch, herd, rep, count);
    }
    count->means[HS_NUMBER_FOUNDER_COPIES] = (double) survivors / HS_NUM_MARKERS;
    for (size_t number = HS_HORSE_NUMBERS; number < HS_NUM_NUMBERS; number++) {
        double value = count->means[number];
        if (!isnan(value)) {
            add_herd(&sum->numbers[number], value, value * value, 0);
        }
    }
    for (size_t hue = 0; hue < HS_NUM_HUES; hue++) {
        sum->hues[hue] += self->measures[part].hues[hue].lanes[lane];
    }
}

/* Of a lone replicate: all goes to the first thread's first lane. */
static void
merge_threads(const hs_line_census_t *self, size_t threads)
{
    enum { WORDS = sizeof(hs_measures_t) / sizeof(hs_word_t) };
    hs_word_t *words = (hs_word_t *) self->measures;
    for (size_t k = 0; k < threads * WORDS; k++) {
        const size_t first = k % WORDS / HS_LANES * HS_LANES;
        words[first] += k != first ? words[k] : 0;
    }
    for (size_t thread = 1; thread < threads; thread++) {
        for (size_t word = 0; word < self->seen_words; word++) {
            self->seen[word] |= self->seen[thread * self->seen_words + word];
        }
    }
}

void
hs_finish_line_census(const hs_batch_t *batch, size_t herd, hs_line_sum_t *sum)
{
    const hs_model_t *model = batch->model;
    if (model->lane_shift == 0) {
        merge_threads(batch->line_census, (size_t) batch->threads);
    }
    for (size_t rep = 0; rep < model->batch_size; rep++) {
        hs_line_count_t *count = &batch->line_counts[herd * model->batch_size + rep];
        for (size_t number = 0; number < HS_NUM_NUMBERS; number++) {
            count->means[number] = NAN;
        }
        for (size_t rank = 0; rank < HS_TOP_LINES; rank++) {
            count->line_hues[rank] = NAN;
            count->line_copies[rank] = 0;
        }
        if (hs_batch_heads(batch, herd)[rep].size > 0) {
            finish_rep(batch, herd, rep, count, sum);
        }
    }
}
