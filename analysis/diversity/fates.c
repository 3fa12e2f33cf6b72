#include "analysis/diversity/fates.h"

#include "analysis/stats/quantile.h"
#include "analysis/summary/estimates.h"

static const hs_dataset_t COUNTS[] = { HS_DATA_ALLELE_LOST, HS_DATA_ALLELE_FIXED };

const char *
hs_fate_word(hs_allele_fate_t fate)
{
    return fate == HS_ALLELE_LOST ? "lost" : "fixed";
}

uint32_t
hs_fate_generation(const hs_herd_view_t *view, size_t step)
{
    const hs_array_t *timeline = hs_view_array(view, HS_AXIS_TIMELINE);
    return timeline->size > 0 ? (uint32_t) timeline->numbers[step] : hs_view_generation(view, step);
}

/* An older file's timeline has no fixation, which is then known where a step was recorded. */
static double
fixed_if_recorded(const hs_herd_view_t *view, size_t allele, size_t step)
{
    uint32_t generation = hs_fate_generation(view, step);
    size_t low = 0, high = view->num_records - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        bool before = hs_view_generation(view, middle) < generation;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return hs_view_generation(view, low) == generation
               ? hs_view_number(view, HS_DATA_ALLELE_FIXED, low, allele)
               : NAN;
}

static hs_estimate_t
share_of(double herds, double living)
{
    return isnan(herds) ? (hs_estimate_t){ NAN, NAN } : hs_binomial_estimate(herds, living);
}

/* Where no luck decides whether the allele is lost, none decides its other fates. */
static hs_estimate_t
share_at(const hs_herd_view_t *view, size_t record, size_t allele, double herds)
{
    hs_estimate_t share = share_of(herds, hs_view_number(view, HS_DATA_LIVING, record, 0));
    bool sure = hs_lost_estimate(view, HS_ALLELES, record, allele).error == 0;
    return (hs_estimate_t){ share.value, sure ? 0 : share.error };
}

static hs_estimate_t
recorded_share(const hs_herd_view_t *view, size_t allele, hs_allele_fate_t fate, size_t record)
{
    return share_at(view, record, allele, hs_view_number(view, COUNTS[fate], record, allele));
}

hs_estimate_t
hs_fate_by(const hs_herd_view_t *view, size_t allele, hs_allele_fate_t fate, size_t step)
{
    if (step == 0) {
        return recorded_share(view, allele, fate, 0);
    }
    double herds = hs_view_step_number(view, COUNTS[fate], step, allele);
    return share_of(isnan(herds) ? fixed_if_recorded(view, allele, step) : herds,
                    hs_view_step_number(view, HS_DATA_LIVING, step, 0));
}

bool
hs_fate_can_be_undone(const hs_herd_view_t *view, const hs_forces_t *forces,
                      const hs_gene_labels_t *gene, size_t allele, hs_allele_fate_t fate)
{
    char *const *texts = hs_view_array(view, HS_AXIS_ALLELE)->texts;
    bool undone = false;
    for (size_t k = gene->first[HS_ALLELES]; k < gene->end[HS_ALLELES]; k++) {
        const char *name = strchr(texts[k], ':');
        undone |= (k == allele) == (fate == HS_ALLELE_LOST) && name != NULL &&
                  hs_forces_bring(forces, gene->gene, name + 1);
    }
    return undone;
}

/* The share of herds by each step that is known, from the view's first generation to its last. */
typedef struct {
    size_t step;
    double share;
} point_t;

static GArray *
read_curve(const hs_herd_view_t *view, size_t allele, hs_allele_fate_t fate)
{
    GArray *curve = g_array_new(false, false, sizeof(point_t));
    for (size_t step = hs_view_step_at(view, view->first), last = hs_view_step_at(view, view->last);
         step <= last; step++) {
        point_t point = { step, hs_fate_by(view, allele, fate, step).value };
        /* A full record is read at the steps of a timeline, so that the two give the same times. */
        bool between = view->num_records > view->scenario->generations && curve->len > 0 &&
                       step < last &&
                       hs_fate_generation(view, step) != hs_view_step_generation(view, step);
        g_array_append_vals(curve, &point, !isnan(point.share) && !between);
    }
    /* Herds that end can lower the share, which must not count as a loss undone. */
    point_t *points = (point_t *) curve->data;
    for (size_t i = curve->len; i-- > 1;) {
        points[i - 1].share = fmin(points[i - 1].share, points[i].share);
    }
    return curve;
}

