#include "sim/results/record_horses.h"

#include "core/horse/overwriting.h"

/* No generation has this number. */
#define SAMPLE_STREAM (UINT64_MAX - 2)

/* The sample takes turns among the first replicates, so that it stands for them all. */
static void
record_sample(hs_sink_t *sink, const hs_batch_t *batch, size_t herd, size_t stage)
{
    const hs_model_t *model = batch->model;
    uint64_t sampled = MIN(model->scenario->replicates, HS_SAMPLE_SIZE);
    uint64_t each = (HS_SAMPLE_SIZE + sampled - 1) / sampled;
    for (uint64_t slot = 0; slot < HS_SAMPLE_SIZE; slot++) {
        uint64_t rep = slot % sampled - batch->first_replicate;
        if (rep >= batch->num_reps) {
            continue;
        }
        hs_headcount_t heads = hs_batch_heads(batch, herd)[rep];
        uint64_t index = (2 * herd + stage) * HS_SAMPLE_SIZE + slot;
        if (slot / sampled >= heads.size) {
            hs_write_text(sink, HS_DATA_SAMPLE_GENOTYPE, index, "");
            hs_write_text(sink, HS_DATA_SAMPLE_EPIGENOME, index, "");
            continue;
        }
        /* Evenly along the herd, which is sorted by sex. */
        uint32_t place =
            (uint32_t) (heads.size <= each ? (slot / sampled + slot % sampled) % heads.size
                                           : slot * heads.size / HS_SAMPLE_SIZE);
        const hs_word_t *row = hs_batch_row(batch, herd, (uint32_t) rep, place);
        hs_horse_t horse = { 0 };
        hs_genome_unpack(&model->genome, row, place < heads.stallions, &horse);
        if (model->eye_askers == NULL) { /* it still gets the eyes that its own coat gives */
            hs_random_t random = hs_random_keyed(model->seed, index, SAMPLE_STREAM, 0);
            hs_horse_found_eyes(&horse, model->scenario->catalogue->eyes, NULL, &random);
        }
        g_autofree char *code = hs_horse_code(&horse, model->scenario->catalogue);
        hs_write_text(sink, HS_DATA_SAMPLE_GENOTYPE, index, code);
        if (model->scenario->bloodlines) {
            g_autofree char *values =
                hs_row_epigenome(&model->genome, row, hs_line_salt(model->seed, slot % sampled));
            hs_write_text(sink, HS_DATA_SAMPLE_EPIGENOME, index, values);
        }
    }
}

/* One herd of one replicate. */
typedef struct {
    const hs_batch_t *batch;
    size_t herd;
    uint32_t rep;
    hs_headcount_t heads;
} replicate_herd_t;

typedef void put_horse_t(const replicate_herd_t *self, uint32_t place, size_t item_bytes,
                         void *items);

static void
put_ids(const replicate_herd_t *self, uint32_t place, size_t item_bytes, void *items)
{
    const hs_word_t *words = hs_batch_row(self->batch, self->herd, self->rep, place) +
                             hs_genome_ids(&self->batch->model->genome);
    const uint64_t ids[HS_NUM_IDS] = {
        [HS_SIRE_ID] = (words[HS_LOW_HALVES] & UINT32_MAX) | words[HS_HIGH_HALVES] << 32,
        [HS_DAM_ID] = words[HS_LOW_HALVES] >> 32 | words[HS_HIGH_HALVES] >> 32 << 32,
        [HS_OWN_ID] = words[HS_OWN_WORD],
    };
    HS_PUT_UNSIGNED(items, item_bytes, HS_NUM_IDS, ids[i])
}

static void
put_pairs(const replicate_herd_t *self, uint32_t place, size_t item_bytes, void *items)
{
    const hs_model_t *model = self->batch->model;
    const hs_word_t *row = hs_batch_row(self->batch, self->herd, self->rep, place);
    const hs_label_t *labels = hs_label_of(&model->labels, HS_PAIRS, 0);
    hs_pair_t pair = 0;
    for (size_t k = 0, gene = 0; k < hs_num_labels(&model->labels, HS_PAIRS); k++) {
        if (k == 0 || labels[k].gene != labels[k - 1].gene) {
            pair = hs_row_pair(row, &model->genome.loci[labels[k].gene->index],
                               place < self->heads.stallions);
        }
        if (labels[k].item == pair) {
            hs_put_unsigned(items, item_bytes, gene++, k);
        }
    }
}

