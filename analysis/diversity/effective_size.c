#include "analysis/diversity/effective_size.h"

#include "analysis/diversity/variety.h"
#include "analysis/stats/ratio.h"

/* Fewer replicates cannot tell a change that they share from their drift. */
enum { FEWEST_TO_CENTRE = 10 };

bool
hs_gene_marks_drift(const hs_forces_t *forces, const hs_gene_labels_t *gene)
{
    return !gene->gene->sex_linked && hs_num_alleles(gene) > 1 &&
           hs_forces_spare(forces, gene->gene);
}

/* `taken` is the share of the variety that went in so many generations. */
static double
size_that_loses(double taken, double generations)
{
    bool drifted = taken > 1e-12 && taken < 1 && generations > 0;
    return drifted ? -0.5 / expm1(log1p(-taken) / generations) : NAN;
}

/* A size is one over a rate, so luck moves it further up than down. Its error is half the way to
 * the size at a loss two errors smaller, and cannot be told if that is no loss at all. */
static hs_estimate_t
ideal_size(hs_estimate_t taken, double generations)
{
    double size = size_that_loses(taken.value, generations);
    double largest = size_that_loses(taken.value - 2 * taken.error, generations);
    return (hs_estimate_t){ size, (largest - size) / 2 };
}

/* What each replicate that lived through the span gives to the two sides of a ratio. */
typedef struct {
    bool lived;
    double after, before;
} terms_t;

static hs_ratio_t
sum_terms(const terms_t *terms, size_t count)
{
    hs_ratio_t sum = { 0 };
    for (size_t i = 0; i < count; i++) {
        if (terms[i].lived) {
            hs_ratio_add(&sum, terms[i].after, terms[i].before);
        }
    }
    return sum;
}

static bool
read_span(hs_stored_t *stored, size_t replicate, const size_t span[2], size_t gene,
          hs_gene_sample_t ends[2])
{
    return hs_stored_sample(stored, replicate, stored->view.herd, span[0], gene, &ends[0]) &&
           hs_stored_sample(stored, replicate, stored->view.herd, span[1], gene, &ends[1]);
}

/* The variety before is taken as what is left plus what drift took. That of the parents themselves
 * would not do where a few stallions, who give half of the copies, differ from their mares. */
static void
add_squared_changes(hs_stored_t *stored, const size_t span[2], size_t gene, terms_t *terms)
{
    size_t num_alleles = hs_num_alleles(hs_stored_gene(stored, gene));
    g_autofree double *changes = g_new(double, stored->num_replicates *num_alleles);
    double sums[HS_MAX_ALLELES] = { 0 }, count = 0;
    hs_gene_sample_t ends[2];
    for (size_t i = 0; i < stored->num_replicates; i++) {
        terms[i].lived = read_span(stored, i, span, gene, ends);
        if (!terms[i].lived) {
            continue;
        }
        count++;
        terms[i].before += hs_diversity(&ends[1]).expected;
        for (size_t a = 0; a < num_alleles; a++) {
            sums[a] += changes[i * num_alleles + a] =
                (ends[1].copies[a] / ends[1].horses - ends[0].copies[a] / ends[0].horses) / 2;
        }
    }
    bool centred = count >= FEWEST_TO_CENTRE;
    for (size_t i = 0; i < stored->num_replicates; i++) {
        for (size_t a = 0; terms[i].lived && a < num_alleles; a++) {
            double change = changes[i * num_alleles + a] - (centred ? sums[a] / count : 0);
            double square = change * change * (centred ? count / (count - 1) : 1);
            terms[i].after += square;
            terms[i].before += square;
        }
    }
}

hs_estimate_t
hs_variance_size(hs_stored_t *stored, const hs_forces_t *forces, size_t from, size_t to)
{
    g_autofree terms_t *terms = g_new0(terms_t, stored->num_replicates);
    for (size_t gene = 0; gene < stored->genes->len; gene++) {
        if (hs_gene_marks_drift(forces, hs_stored_gene(stored, gene))) {
            add_squared_changes(stored, (size_t[]){ from, to }, gene, terms);
        }
    }
    hs_ratio_t sum = sum_terms(terms, stored->num_replicates);
    /* Listed stallions and mares can differ, which moves every replicate the same way. */
    if (sum.count < FEWEST_TO_CENTRE && stored->view.own->listed != NULL && from == 0) {
        return (hs_estimate_t){ NAN, NAN };
    }
    return ideal_size(hs_ratio_estimate(&sum), hs_view_generation(&stored->view, to) -
                                                   hs_view_generation(&stored->view, from));
}

static double
drifting_variety(const hs_stored_t *stored, const hs_forces_t *forces, size_t record)
{
    double sum = 0;
    for (size_t gene = 0; gene < stored->genes->len; gene++) {
        if (hs_gene_marks_drift(forces, hs_stored_gene(stored, gene))) {
            sum += hs_expected_variety(stored, record, gene);
        }
    }
    return sum;
}

