#include "analysis/export/final_horses.h"

/* What a label among the pairs stands for. */
typedef struct {
    const hs_gene_t *gene;
    hs_pair_t pair;
} gene_pair_t;

static GArray *
read_labels(const hs_export_job_t *job)
{
    GArray *pairs = g_array_new(false, true, sizeof(gene_pair_t));
    for (size_t k = 0; k < hs_view_labels(&job->view, HS_PAIRS); k++) {
        hs_label_parts_t label = hs_view_label(&job->view, HS_PAIRS, k);
        gene_pair_t entry = { label.gene, 0 };
        if (entry.gene == NULL || !hs_gene_parse_pair(entry.gene, label.name, &entry.pair, NULL)) {
            hs_findings_add(job->rows->findings, HS_WARNING, "unknown-pair", NULL,
                            "This herdsim does not know %s, so the horses lack it.", label.text);
            entry.gene = NULL;
        }
        g_array_append_val(pairs, entry);
    }
    return pairs;
}

hs_final_horses_t
hs_final_horses(const hs_export_job_t *job, hs_dataset_t beside)
{
    hs_replicates_t replicates = hs_export_replicates(job);
    return (hs_final_horses_t){ .view = job->view,
                                .replicate = replicates.first,
                                .job = job,
                                .beside_dataset = beside,
                                .replicates = replicates,
                                .labels = read_labels(job) };
}

static void
drop_replicate(hs_final_horses_t *self)
{
    g_clear_pointer(&self->pairs, hs_array_free);
    g_clear_pointer(&self->horses, hs_array_free);
    g_clear_pointer(&self->stallions, hs_array_free);
    g_clear_pointer(&self->beside, hs_array_free);
}

void
hs_final_horses_clear(hs_final_horses_t *self)
{
    drop_replicate(self);
    g_array_unref(self->labels);
}

static double
at_end(const hs_final_horses_t *self, const hs_array_t *counts)
{
    return hs_number_at(counts, 0, self->view.herd, self->view.num_records - 1);
}

static void
read_horse(hs_final_horses_t *self)
{
    hs_horse_init(&self->horse, self->view.scenario->catalogue,
                  (double) self->place < at_end(self, self->stallions));
    for (size_t gene = 0; self->pairs->size > 0 && gene < self->pairs->shape[3]; gene++) {
        size_t label = (size_t) hs_number_at(self->pairs, 0, self->view.herd, self->place, gene);
        if (label >= self->labels->len) {
            self->view.results->damaged = true;
            continue;
        }
        const gene_pair_t *entry = &g_array_index(self->labels, gene_pair_t, label);
        if (entry->gene != NULL) {
            self->horse.pairs[entry->gene->index] = entry->pair;
        }
    }
}

bool
hs_next_final_horse(hs_final_horses_t *self)
{
    const hs_export_job_t *job = self->job;
    size_t num_herds = self->view.scenario->num_herds;
    for (self->place++; self->replicate < self->replicates.end; self->replicate++) {
        if (self->pairs == NULL) {
            self->pairs = hs_export_slice(job, HS_DATA_FINAL_PAIRS, self->replicate);
            self->horses = hs_export_slice(job, HS_DATA_HORSES, self->replicate);
            self->stallions = hs_export_slice(job, HS_DATA_STALLIONS, self->replicate);
            self->beside = hs_export_slice(job, self->beside_dataset, self->replicate);
            self->view.herd = self->place = 0;
        }
        if (job->rows->error != NULL) {
            return false;
        }
        for (; self->view.herd < num_herds; self->view.herd++, self->place = 0) {
            size_t size = MIN((size_t) at_end(self, self->horses), self->pairs->shape[2]);
            if (self->place < size) {
                hs_progress_add(job->progress,
                                self->replicates.share / ((double) size * (double) num_herds));
                read_horse(self);
                return true;
            }
        }
        drop_replicate(self);
    }
    return false;
}
