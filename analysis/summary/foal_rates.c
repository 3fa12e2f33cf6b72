#include "analysis/summary/foal_rates.h"

#include "analysis/stats/ratio.h"
#include "analysis/summary/estimates.h"

enum { MOST_NUMBERS = 1 << 21 };

/* A column for each cause of loss, then the sold and the born. */
struct hs_stored_foals {
    hs_herd_view_t view;
    size_t num_herds, num_causes, width;
    hs_foal_kind_t *kinds; /* by column */
    hs_array_t *horses, *sold, *lost;
    hs_array_t *by_stage[2]; /* in place of `lost`, which 0.1.0 did not write */
    double *sums;            /* by replicate and column */
    double *totals;          /* by column, over all replicates */
};

hs_stored_foals_t *
hs_stored_foals_new(const hs_herd_view_t *view)
{
    const hs_array_t *stages = hs_view_array(view, HS_DATA_CAUSE_STAGE);
    size_t width = stages->size + 2, records = view->num_records;
    size_t most = CLAMP(MOST_NUMBERS / records / width, HS_ENOUGH_HERDS, HS_MOST_SAMPLED);
    hs_stored_foals_t *self = g_new(hs_stored_foals_t, 1);
    *self = (hs_stored_foals_t){
        *view,
        MIN(most, hs_view_array(view, HS_AXIS_REPLICATE)->size),
        stages->size,
        width,
        g_new(hs_foal_kind_t, width),
        hs_read_stored(view, HS_DATA_HORSES, most, 0, records),
        hs_read_stored(view, HS_DATA_SOLD, most, 0, records),
        hs_read_stored(view, HS_DATA_LOST_COUNT, most, 0, records),
        .sums = g_new(double, (most + 1) * width),
    };
    self->totals = self->sums + most * width;
    if (self->lost->size == 0 && stages->size > 0) {
        self->by_stage[0] = hs_read_stored(view, HS_DATA_LOST_AT_CONCEPTION, most, 0, records);
        self->by_stage[1] = hs_read_stored(view, HS_DATA_LOST_AT_BIRTH, most, 0, records);
    }
    for (size_t cause = 0; cause < stages->size; cause++) {
        self->kinds[cause] = hs_view_is_infertility(view, cause)          ? HS_FAILED_MATINGS
                             : g_str_equal(stages->texts[cause], "birth") ? HS_AT_BIRTH
                                                                          : HS_AT_CONCEPTION;
    }
    self->kinds[width - 2] = HS_SOLD_FOALS;
    self->kinds[width - 1] = HS_BORN_FOALS;
    hs_stored_foals_cover(self, 1, records);
    return self;
}

void
hs_stored_foals_free(hs_stored_foals_t *self)
{
    hs_array_t *arrays[] = { self->horses, self->sold, self->lost, self->by_stage[0],
                             self->by_stage[1] };
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_clear_pointer(&arrays[i], hs_array_free);
    }
    g_free(self->kinds);
    g_free(self->sums);
    g_free(self);
}

static void
add_record(hs_stored_foals_t *self, size_t record)
{
    const hs_herd_view_t *view = &self->view;
    size_t sold = self->width - 2, born = self->width - 1;
    g_autofree double *all = g_new(double, self->width);
    double of_stage[2] = { 0, 0 };
    for (size_t cause = 0; cause < self->num_causes; cause++) {
        all[cause] = hs_view_number(view, HS_DATA_LOST_BY_GENE, record, cause);
        of_stage[self->kinds[cause] == HS_AT_BIRTH] += all[cause];
    }
    all[sold] = hs_view_number(view, HS_DATA_TOTAL_SOLD, record, 0);
    all[born] = hs_view_number(view, HS_DATA_TOTAL_BORN, record, 0);
    for (size_t column = 0; column < self->width; column++) {
        self->totals[column] += all[column];
    }
    /* Each living herd kept as many foals as the next. */
    double kept =
        (all[born] - all[sold] - of_stage[1]) / hs_view_number(view, HS_DATA_LIVING, record, 0);
    for (size_t i = 0; i < self->num_herds; i++) {
        double *sums = self->sums + i * self->width;
        for (size_t cause = 0; cause < self->num_causes; cause++) {
            int stage = self->kinds[cause] == HS_AT_BIRTH;
            double lost = all[cause] == 0 ? 0
                          : self->by_stage[stage] == NULL
                              ? hs_number_at(self->lost, i, 0, record, cause)
                              : hs_number_at(self->by_stage[stage], i, 0, record) * all[cause] /
                                    of_stage[stage];
            sums[cause] += lost;
            sums[born] += stage * lost;
        }
        double own_sold = hs_number_at(self->sold, i, 0, record);
        sums[sold] += own_sold;
        sums[born] += own_sold + (hs_number_at(self->horses, i, 0, record) > 0 ? kept : 0);
    }
}

