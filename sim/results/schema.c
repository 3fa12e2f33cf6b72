#include "sim/results/schema.h"

_Static_assert(HS_DATA_CHECK_VERDICT == HS_DATA_CHECK_NUMBERS + HS_NUM_CHECK_NUMBERS, "check sets");

const char *const hs_verdict_names[] = { "pass", "fail", "inconclusive", NULL };

enum { DEFAULT_RECORD_BYTES = 100 * 1000 * 1000 };

#define R HS_AXIS_REPLICATE
#define H HS_AXIS_HERD
#define T HS_AXIS_GENERATION
#define SET(optional, name, item, ...)                                                             \
    {                                                                                              \
        name, item, sizeof((int[]){ __VA_ARGS__ }) / sizeof(int), { __VA_ARGS__ }, optional        \
    }
#define ALWAYS(...) SET(false, __VA_ARGS__)
#define MAYBE(...) SET(true, __VA_ARGS__)
#define AXIS(optional, axis, name, item) [axis] = SET(optional, name, item, axis)
#define BY_LABEL(set, suffix, item, ...)                                                           \
    [set] = ALWAYS("allele_" suffix, item, __VA_ARGS__, HS_AXIS_ALLELE),                           \
    ALWAYS("pair_" suffix, item, __VA_ARGS__, HS_AXIS_PAIR),                                       \
    ALWAYS("outcome_" suffix, item, __VA_ARGS__, HS_AXIS_OUTCOME)
#define OF_CHECK(name, item) ALWAYS("checks/" name, item, HS_AXIS_CHECK)

const hs_dataset_t hs_timeline_datasets[HS_NUM_TIMELINE_SETS] = {
    HS_DATA_LOST + HS_ALLELES, HS_DATA_LIVING,     HS_DATA_DIED_OUT,     HS_DATA_GAVE_UP,
    HS_DATA_TOTAL_BORN,        HS_DATA_TOTAL_SOLD, HS_DATA_LOST_BY_GENE,
};

