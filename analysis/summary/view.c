#include "analysis/summary/view.h"

#include "sim/results/kept_text.h"

hs_herd_view_t
hs_view(hs_results_t *results, size_t point, size_t herd)
{
    const hs_scenario_t *scenario = results->study->points->pdata[point];
    hs_herd_view_t self = { results, point, herd, scenario,
                            .own = hs_scenario_herd(scenario, herd) };
    self.num_records = hs_view_array(&self, HS_AXIS_GENERATION)->size;
    bool seen = false;
    for (size_t record = 0; record < self.num_records; record++) {
        if (hs_view_number(&self, HS_DATA_LIVING, record, 0) > 0) {
            self.first = seen ? self.first : record;
            self.last = record;
            seen = true;
        }
    }
    /* If every herd ends, the last few stragglers would be a poor picture of them all. */
    double at_first = hs_view_number(&self, HS_DATA_LIVING, self.first, 0);
    bool all_ended = self.last + 1 < self.num_records;
    while (all_ended && self.last > self.first &&
           2 * hs_view_number(&self, HS_DATA_LIVING, self.last, 0) < at_first) {
        self.last--;
    }
    return self;
}

double
hs_view_number(const hs_herd_view_t *self, hs_dataset_t dataset, size_t record, size_t label)
{
    return hs_results_number(self->results, self->point, dataset, self->herd, record, label);
}

double
hs_view_sum(const hs_herd_view_t *self, hs_dataset_t dataset, size_t label)
{
    double sum = 0;
    for (size_t record = 1; record < self->num_records; record++) {
        sum += hs_view_number(self, dataset, record, label);
    }
    return sum;
}

uint32_t
hs_view_generation(const hs_herd_view_t *self, size_t record)
{
    return (uint32_t) hs_view_array(self, HS_AXIS_GENERATION)->numbers[record];
}

size_t
hs_view_labels(const hs_herd_view_t *self, hs_label_kind_t kind)
{
    return hs_view_array(self, hs_label_datasets[kind].axis)->size;
}

hs_label_parts_t
hs_view_label(const hs_herd_view_t *self, hs_label_kind_t kind, size_t index)
{
    const char *text = hs_view_array(self, hs_label_datasets[kind].axis)->texts[index];
    size_t length = strcspn(text, ":");
    g_autofree char *key = g_strndup(text, length);
    const hs_gene_t *gene = hs_catalogue_find(self->scenario->catalogue, key);
    bool is_genes = gene != NULL && g_str_equal(gene->key, key);
    return (hs_label_parts_t){ text,
                               is_genes ? gene->key : hs_results_keep_text(self->results, key),
                               text + length + (text[length] == ':'), gene };
}

bool
hs_view_has_key(const hs_herd_view_t *self, const char *key)
{
    const hs_array_t *labels = hs_view_array(self, HS_AXIS_OUTCOME);
    bool any = false;
    for (size_t k = 0; k < labels->size; k++) {
        any |= g_str_has_prefix(labels->texts[k], key) && labels->texts[k][strlen(key)] == ':';
    }
    return any;
}

const hs_outcome_t *
hs_view_outcome(const hs_herd_view_t *self, size_t index)
{
    hs_label_parts_t label = hs_view_label(self, HS_OUTCOMES, index);
    const hs_classification_t *classification =
        hs_catalogue_class(self->scenario->catalogue, label.key);
    const hs_outcome_t *of_class =
        classification != NULL ? hs_class_outcome(classification, label.name) : NULL;
    int found = label.gene != NULL ? hs_gene_outcome(label.gene, label.name) : -1;
    return of_class == NULL && found >= 0 ? &label.gene->outcomes[found] : of_class;
}

