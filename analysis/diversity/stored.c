#include "analysis/diversity/stored.h"

#include "core/text/estimate.h"

/* Counts held at once: of one record at the most, and of a strip of several. */
enum { MOST_COUNTS = 1 << 24, STRIP_COUNTS = 1 << 21 };
/* A glance shares its counts among all the herds and points of the file. */
enum { GLANCE_COUNTS = 1 << 17, MOST_GLANCED = 400 };

static int
allele_place(const hs_herd_view_t *view, const hs_gene_labels_t *gene, const char *name,
             size_t length)
{
    char *const *texts = hs_view_array(view, HS_AXIS_ALLELE)->texts;
    size_t prefix = strlen(gene->key) + 1;
    for (size_t k = gene->first[HS_ALLELES]; k < gene->end[HS_ALLELES]; k++) {
        if (strlen(texts[k]) == prefix + length && memcmp(texts[k] + prefix, name, length) == 0) {
            return (int) (k - gene->first[HS_ALLELES]);
        }
    }
    /* A stallion's Y has no label. */
    return HS_NO_COPY;
}

static void
find_genes(hs_stored_t *self)
{
    const hs_array_t *pairs = hs_view_array(&self->view, HS_AXIS_PAIR);
    g_autoptr(GArray) genes = hs_view_genes(&self->view);
    self->genes = g_array_new(false, false, sizeof(hs_gene_labels_t));
    self->alleles = g_malloc_n(pairs->size, sizeof *self->alleles);
    HS_FOR_EACH (const hs_gene_labels_t, gene, genes) {
        if (gene->gene == NULL || hs_num_alleles(gene) > HS_MAX_ALLELES) {
            continue;
        }
        g_array_append_vals(self->genes, gene, 1);
        for (size_t k = gene->first[HS_PAIRS]; k < gene->end[HS_PAIRS]; k++) {
            const char *name = pairs->texts[k] + strcspn(pairs->texts[k], ":");
            for (int slot = 0; slot < 2; slot++) {
                name += *name != '\0';
                size_t length = strcspn(name, "/");
                self->alleles[k][slot] = allele_place(&self->view, gene, name, length);
                name += length;
            }
        }
    }
}

static hs_stored_t
open_herds(const hs_herd_view_t *view, size_t num_herds, hs_reading_t reading)
{
    size_t pairs = MAX(hs_view_labels(view, HS_PAIRS), 1);
    size_t glanced =
        GLANCE_COUNTS / pairs / view->scenario->num_herds / view->results->study->points->len;
    size_t most = reading == HS_READ_ALL ? MAX(MOST_COUNTS / pairs / num_herds, 1)
                                         : CLAMP(glanced, HS_ENOUGH_HERDS, MOST_GLANCED);
    hs_stored_t self = { *view, .num_herds = num_herds, .strip = 1 };
    self.num_replicates = MIN(hs_view_array(view, HS_AXIS_REPLICATE)->size, most);
    if (reading == HS_READ_ALL) {
        self.strip += STRIP_COUNTS / pairs / num_herds / MAX(self.num_replicates, 1);
    }
    find_genes(&self);
    return self;
}

hs_stored_t
hs_stored(const hs_herd_view_t *view, hs_reading_t reading)
{
    return open_herds(view, 1, reading);
}

hs_stored_t
hs_stored_herds(const hs_herd_view_t *view, hs_reading_t reading)
{
    hs_herd_view_t first = hs_view(view->results, view->point, 0);
    return open_herds(&first, view->scenario->num_herds, reading);
}

static void
drop_blocks(hs_stored_t *self)
{
    g_clear_pointer(&self->blocks[0], hs_array_free);
    g_clear_pointer(&self->blocks[1], hs_array_free);
}

void
hs_stored_turn_to(hs_stored_t *self, size_t herd)
{
    drop_blocks(self);
    self->view = hs_view(self->view.results, self->view.point, herd);
}

void
hs_stored_clear(hs_stored_t *self)
{
    drop_blocks(self);
    g_clear_pointer(&self->genes, g_array_unref);
    g_clear_pointer(&self->alleles, g_free);
}

static bool
holds(const hs_stored_t *self, size_t record)
{
    return self->blocks[0] != NULL && record - self->starts[0] < self->strip;
}

static void
bring_forward(hs_stored_t *self, size_t record)
{
    hs_array_t *block = self->blocks[0];
    size_t start = self->starts[0];
    self->blocks[0] = self->blocks[1];
    self->starts[0] = self->starts[1];
    self->blocks[1] = block;
    self->starts[1] = start;
    if (!holds(self, record)) {
        g_clear_pointer(&self->blocks[0], hs_array_free);
        self->starts[0] = record;
        self->blocks[0] = hs_results_box(
            self->view.results, self->view.point, HS_DATA_PAIR_COUNT,
            (size_t[HS_MAX_RANK]){ 0, self->view.herd, record },
            (size_t[]){ self->num_replicates, self->num_herds, self->strip, SIZE_MAX, 1 });
    }
}

bool
hs_stored_sample(hs_stored_t *self, size_t replicate, size_t herd, size_t record, size_t gene,
                 hs_gene_sample_t *sample)
{
    if (!holds(self, record)) {
        bring_forward(self, record);
    }
    const hs_gene_labels_t *labels = hs_stored_gene(self, gene);
    const double *counts =
        &hs_number_at(self->blocks[0], replicate, herd - self->view.herd, record - self->starts[0]);
    hs_gene_sample_init(sample, hs_num_alleles(labels));
    bool any = false;
    for (size_t k = labels->first[HS_PAIRS]; k < labels->end[HS_PAIRS]; k++) {
        if (counts[k] > 0) {
            hs_gene_sample_add(sample, self->alleles[k][0], self->alleles[k][1], counts[k]);
            any = true;
        }
    }
    return any;
}