/* The same of the survivors alone, in herds and not as a share. */
static GArray *
read_survivors_curve(hs_survivors_t *survivors, size_t allele, hs_allele_fate_t fate)
{
    const hs_herd_view_t *view = &survivors->stored->view;
    GArray *curve = g_array_new(false, false, sizeof(point_t));
    for (size_t record = view->first; record <= view->last; record++) {
        point_t point = { hs_view_step_at(view, record),
                          hs_survivors_in(survivors, record, allele, fate) };
        bool shares_step = curve->len > 0 && record < view->last &&
                           hs_view_step_at(view, record + 1) == point.step;
        g_array_append_vals(curve, &point, !shares_step);
    }
    return curve;
}

static double
whole_rise(const GArray *curve)
{
    const point_t *points = (const point_t *) curve->data;
    return points[curve->len - 1].share - points->share;
}

typedef struct {
    const hs_herd_view_t *view;
    const GArray *curve;
} times_t;

/* The generation by which that part of the curve's whole rise was made. */
static double
quantile(const void *data, double part)
{
    const times_t *times = data;
    const GArray *curve = times->curve;
    const point_t *points = (const point_t *) curve->data;
    double rise = whole_rise(curve);
    size_t i = 1;
    while (i + 1 < curve->len &&
           points[i].share - points->share < CLAMP(part - 1e-9, 1e-15, 1 - 1e-9) * rise) {
        i++;
    }
    return hs_view_step_generation(times->view, points[i].step);
}

static hs_estimate_t
mean_time(const hs_herd_view_t *view, const GArray *curve, double herds)
{
    const point_t *points = (const point_t *) curve->data;
    double rise = whole_rise(curve), mean = 0, squares = 0;
    for (size_t i = 1; i < curve->len; i++) {
        /* The middle of the generations since the step before, which is mostly just the one. */
        double time = (hs_fate_generation(view, points[i - 1].step) + 1.0 +
                       hs_fate_generation(view, points[i].step)) /
                      2;
        double weight = (points[i].share - points[i - 1].share) / rise;
        mean += weight * time;
        squares += weight * time * time;
    }
    return hs_mean_estimate(mean, sqrt(fmax(squares - mean * mean, 0)), herds);
}

/* Whether the records are too far apart to tell a time that is so short. */
static bool
is_too_coarse(const hs_herd_view_t *view, double time)
{
    uint32_t gap = view->scenario->record_every;
    return gap > 1 && time < 4.0 * gap;
}

hs_fate_times_t
hs_fate_times(hs_survivors_t *survivors, const hs_forces_t *forces, const hs_gene_labels_t *gene,
              size_t allele, hs_allele_fate_t fate)
{
    const hs_herd_view_t *view = &survivors->stored->view;
    hs_fate_times_t self = { recorded_share(view, allele, fate, view->first),
                             recorded_share(view, allele, fate, view->last),
                             hs_fate_can_be_undone(view, forces, gene, allele, fate),
                             .herds = NAN };
    self.mean = self.median = self.ninth_decile = (hs_estimate_t){ NAN, NAN };
    g_autoptr(GArray) curve = self.can_be_undone ? NULL : read_curve(view, allele, fate);
    if (curve == NULL || curve->len == 0) {
        return self;
    }
    double living = hs_view_number(view, HS_DATA_LIVING, view->last, 0);
    double ended = hs_view_number(view, HS_DATA_LIVING, view->first, 0) - living;
    self.herds = round(whole_rise(curve) * living);
    /* So few cannot bend the shares, which rest on all replicates. */
    if (ended > self.herds / 100) {
        bool expected = self.herds > 0;
        g_array_unref(curve);
        curve = read_survivors_curve(survivors, allele, fate);
        self.herds = whole_rise(curve);
        self.unrecorded = self.herds > 0
                              ? is_too_coarse(view, mean_time(view, curve, self.herds).value)
                              : expected && !survivors->has_all;
    }
    if (self.herds > 0 && !self.unrecorded) {
        self.mean = mean_time(view, curve, self.herds);
        times_t times = { view, curve };
        self.median = hs_quantile_estimate(quantile, &times, 0.5, self.herds);
        self.ninth_decile = hs_quantile_estimate(quantile, &times, 0.9, self.herds);
    }
    return self;
}

hs_estimate_t
hs_fate_undecided(const hs_herd_view_t *view, size_t record, size_t allele)
{
    return share_at(view, record, allele,
                    hs_view_number(view, HS_DATA_LIVING, record, 0) -
                        hs_view_number(view, HS_DATA_ALLELE_LOST, record, allele) -
                        hs_view_number(view, HS_DATA_ALLELE_FIXED, record, allele));
}
