/* The tables of variety, Fst, the fates of alleles and effective size. */
#include "analysis/diversity/distance.h"
#include "analysis/diversity/effective_size.h"
#include "analysis/diversity/fates.h"
#include "analysis/diversity/variety.h"
#include "analysis/export/rows.h"

/* Says so if `what` rests on only some of the replicates. */
static void
note_stored(const hs_export_job_t *job, const hs_stored_t *stored, const char *what)
{
    uint64_t replicates = job->view.scenario->replicates;
    if (stored->num_replicates == 0) {
        hs_findings_add(job->rows->findings, HS_NOTE, "replicates", NULL,
                        "%s are empty, since the file keeps no replicate one by one. Give "
                        "'record: {replicates: 100}' and run it again.",
                        what);
    } else if (stored->num_replicates < replicates) {
        hs_findings_add(job->rows->findings, HS_NOTE, "replicates", NULL,
                        "%s rest on the first %s of the %s replicates.", what,
                        hs_count_text(stored->num_replicates).text, hs_count_text(replicates).text);
    }
}

/* Moves the progress on by one of `steps` in each herd, and tells whether rows are still wanted. */
static bool
goes_on(const hs_export_job_t *job, size_t steps)
{
    hs_progress_add(job->progress, 1 / (double) steps / (double) job->view.scenario->num_herds);
    return job->rows->error == NULL && hs_results_check(job->view.results, &job->rows->error);
}

static void
begin_row(hs_rows_t *rows, const hs_herd_view_t *view, uint32_t generation)
{
    hs_rows_begin(rows, view);
    hs_rows_herd(rows, view);
    hs_rows_number(rows, generation);
}

static void
add_values(hs_rows_t *rows, const hs_estimate_t *figures, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hs_rows_number(rows, figures[i].value);
    }
}

static void
add_errors(hs_rows_t *rows, const hs_estimate_t *figures, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hs_rows_number(rows, figures[i].error);
    }
}

static void
add_variety(hs_rows_t *rows, hs_stored_t *stored, size_t record, size_t gene)
{
    hs_variety_t own = hs_variety(stored, record, gene);
    const hs_estimate_t figures[] = { own.observed, own.expected, own.fis, own.alleles };
    begin_row(rows, &stored->view, hs_view_generation(&stored->view, record));
    hs_rows_text(rows, hs_stored_gene(stored, gene)->key);
    add_values(rows, figures, G_N_ELEMENTS(figures));
    add_errors(rows, figures, G_N_ELEMENTS(figures));
}

void
hs_export_diversity(const hs_export_job_t *job)
{
    hs_rows_start(job->rows,
                  HS_NAMES("herd", "generation", "gene", "observed", "expected", "fis", "alleles",
                           "observed_standard_error", "expected_standard_error",
                           "fis_standard_error", "alleles_standard_error"));
    g_auto(hs_stored_t) stored = hs_stored(&job->view, HS_READ_ALL);
    note_stored(job, &stored, "The standard errors, and Fis on the X,");
    for (size_t herd = 0; herd < job->view.scenario->num_herds; herd++) {
        hs_stored_turn_to(&stored, herd);
        for (size_t record = job->first; record < job->end && goes_on(job, job->end - job->first);
             record++) {
            for (size_t gene = 0; gene < stored.genes->len; gene++) {
                if (hs_rows_keep_gene(job->rows, hs_stored_gene(&stored, gene)->key)) {
                    add_variety(job->rows, &stored, record, gene);
                }
            }
        }
    }
}

static void
add_distances(hs_rows_t *rows, hs_stored_t *stored, size_t record, const size_t *two)
{
    const hs_scenario_t *scenario = stored->view.scenario;
    g_autofree hs_distance_t *distances = hs_distances(stored, record, two);
    for (size_t i = 0; i <= stored->genes->len; i++) {
        size_t gene = i > 0 ? i - 1 : stored->genes->len;
        const char *key = i > 0 ? hs_stored_gene(stored, gene)->key : HS_ALL_KEY;
        if (hs_rows_keep_gene(rows, key)) {
            const hs_estimate_t figures[] = { distances[gene].fst, distances[gene].fis };
            hs_rows_begin(rows, &stored->view);
            hs_rows_text(rows, two != NULL ? hs_scenario_herd(scenario, two[0])->name : HS_ALL_KEY);
            hs_rows_text(rows, two != NULL ? hs_scenario_herd(scenario, two[1])->name : "");
            hs_rows_number(rows, hs_view_generation(&stored->view, record));
            hs_rows_text(rows, key);
            add_values(rows, figures, G_N_ELEMENTS(figures));
            hs_rows_number(rows, (double) distances[gene].replicates);
            add_errors(rows, figures, G_N_ELEMENTS(figures));
        }
    }
}