static void
put_values(const replicate_herd_t *self, uint32_t place, size_t item_bytes G_GNUC_UNUSED,
           void *items)
{
    const hs_genome_t *genome = &self->batch->model->genome;
    const hs_word_t *row = hs_batch_row(self->batch, self->herd, self->rep, place);
    uint64_t salt =
        hs_line_salt(self->batch->model->seed, self->batch->first_replicate + self->rep);
    for (size_t line = 0; line < genome->num_lines - genome->num_markers; line++) {
        const hs_locus_t *locus = genome->lines[line].locus;
        int shown = hs_shown_side(locus, row[2 * locus->word], row[2 * locus->word + 1],
                                  hs_row_descent(genome, row, line, 0),
                                  hs_row_descent(genome, row, line, 1), salt);
        for (int slot = 0; slot < 2; slot++) {
            bool held =
                hs_allele_holds_values(locus->gene, hs_row_allele(row, locus, shown ^ slot));
            ((float *) items)[2 * line + slot] =
                held ? hs_descent_value(hs_row_descent(genome, row, line, shown ^ slot)) : NAN;
        }
    }
}

/* `level` is that of the dataset's axis of places, and `block` counts the axes before it. */
static void
record_each(hs_sink_t *sink, const replicate_herd_t *herd, hs_dataset_t dataset, int level,
            uint64_t block, put_horse_t *put)
{
    size_t horse_bytes = (size_t) hs_schema_bytes(sink->schema, dataset, level + 1);
    size_t places = horse_bytes > 0 ? sink->schema->lengths[hs_datasets[dataset].axes[level]] : 0;
    g_autofree char *buffer = g_malloc(horse_bytes * MIN(places, HS_SEGMENT));
    for (uint32_t first = 0; first < places; first += HS_SEGMENT) {
        size_t count = MIN(places - first, HS_SEGMENT);
        memset(buffer, 0, count * horse_bytes);
        for (uint32_t i = 0; i < count && first + i < herd->heads.size; i++) {
            put(herd, first + i, sink->schema->item_bytes[dataset], buffer + i * horse_bytes);
        }
        hs_sink_write(sink, dataset,
                      block * hs_schema_bytes(sink->schema, dataset, level) +
                          (uint64_t) first * horse_bytes,
                      buffer, count * horse_bytes);
    }
}

void
hs_record_horses(hs_sink_t *sink, const hs_batch_t *batch, uint32_t kept)
{
    const hs_scenario_t *scenario = batch->model->scenario;
    uint32_t generation = batch->next_generation - 1;
    bool at_stage[2] = { generation == 0, hs_batch_done(batch) };
    bool finals = scenario->record_horses && at_stage[1];
    uint32_t num_reps = finals || scenario->record_pedigree ? kept : 0;
    for (size_t h = 0; h < scenario->num_herds; h++) {
        for (size_t stage = 0; stage < 2 && batch->first_replicate < HS_SAMPLE_SIZE; stage++) {
            if (at_stage[stage]) {
                record_sample(sink, batch, h, stage);
            }
        }
        for (uint32_t rep = 0; rep < num_reps; rep++) {
            replicate_herd_t herd = { batch, h, rep, hs_batch_heads(batch, h)[rep] };
            uint64_t block = (batch->first_replicate + rep) * scenario->num_herds + h;
            record_each(sink, &herd, HS_DATA_PEDIGREE, 3,
                        block * (scenario->generations + 1) + generation, put_ids);
            if (finals) {
                record_each(sink, &herd, HS_DATA_FINAL_PAIRS, 2, block, put_pairs);
                record_each(sink, &herd, HS_DATA_FINAL_VALUES, 2, block, put_values);
            }
        }
    }
}