/* Drift cannot be seen once the variety is gone, so the span ends while a tenth is left. */
static size_t
last_telling_record(const hs_stored_t *stored, const hs_forces_t *forces)
{
    double least = drifting_variety(stored, forces, stored->view.first) / 10;
    size_t low = stored->view.first + 1, high = stored->view.last;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        bool enough = drifting_variety(stored, forces, middle) >= least;
        low = enough ? middle : low;
        high = enough ? high : middle - 1;
    }
    return low;
}

hs_estimate_t
hs_overall_size(hs_stored_t *stored, const hs_forces_t *forces, size_t *until)
{
    const hs_estimate_t unknown = { NAN, NAN };
    *until = stored->view.last;
    if (forces->open || stored->view.last == stored->view.first) {
        return unknown;
    }
    *until = last_telling_record(stored, forces);
    hs_estimate_t size = hs_variance_size(stored, forces, stored->view.first, *until);
    return size.error <= size.value / 4 ? size : unknown;
}

/* These two give the share of the outbred pairs that is left after the span. */

static hs_estimate_t
kept_by_descent(const hs_stored_t *stored, const size_t span[2])
{
    const hs_herd_view_t *view = &stored->view;
    g_autoptr(hs_array_t) ends =
        hs_results_box(view->results, view->point, HS_DATA_NUMBER_VALUE,
                       (size_t[HS_MAX_RANK]){ 0, view->herd, span[0], HS_NUMBER_INBREEDING },
                       (size_t[]){ stored->num_replicates, 1, span[1] - span[0] + 1, 1, 1 });
    hs_ratio_t sum = { 0 };
    for (size_t i = 0; ends->size > 0 && i < stored->num_replicates; i++) {
        double before = hs_number_at(ends, i), after = hs_number_at(ends, i, 0, span[1] - span[0]);
        if (!isnan(before + after)) {
            hs_ratio_add(&sum, 1 - after, 1 - before);
        }
    }
    double before = hs_view_number(view, HS_DATA_NUMBER_MEAN, span[0], HS_NUMBER_INBREEDING);
    double after = hs_view_number(view, HS_DATA_NUMBER_MEAN, span[1], HS_NUMBER_INBREEDING);
    return hs_ratio_of_all(&sum, (1 - after) / (1 - before),
                           hs_view_number(view, HS_DATA_LIVING, span[1], 0));
}

/* Founders need not be in balance, so what is taken of them is the mixed pairs that they would
 * give if they were mated at random. */
static double
mixed_pairs(hs_fst_parts_t parts, bool founders)
{
    return parts.c + (founders ? parts.b : 0);
}

static hs_estimate_t
kept_by_pairs(hs_stored_t *stored, const hs_forces_t *forces, const size_t span[2])
{
    const hs_herd_view_t *view = &stored->view;
    g_autofree terms_t *terms = g_new0(terms_t, stored->num_replicates);
    bool founders = span[0] == view->first;
    double before = 0, after = 0;
    for (size_t gene = 0; gene < stored->genes->len; gene++) {
        if (!hs_gene_marks_drift(forces, hs_stored_gene(stored, gene))) {
            continue;
        }
        before += mixed_pairs(hs_average_parts(stored, span[0], gene), founders);
        after += hs_observed_variety(stored, span[1], gene);
        hs_gene_sample_t ends[2];
        for (size_t i = 0; i < stored->num_replicates; i++) {
            terms[i].lived = read_span(stored, i, span, gene, ends);
            if (terms[i].lived) {
                terms[i].before += mixed_pairs(hs_diversity(ends).parts, founders);
                terms[i].after += ends[1].heterozygotes / ends[1].horses;
            }
        }
    }
    hs_ratio_t sum = sum_terms(terms, stored->num_replicates);
    return hs_ratio_of_all(&sum, after / before, hs_view_number(view, HS_DATA_LIVING, span[1], 0));
}

hs_estimate_t
hs_inbreeding_rate_size(hs_stored_t *stored, const hs_forces_t *forces, size_t from, size_t to)
{
    const hs_herd_view_t *view = &stored->view;
    uint32_t start = hs_view_generation(view, view->first);
    uint32_t since = MAX(hs_view_generation(view, from), start + 1);
    /* Listed stallions and mares can differ, which makes their foals' pairs no base to go by. */
    if (!view->scenario->bloodlines && view->own->listed != NULL && since == 1) {
        return (hs_estimate_t){ NAN, NAN };
    }
    const size_t span[2] = { from, to };
    hs_estimate_t kept = view->scenario->bloodlines ? kept_by_descent(stored, span)
                                                    : kept_by_pairs(stored, forces, span);
    /* No foal of unrelated founders is inbred, so their generation does not count. */
    return ideal_size((hs_estimate_t){ 1 - kept.value, kept.error },
                      (double) hs_view_generation(view, to) - since);
}