const hs_dataset_info_t hs_datasets[HS_NUM_DATASETS] = {
    AXIS(false, R, "replicate", HS_UNSIGNED),
    AXIS(false, H, "herd", HS_TEXT),
    AXIS(false, T, "generation", HS_UNSIGNED),
    AXIS(false, HS_AXIS_ALLELE, "allele", HS_TEXT),
    AXIS(false, HS_AXIS_PAIR, "pair", HS_TEXT),
    AXIS(false, HS_AXIS_OUTCOME, "outcome", HS_TEXT),
    AXIS(false, HS_AXIS_CAUSE, "cause", HS_TEXT),
    AXIS(false, HS_AXIS_CHECK, "checks/name", HS_TEXT),
    AXIS(false, HS_AXIS_STAGE, "sample/stage", HS_TEXT),
    AXIS(false, HS_AXIS_SAMPLE, "sample/horse", HS_UNSIGNED),
    AXIS(true, HS_AXIS_NUMBER, "number", HS_TEXT),
    AXIS(true, HS_AXIS_HUE, "hue", HS_UNSIGNED),
    AXIS(true, HS_AXIS_RANK, "line_rank", HS_UNSIGNED),
    AXIS(true, HS_AXIS_GOAL_GENERATION, "goal/generations", HS_UNSIGNED),
    AXIS(true, HS_AXIS_GOAL_FOALS, "goal/foals", HS_UNSIGNED),
    AXIS(true, HS_AXIS_FINAL_PLACE, "final/place", HS_UNSIGNED),
    AXIS(true, HS_AXIS_FINAL_GENE, "final/gene", HS_TEXT),
    AXIS(true, HS_AXIS_FINAL_VALUE, "final/value", HS_TEXT),
    AXIS(true, HS_AXIS_FINAL_SLOT, "final/slot", HS_UNSIGNED),
    AXIS(true, HS_AXIS_PEDIGREE_GENERATION, "pedigree/born", HS_UNSIGNED),
    AXIS(true, HS_AXIS_PEDIGREE_PLACE, "pedigree/place", HS_UNSIGNED),
    AXIS(true, HS_AXIS_PEDIGREE_ROLE, "pedigree/role", HS_TEXT),
    AXIS(true, HS_AXIS_TIMELINE, "timeline/generations", HS_UNSIGNED),
    [HS_DATA_CAUSE_STAGE] = ALWAYS("cause_stage", HS_TEXT, HS_AXIS_CAUSE),

    BY_LABEL(HS_DATA_FREQUENCY, "frequency", HS_REAL, H, T),
    BY_LABEL(HS_DATA_SPREAD, "spread", HS_REAL, H, T),
    BY_LABEL(HS_DATA_LOST, "lost", HS_UNSIGNED, H, T),
    BY_LABEL(HS_DATA_FIXED, "fixed", HS_UNSIGNED, H, T),
    [HS_DATA_LIVING] = ALWAYS("living_herds", HS_UNSIGNED, H, T),
    [HS_DATA_DIED_OUT] = ALWAYS("died_out", HS_UNSIGNED, H, T),
    [HS_DATA_GAVE_UP] = ALWAYS("gave_up", HS_UNSIGNED, H, T),
    [HS_DATA_TOTAL_HORSES] = ALWAYS("total_horses", HS_UNSIGNED, H, T),
    [HS_DATA_TOTAL_STALLIONS] = ALWAYS("total_stallions", HS_UNSIGNED, H, T),
    [HS_DATA_TOTAL_BORN] = ALWAYS("total_born", HS_UNSIGNED, H, T),
    [HS_DATA_TOTAL_SOLD] = ALWAYS("total_sold", HS_UNSIGNED, H, T),
    [HS_DATA_STUCK_KEPT] = ALWAYS("stuck_kept", HS_UNSIGNED, H, T),
    [HS_DATA_STUCK_TRIED] = ALWAYS("stuck_tried", HS_UNSIGNED, H, T),
    [HS_DATA_LOST_BY_GENE] = ALWAYS("lost_by_gene", HS_UNSIGNED, H, T, HS_AXIS_CAUSE),
    [HS_DATA_NUMBER_MEAN] = MAYBE("number_mean", HS_REAL, H, T, HS_AXIS_NUMBER),
    [HS_DATA_NUMBER_SPREAD] = MAYBE("number_spread", HS_REAL, H, T, HS_AXIS_NUMBER),
    [HS_DATA_NUMBER_DEVIATION] = MAYBE("number_deviation", HS_REAL, H, T, HS_AXIS_NUMBER),
    [HS_DATA_NUMBER_IN_BAND] = MAYBE("number_in_band", HS_REAL, H, T, HS_AXIS_NUMBER),
    [HS_DATA_HUE_HORSES] = MAYBE("hue_horses", HS_UNSIGNED, H, T, HS_AXIS_HUE),
    [HS_DATA_EFFECTIVE_SIZE] = MAYBE("effective_size", HS_REAL, H, T),
    [HS_DATA_TIMELINE] =
        MAYBE("timeline/allele_lost", HS_UNSIGNED, H, HS_AXIS_TIMELINE, HS_AXIS_ALLELE),
    MAYBE("timeline/living_herds", HS_UNSIGNED, H, HS_AXIS_TIMELINE),
    MAYBE("timeline/died_out", HS_UNSIGNED, H, HS_AXIS_TIMELINE),
    MAYBE("timeline/gave_up", HS_UNSIGNED, H, HS_AXIS_TIMELINE),
    MAYBE("timeline/total_born", HS_UNSIGNED, H, HS_AXIS_TIMELINE),
    MAYBE("timeline/total_sold", HS_UNSIGNED, H, HS_AXIS_TIMELINE),
    MAYBE("timeline/lost_by_gene", HS_UNSIGNED, H, HS_AXIS_TIMELINE, HS_AXIS_CAUSE),
    [HS_DATA_FST] = MAYBE("fst", HS_REAL, T),
    [HS_DATA_GOAL_BY_GENERATION] =
        MAYBE("goal/by_generations", HS_UNSIGNED, HS_AXIS_GOAL_GENERATION),
    [HS_DATA_GOAL_BY_FOALS] = MAYBE("goal/by_foals", HS_UNSIGNED, HS_AXIS_GOAL_FOALS),
    [HS_DATA_CHECK_NUMBERS] = OF_CHECK("observed", HS_REAL),
    OF_CHECK("expected", HS_REAL),
    OF_CHECK("low", HS_REAL),
    OF_CHECK("high", HS_REAL),
    OF_CHECK("p_value", HS_REAL),
    OF_CHECK("tolerance", HS_REAL),
    OF_CHECK("count", HS_UNSIGNED),
    OF_CHECK("total", HS_UNSIGNED),
    OF_CHECK("replicates", HS_UNSIGNED),
    OF_CHECK("replicates_needed", HS_REAL),
    [HS_DATA_CHECK_VERDICT] = OF_CHECK("verdict", HS_TEXT),
    [HS_DATA_CHECK_EXPLANATION] = OF_CHECK("explanation", HS_TEXT),
    [HS_DATA_SELF_TEST] = ALWAYS("checks/self_test", HS_TEXT, H),

    BY_LABEL(HS_DATA_COUNT, "count", HS_UNSIGNED, R, H, T),
    [HS_DATA_HORSES] = ALWAYS("horses", HS_UNSIGNED, R, H, T),
    [HS_DATA_STALLIONS] = ALWAYS("stallions", HS_UNSIGNED, R, H, T),
    [HS_DATA_STATUS] = ALWAYS("status", HS_UNSIGNED, R, H, T),
    [HS_DATA_LOST_AT_CONCEPTION] = ALWAYS("lost_at_conception", HS_UNSIGNED, R, H, T),
    [HS_DATA_LOST_AT_BIRTH] = ALWAYS("lost_at_birth", HS_UNSIGNED, R, H, T),
    [HS_DATA_SOLD] = ALWAYS("sold", HS_UNSIGNED, R, H, T),
    [HS_DATA_NUMBER_VALUE] = MAYBE("number_value", HS_REAL, R, H, T, HS_AXIS_NUMBER),
    [HS_DATA_LINE_HUE] = MAYBE("line_hue", HS_REAL, R, H, T, HS_AXIS_RANK),
    [HS_DATA_LINE_COPIES] = MAYBE("line_copies", HS_UNSIGNED, R, H, T, HS_AXIS_RANK),

    [HS_DATA_SAMPLE_GENOTYPE] =
        ALWAYS("sample/genotype", HS_TEXT, H, HS_AXIS_STAGE, HS_AXIS_SAMPLE),
    [HS_DATA_SAMPLE_EPIGENOME] =
        MAYBE("sample/epigenome", HS_TEXT, H, HS_AXIS_STAGE, HS_AXIS_SAMPLE),
    [HS_DATA_GOAL_REPLICATE_GENERATION] = MAYBE("goal/generations_taken", HS_REAL, R),
    [HS_DATA_GOAL_REPLICATE_FOALS] = MAYBE("goal/foals_taken", HS_REAL, R),
    [HS_DATA_FINAL_PAIRS] =
        MAYBE("final/pairs", HS_UNSIGNED, R, H, HS_AXIS_FINAL_PLACE, HS_AXIS_FINAL_GENE),
    [HS_DATA_FINAL_VALUES] = MAYBE("final/values", HS_REAL, R, H, HS_AXIS_FINAL_PLACE,
                                   HS_AXIS_FINAL_VALUE, HS_AXIS_FINAL_SLOT),
    [HS_DATA_PEDIGREE] = MAYBE("pedigree/ids", HS_UNSIGNED, R, H, HS_AXIS_PEDIGREE_GENERATION,
                               HS_AXIS_PEDIGREE_PLACE, HS_AXIS_PEDIGREE_ROLE),
};