GArray *
hs_view_genes(const hs_herd_view_t *self)
{
    GArray *genes = g_array_new(false, true, sizeof(hs_gene_labels_t));
    g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
    for (hs_label_kind_t kind = 0; kind < HS_NUM_LABEL_KINDS; kind++) {
        for (size_t k = 0; k < hs_view_labels(self, kind); k++) {
            hs_label_parts_t label = hs_view_label(self, kind, k);
            if (kind == HS_ALLELES && !g_hash_table_contains(indices, label.key)) {
                g_array_append_vals(genes,
                                    &(hs_gene_labels_t){ .key = label.key, .gene = label.gene }, 1);
                g_hash_table_insert(indices, (char *) label.key, GSIZE_TO_POINTER(genes->len));
            }
            size_t index = GPOINTER_TO_SIZE(g_hash_table_lookup(indices, label.key));
            if (index > 0) {
                hs_gene_labels_t *own = &g_array_index(genes, hs_gene_labels_t, index - 1);
                own->first[kind] = own->end[kind] == 0 ? k : own->first[kind];
                own->end[kind] = k + 1;
            }
        }
    }
    return genes;
}

double
hs_view_gene_diversity(const hs_herd_view_t *self, size_t record, size_t first, size_t end)
{
    double homozygosity = 0;
    for (size_t allele = first; allele < end; allele++) {
        double mean = hs_view_number(self, HS_DATA_ALLELE_FREQUENCY, record, allele);
        double spread = hs_view_number(self, HS_DATA_ALLELE_SPREAD, record, allele);
        homozygosity += mean * mean + spread * spread;
    }
    return homozygosity > 1 - 1e-12 ? 0 : 1 - homozygosity;
}

double
hs_view_diversity(const hs_herd_view_t *self, size_t record)
{
    double sum = 0;
    size_t num_genes = 0;
    size_t num_alleles = hs_view_labels(self, HS_ALLELES);
    char *const *texts = hs_view_array(self, HS_AXIS_ALLELE)->texts;
    for (size_t first = 0, end = 0; first < num_alleles; first = end) {
        while (end < num_alleles &&
               strncmp(texts[end], texts[first], strcspn(texts[first], ":") + 1) == 0) {
            end++;
        }
        sum += hs_view_gene_diversity(self, record, first, end);
        num_genes += end - first > 1;
    }
    return num_genes > 0 ? sum / (double) num_genes : 0;
}

double
hs_view_lost(const hs_herd_view_t *self, size_t record, size_t allele)
{
    return hs_view_number(self, HS_DATA_ALLELE_LOST, record, allele) /
           hs_view_number(self, HS_DATA_LIVING, record, 0);
}

bool
hs_view_is_infertility(const hs_herd_view_t *self, size_t cause)
{
    const hs_gene_t *gene = hs_catalogue_find(self->scenario->catalogue,
                                              hs_view_array(self, HS_AXIS_CAUSE)->texts[cause]);
    return gene != NULL && gene->kind == HS_KIND_FERTILITY;
}

hs_foals_t
hs_view_foals(const hs_herd_view_t *self)
{
    hs_foals_t foals = { .born = hs_view_sum(self, HS_DATA_TOTAL_BORN, 0),
                         .sold = hs_view_sum(self, HS_DATA_TOTAL_SOLD, 0) };
    const hs_array_t *stages = hs_view_array(self, HS_DATA_CAUSE_STAGE);
    for (size_t cause = 0; cause < stages->size; cause++) {
        *(hs_view_is_infertility(self, cause)          ? &foals.not_conceived
          : strcmp(stages->texts[cause], "birth") == 0 ? &foals.at_birth
                                                       : &foals.at_conception) +=
            hs_view_sum(self, HS_DATA_LOST_BY_GENE, cause);
    }
    foals.conceived = foals.born + foals.at_conception;
    return foals;
}

const double *
hs_view_goal_counts(const hs_herd_view_t *self, hs_dataset_t dataset)
{
    bool own = self->herd == self->scenario->goal.herd;
    const hs_array_t *counts =
        hs_view_array(self, own                                ? dataset
                            : dataset == HS_DATA_GOAL_BY_FOALS ? HS_DATA_HERD_GOAL_BY_FOALS
                                                               : HS_DATA_HERD_GOAL_BY_GENERATION);
    return counts->size == 0 ? NULL : own ? counts->numbers : &hs_number_at(counts, self->herd);
}

