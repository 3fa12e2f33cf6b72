/* Counting a herd's bloodlines: body numbers, bay spread, hues and descent. */
#include "sim/breed/steps.h"

/* Horses' numbers are summed as whole millionths, so that the order of adding does not matter. */
static const double UNITS = 1e6;
static const double MOST = 300;

enum { NUM_HORSE_NUMBERS = HS_NUMBER_INBREEDING + 1 };
enum { HORSES, SUM, SQUARES, IN_BAND, NUM_MOMENTS };
enum { FIRST_HUE = NUM_HORSE_NUMBERS * NUM_MOMENTS, NUM_SUMS = FIRST_HUE + HS_NUM_HUES };

typedef struct {
    const hs_batch_t *batch;
    size_t herd;
    uint32_t member, size;
    uint64_t salt;
    hs_range_t bands[HS_NUM_STATS];
} census_t;

static void
add_number(int64_t *sums, size_t number, double value, bool in_band)
{
    int64_t *moments = sums + number * NUM_MOMENTS;
    value = MIN(value, MOST);
    moments[HORSES]++;
    moments[SUM] += (int64_t) (value * UNITS + 0.5);
    moments[SQUARES] += (int64_t) (value * value * UNITS + 0.5);
    moments[IN_BAND] += in_band;
}

static double
wrapped_hue(double hue)
{
    return hue - 360 * floor(hue / 360);
}

static void
add_horse(const census_t *self, const hs_word_t *row, int64_t *sums)
{
    const hs_line_plan_t *plan = &self->batch->model->lines;
    const hs_genome_t *genome = plan->genome;
    hs_body_t body = hs_row_body(plan, row);
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        /* The band is for the body-stat gene alone, as in the game. Values are stored as floats. */
        double own = (stat == HS_PULL ? 5 : 1) + body.sums[stat];
        add_number(sums, stat, hs_body_number(&body, stat),
                   (own >= self->bands[stat].low - 1e-6) & (own <= self->bands[stat].high + 1e-6));
    }
    double spread = plan->bay != NULL ? hs_row_bay_spread(plan, row, self->salt) : NAN;
    if (!isnan(spread)) {
        add_number(sums, HS_NUMBER_BAY_SPREAD, spread, false);
    }
    unsigned alike = 0;
    for (size_t line = genome->num_lines - HS_NUM_MARKERS; line < genome->num_lines; line++) {
        alike += hs_row_descent(genome, row, line, 0).id == hs_row_descent(genome, row, line, 1).id;
    }
    add_number(sums, HS_NUMBER_INBREEDING, (double) alike / HS_NUM_MARKERS, false);
    const hs_locus_t *hue = plan->hue;
    if (hue != NULL && (hs_row_allele(row, hue, 0) != hue->gene->default_allele ||
                        hs_row_allele(row, hue, 1) != hue->gene->default_allele)) {
        double shown = wrapped_hue(hs_shown_value(genome, row, hue, self->salt));
        sums[FIRST_HUE + (size_t) (shown * HS_NUM_HUES / 360) % HS_NUM_HUES]++;
    }
}

/* The mean over the markers. */
static double
founder_copies(const census_t *self)
{
    const hs_genome_t *genome = &self->batch->model->genome;
    size_t num_ids = 2 * (size_t) self->batch->model->capacity;
    g_autofree uint8_t *seen = g_new0(uint8_t, num_ids + 1);
    for (uint32_t place = 0; place < self->size; place++) {
        const hs_word_t *row = hs_batch_row(self->batch, self->herd, self->member, place);
        for (unsigned copy = 0; copy < 2 * HS_NUM_MARKERS; copy++) {
            uint32_t id =
                hs_row_descent(genome, row, genome->num_lines - 1 - copy / 2, (int) (copy % 2)).id;
            seen[MIN(id, num_ids)] |= (uint8_t) (1U << copy / 2);
        }
    }
    size_t count = 0;
    for (size_t id = 0; id < num_ids; id++) {
        for (unsigned marker = 0; marker < HS_NUM_MARKERS; marker++) {
            count += seen[id] >> marker & 1;
        }
    }
    return (double) count / HS_NUM_MARKERS;
}

typedef struct {
    uint32_t id, copies;
    float hue; /* of the first copy met; with drift, the others' are near it */
} hue_line_t;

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