static size_t
narrowest(double most)
{
    return most <= UINT8_MAX ? 1 : most <= UINT16_MAX ? 2 : most <= UINT32_MAX ? 4 : 8;
}

static void
add_numbers(hs_schema_t *self, hs_dataset_t axis, uint64_t length)
{
    self->lengths[axis] = length;
    /* R reads single bytes as raw, not as numbers. */
    self->item_bytes[axis] =
        MAX(narrowest(length > 0 ? (double) hs_axis_number(self, axis, length - 1) : 0), 2);
}

/* Starts a list of labels. */
static GPtrArray *
add_texts(hs_schema_t *self, hs_dataset_t set, const char *const *first)
{
    self->item_bytes[set] = sizeof(char *);
    self->texts[set] = g_ptr_array_new_with_free_func(g_free);
    for (; first != NULL && *first != NULL; first++) {
        g_ptr_array_add(self->texts[set], g_strdup(*first));
    }
    return self->texts[set];
}

static void
set_bytes(hs_schema_t *self, hs_dataset_t first, size_t count, size_t item_bytes)
{
    for (size_t i = 0; i < count; i++) {
        self->item_bytes[first + i] = item_bytes;
    }
}

static void
add_labels(hs_schema_t *self)
{
    const hs_model_t *model = self->model;
    const hs_scenario_t *scenario = model->scenario;
    GPtrArray *herds = add_texts(self, H, NULL);
    for (size_t h = 0; h < scenario->num_herds; h++) {
        g_ptr_array_add(herds, g_strdup(hs_scenario_herd(scenario, h)->name));
    }
    for (unsigned kind = 0; kind < HS_NUM_LABEL_KINDS; kind++) {
        GPtrArray *texts = add_texts(self, HS_AXIS_ALLELE + kind, NULL);
        for (size_t k = model->labels.first[kind]; k < model->labels.first[kind + 1]; k++) {
            g_ptr_array_add(texts, g_strdup(hs_label_at(&model->labels, k)->text));
        }
    }
    GPtrArray *causes = add_texts(self, HS_AXIS_CAUSE, NULL);
    GPtrArray *stages = add_texts(self, HS_DATA_CAUSE_STAGE, NULL);
    for (size_t k = 0; k < model->hazards.causes->len; k++) {
        const hs_loss_cause_t *cause = hs_cause_at(&model->hazards, k);
        g_ptr_array_add(causes, g_strdup(cause->name));
        g_ptr_array_add(stages, g_strdup(cause->fate == HS_DIES_AT_BIRTH ? "birth" : "conception"));
    }
    GPtrArray *checks = add_texts(self, HS_AXIS_CHECK, NULL);
    for (size_t k = 0; k < scenario->checks->len; k++) {
        g_ptr_array_add(checks, g_strdup(hs_scenario_check(scenario, k)->name));
    }
    add_texts(self, HS_AXIS_STAGE, HS_NAMES("founders", "final"));
    add_numbers(self, T, model->recorded->len);
    add_numbers(self, HS_AXIS_SAMPLE, HS_SAMPLE_SIZE);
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
        if (locus->gene->sex_linked || hs_locus_varies(locus)) {
            bytes += strlen(HS_GAME_PREFIX "=/-") + strlen(locus->gene->key) + 2 * MAX(token, 1);
        }
    }
    return bytes;
}