double
hs_view_goal_quantile(const hs_herd_view_t *self, hs_dataset_t dataset, double share)
{
    const double *counts = hs_view_goal_counts(self, dataset);
    const hs_array_t *bins = hs_view_array(self, hs_datasets[dataset].axes[0]);
    double reached = 0;
    for (size_t bin = 0; counts != NULL && bin < bins->size; bin++) {
        reached += counts[bin];
        if (reached >= share * (double) self->scenario->replicates - 1e-9) {
            /* The top of the bin, so that "within" is true. */
            return bin + 1 < bins->size ? bins->numbers[bin + 1] - 1 : bins->numbers[bin];
        }
    }
    return NAN;
}

double
hs_view_goal_reached(const hs_herd_view_t *self)
{
    const double *counts = hs_view_goal_counts(self, HS_DATA_GOAL_BY_GENERATION);
    double reached = counts != NULL ? 0 : NAN;
    for (size_t bin = 0; counts != NULL && bin <= self->scenario->generations; bin++) {
        reached += counts[bin];
    }
    return reached / (double) self->scenario->replicates;
}

static bool
has_timeline(const hs_herd_view_t *self)
{
    return hs_view_array(self, HS_AXIS_TIMELINE)->size > 0;
}

size_t
hs_view_steps(const hs_herd_view_t *self)
{
    return has_timeline(self) ? hs_view_array(self, HS_AXIS_TIMELINE)->size : self->num_records;
}

size_t
hs_view_step_at(const hs_herd_view_t *self, size_t record)
{
    return has_timeline(self)
               ? MIN(hs_timeline_step(hs_view_generation(self, record)), hs_view_steps(self) - 1)
               : record;
}

uint32_t
hs_view_step_generation(const hs_herd_view_t *self, size_t step)
{
    hs_dataset_t axis = has_timeline(self) ? HS_AXIS_TIMELINE : HS_AXIS_GENERATION;
    uint32_t generation = (uint32_t) hs_view_array(self, axis)->numbers[step];
    return hs_timeline_generation(self->scenario, hs_timeline_step(generation));
}

double
hs_view_step_number(const hs_herd_view_t *self, hs_dataset_t dataset, size_t step, size_t label)
{
    static const hs_dataset_t in_timeline[HS_NUM_DATASETS] = {
        [HS_DATA_ALLELE_LOST] = HS_DATA_STEP_ALLELE_LOST,
        [HS_DATA_ALLELE_FIXED] = HS_DATA_STEP_ALLELE_FIXED,
        [HS_DATA_LIVING] = HS_DATA_STEP_LIVING,
        [HS_DATA_DIED_OUT] = HS_DATA_STEP_DIED_OUT,
        [HS_DATA_GAVE_UP] = HS_DATA_STEP_GAVE_UP,
        [HS_DATA_TOTAL_BORN] = HS_DATA_STEP_BORN,
        [HS_DATA_TOTAL_SOLD] = HS_DATA_STEP_SOLD,
        [HS_DATA_LOST_BY_GENE] = HS_DATA_STEP_LOST_BY_GENE,
    };
    return hs_view_number(self, has_timeline(self) ? in_timeline[dataset] : dataset, step, label);
}

const char *
hs_view_eyes_note(const hs_herd_view_t *self)
{
    g_autoptr(hs_possible_pairs_t) ever = hs_possible_ever(self->scenario, HS_ALL_HERDS, true);
    if (ever->overwritten != 0 && self->results->fingerprint == NULL) {
        return "The herdsim that made this file did not let coat genes overwrite the eyes, as the "
               "game does. Run the scenario again for its eyes.";
    }
    return ever->overwritten == 0 || hs_scenario_follows_eyes(self->scenario, ever)
               ? NULL
               : "The scenario asks nothing about eyes, so these horses have the eyes that their "
                 "own coats give, and none inherited. 'record: {horses: true}' follows those too.";
}
