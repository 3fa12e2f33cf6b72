#include "analysis/summary/kept.h"

#include "analysis/diversity/distance.h"

/* So many tell an error to about a twentieth of itself. */
enum { MOST_HERDS = 256, MOST_NUMBERS = 1 << 21 };

/* A figure is the sum of the parts over the sum of the wholes, each by replicate. */
typedef struct {
    size_t count;
    double parts[MOST_HERDS], wholes[MOST_HERDS];
} ratio_t;

/* Adds how far each replicate pulls the ratio, times `weight`; NaN if that cannot be told. */
static void
add_pulls(const ratio_t *self, double weight, double *pulls)
{
    double part = 0, whole = 0, counted = 0;
    for (size_t i = 0; i < self->count; i++) {
        part += self->parts[i];
        whole += self->wholes[i];
        counted += self->wholes[i] != 0;
    }
    for (size_t i = 0; i < self->count; i++) {
        double pull = self->parts[i] - part / whole * self->wholes[i];
        bool rounding = fabs(pull) < 1e-12 * fabs(self->parts[i]);
        pulls[i] += counted < 2 ? NAN : rounding ? 0 : weight * pull * (double) self->count / whole;
    }
}

static double
pulled_error(const hs_herd_view_t *view, const double *pulls, size_t count)
{
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += pulls[i] * pulls[i];
    }
    return count > 1 ? sqrt(squares / (double) (count - 1) / (double) view->scenario->replicates)
                     : NAN;
}

static double
ratio_error(const hs_herd_view_t *view, const ratio_t *ratio)
{
    double pulls[MOST_HERDS] = { 0 };
    add_pulls(ratio, 1, pulls);
    return pulled_error(view, pulls, ratio->count);
}

/* Of so many replicates at most. */
static hs_array_t *
read_kept(const hs_herd_view_t *view, hs_dataset_t dataset, size_t most, size_t record,
          size_t num_records)
{
    return hs_results_box(view->results, view->point, dataset,
                          (size_t[HS_MAX_RANK]){ 0, view->herd, record },
                          (size_t[HS_MAX_RANK]){ most, 1, num_records, SIZE_MAX, 1 });
}

/* The sums of a gene's copies, and of their squares. */
static void
sum_copies(const hs_gene_labels_t *gene, const double *counts, double *copies, double *squares)
{
    *copies = *squares = 0;
    for (size_t k = gene->first[HS_ALLELES]; k < gene->end[HS_ALLELES]; k++) {
        *copies += counts[k];
        *squares += counts[k] * counts[k];
    }
}

static ratio_t
diversity_ratio(const hs_herd_view_t *view, const GArray *genes, size_t record)
{
    g_autoptr(hs_array_t) counts = read_kept(view, HS_DATA_ALLELE_COUNT, MOST_HERDS, record, 1);
    ratio_t ratio = { .count = counts->size > 0 ? counts->shape[0] : 0 };
    for (size_t i = 0; i < ratio.count; i++) {
        HS_FOR_EACH (const hs_gene_labels_t, gene, genes) {
            double copies = 0, squares = 0;
            sum_copies(gene, &hs_number_at(counts, i), &copies, &squares);
            if (copies > 0 && gene->end[HS_ALLELES] > gene->first[HS_ALLELES] + 1) {
                ratio.parts[i] += 1 - squares / (copies * copies);
                ratio.wholes[i]++;
            }
        }
    }
    return ratio;
}

/* Variety that only a few herds keep may be in none of those that were read. */
static double
unless_missed(double error, double value, const ratio_t *ratio)
{
    bool seen = value == 0;
    for (size_t i = 0; i < ratio->count; i++) {
        seen |= ratio->parts[i] > 0;
    }
    return seen ? error : NAN;
}

hs_estimate_t
hs_diversity_estimate(const hs_herd_view_t *view, size_t record)
{
    g_autoptr(GArray) genes = hs_view_genes(view);
    ratio_t ratio = diversity_ratio(view, genes, record);
    double value = hs_view_diversity(view, record);
    return (hs_estimate_t){ value, unless_missed(ratio_error(view, &ratio), value, &ratio) };
}

hs_estimate_t
hs_diversity_kept_estimate(const hs_herd_view_t *view, size_t record)
{
    g_autoptr(GArray) genes = hs_view_genes(view);
    ratio_t then = diversity_ratio(view, genes, view->first);
    ratio_t now = diversity_ratio(view, genes, record);
    double start = hs_view_diversity(view, view->first);
    double kept = hs_view_diversity(view, record) / start;
    double pulls[MOST_HERDS] = { 0 };
    add_pulls(&now, 1 / start, pulls);
    add_pulls(&then, -kept / start, pulls);
    return (hs_estimate_t){ kept, unless_missed(pulled_error(view, pulls, now.count), kept, &now) };
}

hs_estimate_t
hs_fst_estimate(const hs_herd_view_t *view, size_t record)
{
    g_auto(hs_stored_t) stored = hs_stored_herds(view, HS_READ_GLANCE);
    g_autofree hs_distance_t *distances = hs_distances(&stored, record, NULL);
    return distances[stored.genes->len].fst;
}

/* A column for each cause of loss, then the sold and the born. */
struct hs_kept_foals {
    hs_herd_view_t view;
    size_t num_herds, num_causes, width;
    hs_foal_kind_t *kinds; /* by column */
    hs_array_t *horses, *sold, *lost;
    hs_array_t *by_stage[2]; /* in place of `lost`, which 0.1.0 did not write */
    double *sums;            /* by replicate and column */
    double *totals;          /* by column, over all replicates */
};

