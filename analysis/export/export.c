/* Which table is meant, and which of its rows. */
#include "analysis/export/genotypes.h"

enum {
    /* What a table can be narrowed by. */
    PER_GENE = 1,
    PER_GENERATION = 2,
    PER_REPLICATE = 4,
    FOREIGN = 8,       /* it is another program's file */
    BETWEEN_HERDS = 16 /* it compares them, at each gene and over all together */
};

typedef struct {
    const char *name;
    hs_exporter_t *add_rows;
    int traits;
    hs_label_kind_t kind;
    hs_dataset_t needs;              /* an axis that some point must have, */
    const char *field;               /* or else the scenario lacks this; NULL if it needs none */
    void (*finish)(hs_rows_t *rows); /* after the last point; or NULL */
} table_t;

#define COUNTS(of)                                                                                 \
    hs_export_counts, PER_GENE | PER_GENERATION | PER_REPLICATE, of, HS_AXIS_REPLICATE,            \
        .field = "record: {replicates: all}"
#define PEDIGREE .needs = HS_AXIS_PEDIGREE_ROLE, .field = "record: {pedigree: true}"
#define GENOTYPES                                                                                  \
    hs_gather_genotypes, PER_GENE | PER_REPLICATE | FOREIGN, .needs = HS_AXIS_FINAL_PLACE,         \
                                                             .field = "record: {horses: true}"

static const table_t TABLES[] = {
    { "alleles", hs_export_shares, PER_GENE | PER_GENERATION, .kind = HS_ALLELES },
    { "pairs", hs_export_shares, PER_GENE | PER_GENERATION, .kind = HS_PAIRS },
    { "outcomes", hs_export_shares, PER_GENE | PER_GENERATION, .kind = HS_OUTCOMES },
    { "checks", hs_export_checks, .traits = 0 },
    { "horses", hs_export_horses, .traits = PER_GENERATION | PER_REPLICATE },
    { "herds", hs_export_herds, .traits = PER_GENERATION },
    { "losses", hs_export_losses, .traits = PER_GENE | PER_GENERATION },
    { "diversity", hs_export_diversity, .traits = PER_GENE | PER_GENERATION },
    { "fst", hs_export_fst, PER_GENE | PER_GENERATION | BETWEEN_HERDS, .needs = HS_DATA_FST,
      .field = "herds" },
    { "fates", hs_export_fates, .traits = PER_GENE | PER_GENERATION },
    { "fate-times", hs_export_fate_times, .traits = PER_GENE },
    { "effective-size", hs_export_effective_size, .traits = PER_GENERATION },
    { "allele-counts", COUNTS(HS_ALLELES) },
    { "pair-counts", COUNTS(HS_PAIRS) },
    { "outcome-counts", COUNTS(HS_OUTCOMES) },
    { "bloodlines", hs_export_numbers, PER_GENERATION, .needs = HS_AXIS_NUMBER,
      .field = "bloodlines: true" },
    { "pedigree", hs_export_pedigree, PER_GENERATION | PER_REPLICATE, PEDIGREE },
    { "genepop", GENOTYPES, .finish = hs_write_genepop },
    { "vcf", GENOTYPES, .finish = hs_write_vcf },
    { "fam", hs_export_fam, PER_REPLICATE | FOREIGN, PEDIGREE },
};

/* The first option that was given and does not apply to the table, or NULL. */
static const char *
unfit_option(const table_t *table, const hs_export_request_t *options)
{
    return options->gene != NULL && !(table->traits & PER_GENE)               ? "--gene"
           : options->generation != NULL && !(table->traits & PER_GENERATION) ? "--generation"
           : options->replicate != NULL && !(table->traits & PER_REPLICATE)   ? "--replicate"
                                                                              : NULL;
}

static const table_t *
find_table(hs_results_t *results, const hs_export_request_t *options, GError **error)
{
    const char *names[G_N_ELEMENTS(TABLES) + 1] = { NULL };
    const table_t *table = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        names[i] = TABLES[i].name;
        table = hs_same_name(options->table, names[i]) ? &TABLES[i] : table;
    }
    bool held = table != NULL && table->field == NULL;
    for (size_t point = 0; table != NULL && point < results->study->points->len; point++) {
        held = held || hs_results_array(results, point, table->needs)->size > 0;
    }
    if (table == NULL) {
        g_autofree char *all = hs_list_text(names, "and");
        (void) hs_fail(error, "there is no table '%s'. The tables are %s.", options->table, all);
    } else if (!held && (table->traits & BETWEEN_HERDS)) {
        (void) hs_fail(error, "%s has one herd, and Fst compares several. Give the scenario '%s'.",
                       results->path, table->field);
    } else if (!held) {
        (void) hs_fail(error, "%s has no %s%s. Put '%s' in the scenario and run it again.",
                       results->path, table->traits & FOREIGN ? "record of the horses for " : "",
                       table->name, table->field);
    } else if (unfit_option(table, options) != NULL) {
        (void) hs_fail(error, "the table '%s' cannot be narrowed by %s.", table->name,
                       unfit_option(table, options));
    } else if (options->form == HS_EXPORT_MARKDOWN && (table->traits & FOREIGN)) {
        (void) hs_fail(error, "'%s' is another program's file, so leave out --markdown.",
                       table->name);
    } else {
        return table;
    }
    return NULL;
}