/* An open table: a GHashTable here would cost more than breeding the herd. */
static double
hue_lines(const census_t *self, hs_line_count_t *count)
{
    const hs_locus_t *locus = self->batch->model->lines.hue;
    size_t slots = (size_t) 2 << g_bit_storage(self->size + self->size / 2);
    g_autofree hue_line_t *lines = g_new0(hue_line_t, slots);
    for (size_t copy = 0; copy < 2 * (size_t) self->size; copy++) {
        const hs_word_t *row =
            hs_batch_row(self->batch, self->herd, self->member, (uint32_t) (copy / 2));
        if (hs_row_allele(row, locus, (int) (copy % 2)) == locus->gene->default_allele) {
            continue;
        }
        hs_descent_t descent =
            hs_row_descent(&self->batch->model->genome, row, locus->line, (int) (copy % 2));
        size_t slot = ((size_t) descent.id * 0x9e3779b1U) & (slots - 1);
        while (lines[slot].copies > 0 && lines[slot].id != descent.id) {
            slot = (slot + 1) & (slots - 1);
        }
        hue_line_t *line = &lines[slot];
        *line = (hue_line_t){ descent.id, line->copies + 1,
                              line->copies > 0 ? line->hue : descent.value };
    }
    size_t num_lines = 0;
    for (size_t slot = 0; slot < slots; slot++) {
        num_lines += lines[slot].copies > 0;
        rank_line(count, lines[slot]);
    }
    return (double) num_lines;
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
add_horses(const census_t *self, uint32_t first, uint32_t end, int64_t *sums)
{
    for (uint32_t place = first; place < end; place++) {
        add_horse(self, hs_batch_row(self->batch, self->herd, self->member, place), sums);
    }
}

/* Job 0 counts the founder copies, job 1 the hue lines, and each other a segment of horses. */
static void
do_job(const census_t *self, uint32_t job, hs_line_count_t *count, int64_t *sums)
{
    if (job == 0) {
        count->means[HS_NUMBER_FOUNDER_COPIES] = founder_copies(self);
    } else if (job > 1) {
        add_horses(self, (job - 2) * HS_SEGMENT, MIN((job - 1) * HS_SEGMENT, self->size), sums);
    } else if (self->batch->model->lines.hue != NULL) {
        count->means[HS_NUMBER_HUE_LINES] = hue_lines(self, count);
    }
}

static void
count_member(const census_t *self, hs_line_count_t *count, hs_line_sum_t *sum)
{
    int64_t sums[NUM_SUMS] = { 0 };
    uint32_t num_jobs = 2 + (self->size + HS_SEGMENT - 1) / HS_SEGMENT;
    if (self->batch->num_workers > 1) {
#pragma omp parallel for num_threads(self->batch->num_workers) schedule(dynamic) reduction(+ : sums[:NUM_SUMS])
        for (uint32_t job = 0; job < num_jobs; job++) {
            do_job(self, job, count, sums);
        }
    } else {
        for (uint32_t job = 0; job < num_jobs; job++) {
            do_job(self, job, count, sums);
        }
    }
    for (size_t number = 0; number < NUM_HORSE_NUMBERS; number++) {
        const int64_t *moments = sums + number * NUM_MOMENTS;
        double horses = (double) moments[HORSES];
        if (horses > 0) {
            count->means[number] = (double) moments[SUM] / UNITS / horses;
            add_herd(&sum->numbers[number], count->means[number],
                     (double) moments[SQUARES] / UNITS / horses,
                     (double) moments[IN_BAND] / horses);
        }
    }
    for (size_t number = NUM_HORSE_NUMBERS; number < HS_NUM_NUMBERS; number++) {
        double value = count->means[number];
        if (!isnan(value)) {
            add_herd(&sum->numbers[number], value, value * value, 0);
        }
    }
    for (size_t hue = 0; hue < HS_NUM_HUES; hue++) {
        sum->hues[hue] += (uint64_t) sums[FIRST_HUE + hue];
    }
}

void
hs_count_lines(hs_batch_t *batch, size_t herd, hs_line_sum_t *sum)
{
    const hs_model_t *model = batch->model;
    census_t self = { .batch = batch, .herd = herd };
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        self.bands[stat] = hs_pool_stat_band(hs_scenario_herd(model->scenario, herd)->pool, stat);
    }
    for (self.member = 0; self.member < batch->members; self.member++) {
        hs_line_count_t *count = &batch->line_counts[herd * model->batch_size + self.member];
        for (size_t number = 0; number < HS_NUM_NUMBERS; number++) {
            count->means[number] = NAN;
        }
        for (size_t rank = 0; rank < HS_TOP_LINES; rank++) {
            count->line_hues[rank] = NAN;
            count->line_copies[rank] = 0;
        }
        self.size = hs_batch_heads(batch, herd)[self.member].size;
        self.salt = hs_line_salt(model->seed, batch->first_replicate + self.member);
        if (self.size > 0) {
            count_member(&self, count, sum);
        }
    }
}