hs_kept_foals_t *
hs_kept_foals_new(const hs_herd_view_t *view)
{
    const hs_array_t *stages = hs_view_array(view, HS_DATA_CAUSE_STAGE);
    size_t width = stages->size + 2, records = view->num_records;
    size_t most = CLAMP(MOST_NUMBERS / records / width, HS_ENOUGH_HERDS, MOST_HERDS);
    hs_kept_foals_t *self = g_new(hs_kept_foals_t, 1);
    *self = (hs_kept_foals_t){
        *view,
        MIN(most, hs_view_array(view, HS_AXIS_REPLICATE)->size),
        stages->size,
        width,
        g_new(hs_foal_kind_t, width),
        read_kept(view, HS_DATA_HORSES, most, 0, records),
        read_kept(view, HS_DATA_SOLD, most, 0, records),
        read_kept(view, HS_DATA_LOST_COUNT, most, 0, records),
        .sums = g_new(double, (most + 1) * width),
    };
    self->totals = self->sums + most * width;
    if (self->lost->size == 0 && stages->size > 0) {
        self->by_stage[0] = read_kept(view, HS_DATA_LOST_AT_CONCEPTION, most, 0, records);
        self->by_stage[1] = read_kept(view, HS_DATA_LOST_AT_BIRTH, most, 0, records);
    }
    for (size_t cause = 0; cause < stages->size; cause++) {
        self->kinds[cause] = hs_view_is_infertility(view, cause)          ? HS_FAILED_MATINGS
                             : g_str_equal(stages->texts[cause], "birth") ? HS_AT_BIRTH
                                                                          : HS_AT_CONCEPTION;
    }
    self->kinds[width - 2] = HS_SOLD_FOALS;
    self->kinds[width - 1] = HS_BORN_FOALS;
    hs_kept_foals_cover(self, 1, records);
    return self;
}

void
hs_kept_foals_free(hs_kept_foals_t *self)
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
add_record(hs_kept_foals_t *self, size_t record)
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
hs_kept_foals_cover(hs_kept_foals_t *self, size_t first, size_t end)
{
    memset(self->sums, 0, self->num_herds * self->width * sizeof(double));
    memset(self->totals, 0, self->width * sizeof(double));
    for (size_t record = first; record < end; record++) {
        add_record(self, record);
    }
}

size_t
hs_kept_foals_herds(const hs_kept_foals_t *self)
{
    return self->num_herds;
}

/* Those of one row of columns that are of the kind; 1 for HS_PER_HERD. */
static double
sum_of(const hs_kept_foals_t *self, const double *row, hs_foal_kind_t kind)
{
    double sum = kind == HS_PER_HERD;
    for (size_t column = 0; column < self->width; column++) {
        sum += self->kinds[column] & kind ? row[column] : 0;
    }
    return sum;
}

/* Whether the scenario lets it happen at all. */
static bool
can_happen(const hs_kept_foals_t *self, hs_foal_kind_t kind)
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

/* Takes the parts that are given, and fills in the wholes. */
static hs_estimate_t
rate(const hs_kept_foals_t *self, double count, ratio_t *ratio, hs_foal_kind_t whole, bool by_luck)
{
    for (size_t i = 0; i < ratio->count; i++) {
        ratio->wholes[i] = sum_of(self, self->sums + i * self->width, whole);
    }
    double total = whole == HS_PER_HERD ? (double) self->view.scenario->replicates
                                        : sum_of(self, self->totals, whole);
    double error = ratio_error(&self->view, ratio);
    /* Each foal's own luck is the least, which the herds that were read may hide. */
    double least = !by_luck               ? 0
                   : whole == HS_PER_HERD ? sqrt(fmax(count, 1)) / total
                                          : hs_binomial_estimate(count, total).error;
    return (hs_estimate_t){ count / total, error < least ? least : error };
}

hs_estimate_t
hs_foals_estimate(const hs_kept_foals_t *self, hs_foal_kind_t part, hs_foal_kind_t whole)
{
    ratio_t ratio = { .count = self->num_herds };
    for (size_t i = 0; i < ratio.count; i++) {
        ratio.parts[i] = sum_of(self, self->sums + i * self->width, part);
    }
    hs_estimate_t found =
        rate(self, sum_of(self, self->totals, part), &ratio, whole, !(part & HS_BORN_FOALS));
    return found.value == 0 && !can_happen(self, part) ? (hs_estimate_t){ 0 } : found;
}

static hs_estimate_t
cause_rate(const hs_kept_foals_t *self, size_t cause, hs_foal_kind_t whole)
{
    ratio_t ratio = { .count = self->num_herds };
    for (size_t i = 0; i < ratio.count; i++) {
        ratio.parts[i] = self->sums[i * self->width + cause];
    }
    return rate(self, self->totals[cause], &ratio, whole, true);
}

hs_estimate_t
hs_cause_estimate(const hs_kept_foals_t *self, size_t cause)
{
    return cause_rate(self, cause,
                      self->kinds[cause] == HS_FAILED_MATINGS ? HS_MATINGS : HS_CONCEPTIONS);
}

static hs_estimate_t
in_all_herds(const hs_kept_foals_t *self, hs_estimate_t per_herd)
{
    double herds = (double) self->view.scenario->replicates;
    return (hs_estimate_t){ round(per_herd.value * herds), per_herd.error * herds };
}

hs_estimate_t
hs_foal_count_estimate(const hs_kept_foals_t *self, hs_foal_kind_t kind)
{
    return in_all_herds(self, hs_foals_estimate(self, kind, HS_PER_HERD));
}

hs_estimate_t
hs_cause_count_estimate(const hs_kept_foals_t *self, size_t cause)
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