void
hs_export_fst(const hs_export_job_t *job)
{
    hs_rows_t *rows = job->rows;
    size_t num_herds = job->view.scenario->num_herds;
    hs_rows_start(rows, HS_NAMES("herd", "other_herd", "generation", "gene", "fst", "fis",
                                 "replicates", "standard_error", "fis_standard_error"));
    if (num_herds < 2) {
        return;
    }
    g_auto(hs_stored_t) stored = hs_stored_herds(&job->view, HS_READ_ALL);
    note_stored(job, &stored, "All figures but Fst over all herds and genes");
    /* The other genes would be worked out only to be dropped. */
    for (size_t gene = stored.genes->len;
         rows->gene != NULL && strcmp(rows->gene, HS_ALL_KEY) != 0 && gene-- > 0;) {
        if (!hs_rows_keep_gene(rows, hs_stored_gene(&stored, gene)->key)) {
            g_array_remove_index(stored.genes, (guint) gene);
        }
    }
    for (size_t record = job->first; record < job->end && rows->error == NULL; record++) {
        add_distances(rows, &stored, record, NULL);
        for (size_t herd = 0; herd < num_herds && goes_on(job, job->end - job->first); herd++) {
            for (size_t other = herd + 1; other < num_herds; other++) {
                add_distances(rows, &stored, record, (size_t[]){ herd, other });
            }
        }
    }
}

/* The change in a share since the step before, where there is one with herds. */
static hs_estimate_t
fate_in(const hs_herd_view_t *view, size_t allele, hs_allele_fate_t fate, size_t step)
{
    hs_estimate_t by = hs_fate_by(view, allele, fate, step);
    if (step == 0 || hs_view_step_number(view, HS_DATA_LIVING, step - 1, 0) == 0) {
        return by;
    }
    double living = hs_view_step_number(view, HS_DATA_LIVING, step, 0);
    double change = by.value - hs_fate_by(view, allele, fate, step - 1).value;
    /* Without the subtraction's rounding, if it is a whole number of herds. */
    double herds = change * living;
    herds = fabs(herds - round(herds)) < 1e-6 ? round(herds) : herds;
    return (hs_estimate_t){ herds / living,
                            isnan(herds) ? NAN : hs_binomial_estimate(fabs(herds), living).error };
}

static void
add_fates(hs_rows_t *rows, const hs_herd_view_t *view, hs_label_parts_t label, size_t allele,
          size_t step)
{
    const hs_estimate_t figures[] = {
        fate_in(view, allele, HS_ALLELE_LOST, step),
        hs_fate_by(view, allele, HS_ALLELE_LOST, step),
        fate_in(view, allele, HS_ALLELE_FIXED, step),
        hs_fate_by(view, allele, HS_ALLELE_FIXED, step),
    };
    begin_row(rows, view, hs_fate_generation(view, step));
    hs_rows_text(rows, label.key);
    hs_rows_text(rows, label.name);
    add_values(rows, figures, G_N_ELEMENTS(figures));
    hs_rows_number(rows, hs_view_step_number(view, HS_DATA_LIVING, step, 0));
    add_errors(rows, figures, G_N_ELEMENTS(figures));
}

void
hs_export_fates(const hs_export_job_t *job)
{
    hs_rows_start(job->rows, HS_NAMES("herd", "generation", "gene", "allele", "lost_in", "lost_by",
                                      "fixed_in", "fixed_by", "living_herds",
                                      "lost_in_standard_error", "lost_by_standard_error",
                                      "fixed_in_standard_error", "fixed_by_standard_error"));
    if (job->first == job->end) {
        return;
    }
    hs_herd_view_t view = job->view;
    size_t first = hs_view_step_at(&view, job->first);
    size_t end = hs_view_step_at(&view, job->end - 1) + 1;
    size_t num_alleles = hs_view_labels(&view, HS_ALLELES);
    g_autofree hs_label_parts_t *labels = g_new(hs_label_parts_t, num_alleles);
    for (size_t allele = 0; allele < num_alleles; allele++) {
        labels[allele] = hs_view_label(&view, HS_ALLELES, allele);
    }
    for (view.herd = 0; view.herd < view.scenario->num_herds; view.herd++) {
        for (size_t step = first; step < end && goes_on(job, end - first); step++) {
            for (size_t allele = 0; allele < num_alleles; allele++) {
                if (hs_rows_keep_gene(job->rows, labels[allele].key)) {
                    add_fates(job->rows, &view, labels[allele], allele, step);
                }
            }
        }
    }
}

static void
add_fate_times(hs_rows_t *rows, hs_survivors_t *survivors, const hs_forces_t *forces,
               const hs_gene_labels_t *gene, size_t allele)
{
    const hs_herd_view_t *view = &survivors->stored->view;
    hs_estimate_t undecided = hs_fate_undecided(view, view->last, allele);
    for (hs_allele_fate_t fate = 0; fate < HS_NUM_ALLELE_FATES; fate++) {
        hs_fate_times_t own = hs_fate_times(survivors, forces, gene, allele, fate);
        const hs_estimate_t figures[] = { own.chance, own.at_start, undecided,
                                          own.mean,   own.median,   own.ninth_decile };
        begin_row(rows, view, hs_view_generation(view, view->last));
        hs_rows_text(rows, gene->key);
        hs_rows_text(rows, hs_view_label(view, HS_ALLELES, allele).name);
        hs_rows_text(rows, hs_fate_word(fate));
        add_values(rows, figures, G_N_ELEMENTS(figures));
        hs_rows_number(rows, own.herds);
        add_errors(rows, figures, G_N_ELEMENTS(figures));
        if (own.can_be_undone) {
            hs_findings_add(rows->findings, HS_NOTE, "comes-back", NULL,
                            "Times are empty where a lost allele can come back, as by mutation or "
                            "with parents from outside. The table 'fates' has every generation.");
        } else if (own.unrecorded) {
            hs_findings_add(
                rows->findings, HS_NOTE, "herds-end", NULL,
                "Some herds end, so the times need the others one by one, and are empty "
                "where the file has too little. Run again with 'record: {every: 1, "
                "replicates: all}'.");
        } else if (own.herds > 0 && undecided.value > 0) {
            hs_findings_add(rows->findings, HS_NOTE, "undecided", NULL,
                            "Herds that are still undecided at the end are not in the times, which "
                            "a longer run would make later.");
        }
    }
}