static void
add_counts(hs_schema_t *self, double size)
{
    const hs_model_t *model = self->model;
    const hs_scenario_t *scenario = model->scenario;
    size_t of_replicates = narrowest((double) scenario->replicates);
    set_bytes(self, HS_DATA_FREQUENCY, 2 * HS_NUM_LABEL_KINDS, sizeof(double));
    set_bytes(self, HS_DATA_LOST, HS_DATA_TOTAL_HORSES - HS_DATA_LOST, of_replicates);
    set_bytes(self, HS_DATA_TOTAL_HORSES, HS_DATA_LOST_BY_GENE + 1 - HS_DATA_TOTAL_HORSES,
              sizeof(uint64_t));
    set_bytes(self, HS_DATA_CHECK_NUMBERS, HS_NUM_CHECK_NUMBERS, sizeof(double));
    self->item_bytes[HS_DATA_CHECK_VERDICT] = sizeof "inconclusive";
    set_bytes(self, HS_DATA_CHECK_EXPLANATION, 2, HS_EXPLANATION_BYTES);
    self->item_bytes[HS_DATA_FST] = scenario->num_herds > 1 ? sizeof(double) : 0;

    set_bytes(self, HS_DATA_COUNT, HS_DATA_STATUS - HS_DATA_COUNT, narrowest(size));
    self->item_bytes[HS_DATA_COUNT + HS_ALLELES] = narrowest(2 * size);
    self->item_bytes[HS_DATA_STATUS] = 1;
    /* A try loses two foals at the most, as twins. */
    size_t of_tries = narrowest(2 * size * (double) scenario->max_foals * scenario->record_every);
    set_bytes(self, HS_DATA_LOST_AT_CONCEPTION, 2, model->hazards.causes->len > 0 ? of_tries : 1);
    self->item_bytes[HS_DATA_SOLD] = hs_any_regime(scenario, hs_regime_sells) ? of_tries : 1;
    self->item_bytes[HS_DATA_SAMPLE_GENOTYPE] = code_bytes(&model->genome);
}

