#include "sim/results/schema.h"

enum { EPIGENOME_SEGMENT_BYTES = 200 };

/* In any generation, or in the last. */
static uint32_t
largest_herd(const hs_scenario_t *scenario, bool at_end)
{
    uint32_t size = 0;
    for (size_t h = 0; h < scenario->num_herds; h++) {
        const hs_herd_t *herd = hs_scenario_herd(scenario, h);
        size = MAX(size, at_end ? hs_herd_regime(herd, scenario->generations)->size
                                : hs_herd_capacity(herd));
    }
    return size;
}

static size_t
foal_bins(const hs_model_t *model)
{
    const hs_scenario_t *scenario = model->scenario;
    double most = 2.0 * model->capacity * scenario->generations * (double) scenario->max_foals;
    return hs_foal_bin((uint64_t) MIN(most, 0x1p63)) + 1;
}

static const char *
number_name(size_t number)
{
    return number < HS_NUM_STATS ? hs_stat_names[number]
                                 : HS_NAMES("bay-spread", "inbreeding", "founder-copies",
                                            "hue-lines")[number - HS_NUM_STATS];
}

hs_axis_label_t
hs_schema_label(const hs_schema_t *self, hs_dataset_t dataset, size_t i)
{
    const hs_model_t *model = self->model;
    const hs_scenario_t *scenario = model->scenario;
    const hs_labels_t *labels = &model->labels;
    const hs_hazards_t *hazards = &model->hazards;
    const hs_line_t *lines = model->genome.lines;
    switch (dataset) {
#define NUMBER_AXIS(id, name, domain, when, length, value)                                         \
    case id:                                                                                       \
        return (hs_axis_label_t){ .number = (value) };
#define TEXT_LABELS(id, name, when, axis, length, ...)                                             \
    case id:                                                                                       \
        return (hs_axis_label_t){ .text = g_strconcat(__VA_ARGS__, NULL) };
#include "sim/results/datasets.def"
    default:
        g_assert_not_reached();
    }
}

double
hs_dataset_highest(hs_dataset_t dataset, const hs_scenario_t *scenario)
{
    switch (hs_datasets[dataset].domain) {
    case HS_DOMAIN_SHARE:
        return 1 + 1e-6;
    case HS_DOMAIN_GENERATIONS:
        return scenario->generations;
    case HS_DOMAIN_REPLICATES:
        return (double) scenario->replicates;
    case HS_DOMAIN_ALL_HORSES:
        return largest_herd(scenario, false) * (double) scenario->replicates;
    case HS_DOMAIN_HORSES:
        return largest_herd(scenario, false);
    case HS_DOMAIN_COPIES:
        return 2.0 * largest_herd(scenario, false);
    default:
        return hs_datasets[dataset].item == HS_UNSIGNED ? 0x1p63 : INFINITY;
    }
}

static size_t
narrowest(double most)
{
    return most <= UINT8_MAX ? 1 : most <= UINT16_MAX ? 2 : most <= UINT32_MAX ? 4 : 8;
}

/* Room for the longest genotype code, where a segment is "horsegenetics.key=a/b-". */
static size_t
code_bytes(const hs_genome_t *genome)
{
    size_t bytes = 1;
    for (size_t g = 0; g < genome->num_loci - genome->num_markers; g++) {
        const hs_locus_t *locus = &genome->loci[g];
        size_t token = 0;
        for (unsigned code = 0; code < locus->num_codes; code++) {
            token = MAX(token, strlen(locus->gene->alleles[locus->alleles[code]]));
        }
        /* A horse of the sample gets its eyes even where the engine leaves them out. */
        bool eye = hs_eye_locus(genome->catalogue->eyes, locus->gene) != 0;
        for (size_t allele = 0; eye && allele < locus->gene->num_alleles; allele++) {
            token = MAX(token, strlen(locus->gene->alleles[allele]));
        }
        if (eye || locus->gene->sex_linked || hs_locus_varies(locus)) {
            bytes += strlen(HS_GAME_PREFIX "=/-") + strlen(locus->gene->key) + 2 * MAX(token, 1);
        }
    }
    return bytes;
}