void
hs_export_fate_times(const hs_export_job_t *job)
{
    hs_rows_start(job->rows,
                  HS_NAMES("herd", "generation", "gene", "allele", "fate", "chance", "at_start",
                           "undecided", "mean", "median", "q90", "herds", "chance_standard_error",
                           "at_start_standard_error", "undecided_standard_error",
                           "mean_standard_error", "median_standard_error", "q90_standard_error"));
    g_autoptr(GArray) genes = hs_view_genes(&job->view);
    for (size_t herd = 0; herd < job->view.scenario->num_herds && goes_on(job, 1); herd++) {
        hs_herd_view_t view = hs_view(job->view.results, job->view.point, herd);
        g_autofree hs_forces_t *forces = hs_forces(&view);
        g_auto(hs_stored_t) stored = hs_stored(&view, HS_READ_ALL);
        g_auto(hs_survivors_t) survivors = { .stored = &stored };
        HS_FOR_EACH (const hs_gene_labels_t, gene, genes) {
            bool wanted = gene->gene != NULL && hs_rows_keep_gene(job->rows, gene->key);
            for (size_t k = gene->first[HS_ALLELES]; wanted && k < gene->end[HS_ALLELES]; k++) {
                add_fate_times(job->rows, &survivors, forces, gene, k);
            }
        }
    }
}

static bool
is_unbounded(hs_estimate_t size)
{
    return !isnan(size.value) && isnan(size.error);
}

static void
add_sizes(const hs_export_job_t *job, hs_stored_t *stored)
{
    const hs_herd_view_t *view = &stored->view;
    g_autofree hs_forces_t *forces = hs_forces(view);
    size_t num_genes = 0;
    HS_FOR_EACH (const hs_gene_labels_t, gene, stored->genes) {
        num_genes += hs_gene_marks_drift(forces, gene);
    }
    if (num_genes == 0) {
        hs_findings_add(job->rows->findings, HS_NOTE, "no-markers", NULL,
                        "Where `genes` is 0, no gene off the X is left to drift alone. Give the "
                        "herd one, such as 'genes: {my.marker: A/a}', and run it again.");
    }
    if (forces->open) {
        hs_findings_add(job->rows->findings, HS_NOTE, "open-herd", NULL,
                        "The sizes of a herd that takes parents from outside show that too, and "
                        "not its drift alone.");
    }
    for (size_t record = job->first; record < job->end && goes_on(job, job->end - job->first);
         record++) {
        hs_estimate_t figures[] = { { NAN, NAN }, { NAN, NAN } };
        if (record > view->first) {
            figures[0] = hs_variance_size(stored, forces, record - 1, record);
            figures[1] = hs_inbreeding_rate_size(stored, forces, record - 1, record);
        }
        if (stored->num_replicates > 1 && (is_unbounded(figures[0]) || is_unbounded(figures[1]))) {
            hs_findings_add(job->rows->findings, HS_NOTE, "unsure-size", NULL,
                            "A size with no standard error is mostly luck, and could be any larger "
                            "one. More replicates or a larger 'record: {every: N}' steady it.");
        }
        begin_row(job->rows, view, hs_view_generation(view, record));
        hs_rows_number(job->rows, hs_view_number(view, HS_DATA_TOTAL_HORSES, record, 0) /
                                      hs_view_number(view, HS_DATA_LIVING, record, 0));
        add_values(job->rows, figures, G_N_ELEMENTS(figures));
        hs_rows_number(job->rows, (double) num_genes);
        add_errors(job->rows, figures, G_N_ELEMENTS(figures));
    }
}

void
hs_export_effective_size(const hs_export_job_t *job)
{
    hs_rows_start(job->rows,
                  HS_NAMES("herd", "generation", "horses", "variance", "inbreeding", "genes",
                           "variance_standard_error", "inbreeding_standard_error"));
    g_auto(hs_stored_t) stored = hs_stored(&job->view, HS_READ_ALL);
    note_stored(job, &stored, "The sizes from variance, and the standard errors,");
    for (size_t herd = 0; herd < job->view.scenario->num_herds; herd++) {
        hs_stored_turn_to(&stored, herd);
        add_sizes(job, &stored);
    }
}