static void
add_bloodlines(hs_schema_t *self, double size)
{
    enum { EPIGENOME_SEGMENT_BYTES = 200 };
    GPtrArray *numbers = add_texts(self, HS_AXIS_NUMBER, hs_stat_names);
    for (const char *const *name =
             HS_NAMES("bay-spread", "inbreeding", "founder-copies", "hue-lines");
         *name != NULL; name++) {
        g_ptr_array_add(numbers, g_strdup(*name));
    }
    set_bytes(self, HS_DATA_NUMBER_MEAN, HS_DATA_TIMELINE - HS_DATA_NUMBER_MEAN, sizeof(double));
    self->item_bytes[HS_DATA_NUMBER_VALUE] = sizeof(double);
    self->item_bytes[HS_DATA_SAMPLE_EPIGENOME] =
        1 + EPIGENOME_SEGMENT_BYTES * (self->model->genome.num_lines - HS_NUM_MARKERS);
    add_numbers(self, HS_AXIS_HUE, HS_NUM_HUES);
    if (self->model->lines.hue != NULL) {
        add_numbers(self, HS_AXIS_RANK, HS_TOP_LINES);
        self->item_bytes[HS_DATA_LINE_HUE] = sizeof(double);
        self->item_bytes[HS_DATA_LINE_COPIES] = narrowest(2 * size);
    }
}

static void
add_timeline(hs_schema_t *self)
{
    add_numbers(self, HS_AXIS_TIMELINE, self->model->timeline.num_steps);
    for (size_t i = 0; i < HS_NUM_TIMELINE_SETS; i++) {
        self->item_bytes[HS_DATA_TIMELINE + i] = self->item_bytes[hs_timeline_datasets[i]];
    }
}

static void
add_goal(hs_schema_t *self)
{
    const hs_scenario_t *scenario = self->model->scenario;
    double most_foals =
        2.0 * self->model->capacity * scenario->generations * (double) scenario->max_foals;
    add_numbers(self, HS_AXIS_GOAL_GENERATION, scenario->generations + 1);
    add_numbers(self, HS_AXIS_GOAL_FOALS, hs_foal_bin((uint64_t) MIN(most_foals, 0x1p63)) + 1);
    set_bytes(self, HS_DATA_GOAL_BY_GENERATION, 2, narrowest((double) scenario->replicates));
    set_bytes(self, HS_DATA_GOAL_REPLICATE_GENERATION, 2, sizeof(double));
}

static void
add_final_horses(hs_schema_t *self)
{
    const hs_model_t *model = self->model;
    const hs_labels_t *labels = &model->labels;
    uint32_t size = 0;
    for (size_t h = 0; h < model->scenario->num_herds; h++) {
        size = MAX(
            size, hs_herd_regime(hs_scenario_herd(model->scenario, h), model->scenario->generations)
                      ->size);
    }
    add_numbers(self, HS_AXIS_FINAL_PLACE, size);
    GPtrArray *genes = add_texts(self, HS_AXIS_FINAL_GENE, NULL);
    for (size_t k = 0; k < labels->first[HS_PAIRS]; k++) {
        if (k == 0 || hs_label_at(labels, k - 1)->gene != hs_label_at(labels, k)->gene) {
            g_ptr_array_add(genes, g_strdup(hs_label_at(labels, k)->gene->key));
        }
    }
    self->item_bytes[HS_DATA_FINAL_PAIRS] = narrowest(self->texts[HS_AXIS_PAIR]->len);
    if (model->scenario->bloodlines) {
        GPtrArray *values = add_texts(self, HS_AXIS_FINAL_VALUE, NULL);
        for (size_t k = 0; k < model->genome.num_lines - HS_NUM_MARKERS; k++) {
            const hs_line_t *line = &model->genome.lines[k];
            const hs_gene_t *gene = line->locus->gene;
            g_ptr_array_add(values,
                            g_strconcat(gene->key, ":", gene->values[line->value].name, NULL));
        }
        add_numbers(self, HS_AXIS_FINAL_SLOT, 2);
        self->item_bytes[HS_DATA_FINAL_VALUES] = sizeof(float);
    }
}