void
hs_stored_foals_cover(hs_stored_foals_t *self, size_t first, size_t end)
{
    memset(self->sums, 0, self->num_herds * self->width * sizeof(double));
    memset(self->totals, 0, self->width * sizeof(double));
    for (size_t record = first; record < end; record++) {
        add_record(self, record);
    }
}

size_t
hs_stored_foals_herds(const hs_stored_foals_t *self)
{
    return self->num_herds;
}

/* Those of one row of columns that are of the kind; 1 for HS_PER_HERD. */
static double
sum_of(const hs_stored_foals_t *self, const double *row, hs_foal_kind_t kind)
{
    double sum = kind == HS_PER_HERD;
    for (size_t column = 0; column < self->width; column++) {
        sum += self->kinds[column] & kind ? row[column] : 0;
    }
    return sum;
}

/* Whether the scenario lets it happen at all. */
static bool
can_happen(const hs_stored_foals_t *self, hs_foal_kind_t kind)
{
    unsigned possible = HS_BORN_FOALS;
    for (size_t cause = 0; cause < self->num_causes; cause++) {
        possible |= self->kinds[cause];
    }
    HS_FOR_EACH (const hs_regime_t, regime, self->view.own->regimes) {
        possible |= regime->from > 0 && regime->keep != NULL ? HS_SOLD_FOALS : 0;
    }
    return (possible & kind) != 0;
}

/* `counts` are by stored replicate, and `count` is over all. */
static hs_estimate_t
rate(const hs_stored_foals_t *self, double count, const double *counts, hs_foal_kind_t whole,
     bool by_luck)
{
    hs_ratio_t ratio = { 0 };
    for (size_t i = 0; i < self->num_herds; i++) {
        hs_ratio_add(&ratio, counts[i], sum_of(self, self->sums + i * self->width, whole));
    }
    double replicates = (double) self->view.scenario->replicates;
    double total = whole == HS_PER_HERD ? replicates : sum_of(self, self->totals, whole);
    double error = hs_ratio_error_of_all(&ratio, replicates);
    /* Each foal's own luck is the least, which the herds that were read may hide. */
    double least = !by_luck               ? 0
                   : whole == HS_PER_HERD ? sqrt(fmax(count, 1)) / total
                                          : hs_binomial_estimate(count, total).error;
    return (hs_estimate_t){ count / total, error < least ? least : error };
}

hs_estimate_t
hs_foals_estimate(const hs_stored_foals_t *self, hs_foal_kind_t part, hs_foal_kind_t whole)
{
    double counts[HS_MOST_SAMPLED];
    for (size_t i = 0; i < self->num_herds; i++) {
        counts[i] = sum_of(self, self->sums + i * self->width, part);
    }
    hs_estimate_t found =
        rate(self, sum_of(self, self->totals, part), counts, whole, !(part & HS_BORN_FOALS));
    return found.value == 0 && !can_happen(self, part) ? (hs_estimate_t){ 0 } : found;
}

static hs_estimate_t
cause_rate(const hs_stored_foals_t *self, size_t cause, hs_foal_kind_t whole)
{
    double counts[HS_MOST_SAMPLED];
    for (size_t i = 0; i < self->num_herds; i++) {
        counts[i] = self->sums[i * self->width + cause];
    }
    return rate(self, self->totals[cause], counts, whole, true);
}

hs_estimate_t
hs_cause_estimate(const hs_stored_foals_t *self, size_t cause)
{
    return cause_rate(self, cause,
                      self->kinds[cause] == HS_FAILED_MATINGS ? HS_MATINGS : HS_CONCEPTIONS);
}

static hs_estimate_t
in_all_herds(const hs_stored_foals_t *self, hs_estimate_t per_herd)
{
    double herds = (double) self->view.scenario->replicates;
    return (hs_estimate_t){ round(per_herd.value * herds), per_herd.error * herds };
}

hs_estimate_t
hs_foal_count_estimate(const hs_stored_foals_t *self, hs_foal_kind_t kind)
{
    return in_all_herds(self, hs_foals_estimate(self, kind, HS_PER_HERD));
}

hs_estimate_t
hs_cause_count_estimate(const hs_stored_foals_t *self, size_t cause)
{
    return in_all_herds(self, cause_rate(self, cause, HS_PER_HERD));
}

hs_estimate_t
hs_passing_rate(hs_estimate_t overall, double count, double total)
{
    hs_estimate_t own = hs_binomial_estimate(count, total);
    return (hs_estimate_t){ own.value,
                            hypot(own.error, overall.error * own.value / overall.value) };
}