static bool
find_gene(const hs_catalogue_t *catalogue, const char *typed, const char **key, GError **error)
{
    if (typed == NULL || hs_same_name(typed, "trait") || hs_same_name(typed, HS_LOOK_KEY)) {
        *key = typed == NULL ? NULL : hs_same_name(typed, "trait") ? "trait" : HS_LOOK_KEY;
        return true;
    }
    const hs_classification_t *classification = hs_catalogue_class(catalogue, typed);
    const hs_gene_t *gene =
        classification == NULL ? hs_catalogue_require(catalogue, typed, error) : NULL;
    *key = classification != NULL ? classification->key : gene != NULL ? gene->key : NULL;
    g_prefix_error(error, "--gene: ");
    return *key != NULL;
}

static bool
find_replicate(hs_results_t *results, const char *typed, int64_t *replicate, GError **error)
{
    size_t most = 0;
    for (size_t point = 0; typed != NULL && point < results->study->points->len; point++) {
        most = MAX(most, hs_results_array(results, point, HS_AXIS_REPLICATE)->size);
    }
    uint64_t number = 0;
    if (typed != NULL && (!hs_parse_count(typed, 0, UINT32_MAX, &number, NULL) || number >= most)) {
        return hs_fail(error,
                       "--replicate: %s stores %s of them one by one, counted from 0, and '%s' is "
                       "not one of them.",
                       results->path, hs_count_text(most).text, typed);
    }
    *replicate = typed != NULL ? (int64_t) number : -1;
    return true;
}

/* In a sweep, a point that did not record the generation has no rows. */
static bool
find_records(hs_export_job_t *job, const char *typed, GError **error)
{
    job->end = job->view.num_records;
    if (typed == NULL || hs_same_name(typed, "last")) {
        job->first = typed != NULL ? job->end - 1 : 0;
        return true;
    }
    uint64_t generation = 0;
    if (!hs_parse_count(typed, 0, HS_MAX_GENERATIONS, &generation, error)) {
        g_prefix_error(error, "--generation takes a number or 'last': ");
        return false;
    }
    job->first = 0;
    while (job->first < job->end && hs_view_generation(&job->view, job->first) != generation) {
        job->first++;
    }
    job->end = MIN(job->first + 1, job->end);
    return true;
}

static void
add_points(hs_results_t *results, const table_t *table, hs_rows_t *rows)
{
    const hs_export_request_t *options = rows->options;
    bool for_wiki = options->form == HS_EXPORT_MARKDOWN && table->add_rows == hs_export_shares;
    bool recorded = false;
    hs_export_job_t job = { rows, hs_view(results, 0, 0), .kind = table->kind };
    for (size_t point = 0; point < results->study->points->len && rows->error == NULL; point++) {
        hs_progress_t step = hs_progress_next(options->progress, 1,
                                              (double) (results->study->points->len - 1 - point));
        job.progress = &step;
        job.view = hs_view(results, point, 0);
        if (find_records(&job, options->generation, &rows->error)) {
            recorded |= job.first < job.end;
            (for_wiki ? hs_export_wiki : table->add_rows)(&job);
        }
    }
    if (rows->error == NULL && hs_results_check(results, &rows->error) && !recorded) {
        (void) hs_fail(&rows->error,
                       "%s has no generation %s. It holds generations 0 to %u, in steps of %u.",
                       results->path, options->generation, job.view.scenario->generations,
                       job.view.scenario->record_every);
    }
    if (rows->error == NULL && table->finish != NULL) {
        table->finish(rows);
    }
    if (rows->error == NULL && rows->count == 0) {
        hs_findings_add(rows->findings, HS_NOTE, "no-rows", NULL, "The table has no rows%s.",
                        options->gene != NULL ? " for that gene" : "");
    }
}

bool
hs_export_table(hs_results_t *results, const hs_export_request_t *options, hs_node_t *data,
                GPtrArray *findings, GError **error)
{
    const table_t *table = find_table(results, options, error);
    bool overall = table != NULL && (table->traits & BETWEEN_HERDS) && options->gene != NULL &&
                   hs_same_name(options->gene, HS_ALL_KEY);
    const char *gene = overall ? HS_ALL_KEY : NULL;
    int64_t replicate = -1;
    if (table == NULL ||
        !(overall || find_gene(results->study->catalogue, options->gene, &gene, error)) ||
        !find_replicate(results, options->replicate, &replicate, error)) {
        return false;
    }
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) csv = g_string_new("");
    g_autofree hs_written_share_t *written = g_new0(hs_written_share_t, 1 << HS_WRITTEN_BITS);
    g_autoptr(hs_answer_t) answer = hs_answer_new();
    g_autoptr(hs_genotypes_t) genotypes = hs_genotypes_new();
    hs_rows_t rows = {
        options,    results->study,     findings,        gene, replicate, genotypes, columns,
        .csv = csv, .written = written, .answer = answer
    };
    hs_node_t *names = NULL;
    if (options->form == HS_EXPORT_JSON) {
        hs_json_text(data, "table", table->name);
    }
    if (options->form == HS_EXPORT_JSON && !(table->traits & FOREIGN)) {
        names = hs_json_list(data, "columns");
        rows.list = hs_json_list(data, "rows");
    }
    add_points(results, table, &rows);
    for (size_t i = 0; names != NULL && i < columns->len; i++) {
        hs_json_text(names, NULL, columns->pdata[i]);
    }
    if (options->form == HS_EXPORT_MARKDOWN && rows.error == NULL) {
        g_autofree char *text = hs_answer_markdown(answer);
        options->write(text, strlen(text), options->data, &rows.error);
    }
    if (options->form == HS_EXPORT_JSON && (table->traits & FOREIGN)) {
        hs_json_text(data, "text", csv->str);
    } else {
        hs_rows_flush(&rows);
    }
    if (rows.error != NULL) {
        g_propagate_error(error, rows.error);
    }
    return rows.error == NULL;
}