static void
add_pedigree(hs_schema_t *self, uint32_t size)
{
    uint32_t generations = self->model->scenario->generations + 1;
    add_numbers(self, HS_AXIS_PEDIGREE_GENERATION, generations);
    add_numbers(self, HS_AXIS_PEDIGREE_PLACE, size);
    add_texts(self, HS_AXIS_PEDIGREE_ROLE, HS_NAMES("sire", "dam", "horse"));
    self->item_bytes[HS_DATA_PEDIGREE] = narrowest(2.0 * generations * self->model->capacity + 1);
}

static double
total_bytes(const hs_schema_t *self, hs_dataset_t set)
{
    double bytes = (double) self->item_bytes[set];
    for (int level = 0; level < hs_datasets[set].rank; level++) {
        bytes *= (double) self->lengths[hs_datasets[set].axes[level]];
    }
    return bytes;
}

static uint64_t
replicates_to_keep(hs_schema_t *self)
{
    const hs_scenario_t *scenario = self->model->scenario;
    if (scenario->record_replicates >= 0) {
        return MIN((uint64_t) scenario->record_replicates, scenario->replicates);
    }
    double without = hs_schema_total_bytes(self);
    self->lengths[R] = 1;
    double fit = DEFAULT_RECORD_BYTES / (hs_schema_total_bytes(self) - without);
    /* Horses that were asked for are kept for one replicate, however many they are. */
    bool asked = scenario->record_horses || scenario->record_pedigree;
    return CLAMP((uint64_t) fit, (uint64_t) asked, scenario->replicates);
}

void
hs_schema_init(hs_schema_t *self, const hs_model_t *model)
{
    const hs_scenario_t *scenario = model->scenario;
    *self = (hs_schema_t){ .model = model };
    uint32_t size = 0;
    for (size_t h = 0; h < scenario->num_herds; h++) {
        size = MAX(size, model->herds[h].capacity);
    }
    add_labels(self);
    add_counts(self, size);
    if (scenario->bloodlines) {
        add_bloodlines(self, size);
    }
    if (model->timeline.num_steps > 0) {
        add_timeline(self);
    }
    if (scenario->goal.selector != NULL) {
        add_goal(self);
    }
    if (scenario->record_horses) {
        add_final_horses(self);
    }
    if (scenario->record_pedigree) {
        add_pedigree(self, size);
    }
    for (hs_dataset_t axis = 0; axis < HS_NUM_AXES; axis++) {
        self->lengths[axis] =
            self->texts[axis] != NULL ? self->texts[axis]->len : self->lengths[axis];
    }
    add_numbers(self, R, replicates_to_keep(self));
}

void
hs_schema_clear(hs_schema_t *self)
{
    for (size_t set = 0; set < G_N_ELEMENTS(self->texts); set++) {
        g_clear_pointer(&self->texts[set], g_ptr_array_unref);
    }
}

uint64_t
hs_schema_bytes(const hs_schema_t *self, hs_dataset_t set, int level)
{
    uint64_t bytes = self->item_bytes[set];
    for (; level < hs_datasets[set].rank; level++) {
        bytes *= self->lengths[hs_datasets[set].axes[level]];
    }
    return bytes;
}

double
hs_schema_total_bytes(const hs_schema_t *self)
{
    double bytes = 0;
    for (hs_dataset_t set = 0; set < HS_NUM_DATASETS; set++) {
        bytes += total_bytes(self, set);
    }
    return bytes;
}

uint64_t
hs_axis_number(const hs_schema_t *self, hs_dataset_t axis, uint64_t index)
{
    return axis == T                    ? hs_recorded_generation(self->model, index)
           : axis == HS_AXIS_TIMELINE   ? hs_timeline_generation(self->model->scenario, index)
           : axis == HS_AXIS_HUE        ? index * 360 / HS_NUM_HUES
           : axis == HS_AXIS_GOAL_FOALS ? hs_foal_bin_start(index)
                                        : index;
}