static size_t
item_bytes(const hs_schema_t *self, hs_dataset_t dataset)
{
    const hs_model_t *model = self->model;
    const hs_scenario_t *scenario = model->scenario;
    if (hs_datasets[dataset].fill == HS_FILL_LABELS) {
        size_t length = self->lengths[dataset];
        /* R reads single bytes as raw, not as numbers. */
        return hs_datasets[dataset].item == HS_TEXT ? sizeof(uint64_t)
               : length > 0
                   ? MAX(narrowest((double) hs_schema_label(self, dataset, length - 1).number), 2)
                   : 2;
    }
    /* A try loses two foals at the most, as twins. */
    double foals =
        2.0 * largest_herd(scenario, false) * (double) scenario->max_foals * scenario->record_every;
    switch (hs_datasets[dataset].domain) {
    case HS_DOMAIN_REPLICATES:
    case HS_DOMAIN_HORSES:
    case HS_DOMAIN_COPIES:
        return narrowest(hs_dataset_highest(dataset, scenario));
    case HS_DOMAIN_FLOAT:
        return sizeof(float);
    case HS_DOMAIN_STATUS:
        return 1;
    case HS_DOMAIN_LOST:
        return narrowest(model->hazards.causes->len > 0 ? foals : 0);
    case HS_DOMAIN_SOLD:
        return narrowest(hs_any_regime(scenario, hs_regime_sells) ? foals : 0);
    case HS_DOMAIN_PAIR:
        return narrowest((double) hs_num_labels(&model->labels, HS_PAIRS));
    case HS_DOMAIN_ID:
        return narrowest(2 * (scenario->generations + 1.0) * model->capacity + 1);
    case HS_DOMAIN_GENOTYPE:
        return code_bytes(&model->genome);
    case HS_DOMAIN_EPIGENOME:
        return 1 + EPIGENOME_SEGMENT_BYTES * (model->genome.num_lines - HS_NUM_MARKERS);
    case HS_DOMAIN_VERDICT:
        return sizeof "inconclusive";
    case HS_DOMAIN_EXPLANATION:
        return HS_EXPLANATION_BYTES;
    default:
        return sizeof(uint64_t);
    }
}

static void
size_datasets(hs_schema_t *self, uint64_t kept_replicates)
{
    const hs_model_t *model = self->model;
    const hs_scenario_t *scenario = model->scenario;
    const bool present[] = {
        [HS_PRESENT_ALWAYS] = true,
        [HS_PRESENT_IN_NEW_FILES] = true,
        [HS_PRESENT_WITH_HERDS] = scenario->num_herds > 1,
        [HS_PRESENT_WITH_BLOODLINES] = scenario->bloodlines,
        [HS_PRESENT_WITH_HUES] = scenario->bloodlines && model->lines.hue != NULL,
        [HS_PRESENT_WITH_TIMELINE] = model->timeline.num_steps > 0,
        [HS_PRESENT_WITH_GOAL] = scenario->goal.selector != NULL,
        [HS_PRESENT_WITH_HORSES] = scenario->record_horses,
        [HS_PRESENT_WITH_VALUES] = scenario->record_horses && scenario->bloodlines,
        [HS_PRESENT_WITH_PEDIGREE] = scenario->record_pedigree,
        [HS_PRESENT_WITH_PACKS] = scenario->wild_breeds->len > 0,
    };
    const hs_labels_t *labels = &model->labels;
    const hs_hazards_t *hazards = &model->hazards;
    const size_t lengths[HS_NUM_DATASETS] = {
#define NUMBER_AXIS(id, name, domain, when, length, ...) [id] = (length),
#define TEXT_LABELS(id, name, when, axis, length, ...) [id] = (length),
#include "sim/results/datasets.def"
    };
    for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        if (present[hs_datasets[dataset].presence]) {
            self->lengths[dataset] = lengths[dataset];
            self->item_bytes[dataset] = item_bytes(self, dataset);
        }
    }
}

/* Tries the schema with none and with one, to see what each costs. */
static uint64_t
default_kept_replicates(hs_schema_t *self, size_t num_points)
{
    /* A point may go past its share of the file, for enough herds to draw a chart's band. */
    const double file_bytes = 100e6, enough = 20, bytes_for_enough = 10e6;
    const hs_scenario_t *scenario = self->model->scenario;
    size_datasets(self, 0);
    self->item_bytes[HS_AXIS_REPLICATE] = 0;
    double without = hs_schema_total_bytes(self);
    self->lengths[HS_AXIS_REPLICATE] = 1;
    double each = hs_schema_total_bytes(self) - without;
    double fit =
        fmax(file_bytes / (double) num_points / each, fmin(enough, bytes_for_enough / each));
    /* Horses that were asked for are kept for one replicate, however many they are. */
    return MAX((uint64_t) fit, (uint64_t) (scenario->record_horses || scenario->record_pedigree));
}

void
hs_schema_init(hs_schema_t *self, const hs_model_t *model, size_t num_points)
{
    const hs_scenario_t *scenario = model->scenario;
    *self = (hs_schema_t){ .model = model };
    uint64_t kept = scenario->record_replicates >= 0 ? (uint64_t) scenario->record_replicates
                                                     : default_kept_replicates(self, num_points);
    size_datasets(self, MIN(kept, scenario->replicates));
}

uint64_t
hs_schema_bytes(const hs_schema_t *self, hs_dataset_t dataset, int level)
{
    uint64_t bytes = self->item_bytes[dataset];
    for (; level < hs_datasets[dataset].rank; level++) {
        bytes *= self->lengths[hs_datasets[dataset].axes[level]];
    }
    return bytes;
}

double
hs_schema_total_bytes(const hs_schema_t *self)
{
    double total = 0;
    for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        /* In two factors, since a run that is refused for its size can pass 2^64. */
        total += (double) self->lengths[hs_datasets[dataset].axes[0]] *
                 (double) hs_schema_bytes(self, dataset, 1);
    }
    return total;
}
