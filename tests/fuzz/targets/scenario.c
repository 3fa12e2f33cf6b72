/* Scenarios, as far as the model of those that are small. They may name breed.json and stable.csv.
 */
#include "sim/model/model.h"
#include "sim/scenario/read_scenario.h"
#include "sim/scenario/study.h"
#include "tests/fuzz/fuzz.h"

enum { SMALL_HERD = 5000, FEW_GENERATIONS = 1000, FEW_POINTS = 2 };

static const char breed[] =
    "{\"id\": \"fen\", \"name\": \"Fen\", \"stats\": {\"speed\": 7},"
    " \"genes\": {\"horsegenetics.hued_pangare\": [{\"pair\": \"Hpa/n\"}, {\"pair\": \"n/n\"}]},"
    " \"strains\": [{\"name\": \"a\"},"
    " {\"name\": \"b\", \"genes\": {\"horsegenetics.ednrb\": [{\"pair\": \"O/N\"}]}}]}";
static const char stable[] = "name,sex,code\nRook,stallion,EE aa\nDawn,mare,ee AA nCr\n";

static void
model_if_small(const hs_scenario_t *scenario)
{
    uint64_t horses = 0;
    for (size_t i = 0; i < scenario->herds->len; i++) {
        horses += hs_herd_capacity(hs_scenario_herd(scenario, i));
    }
    if (horses <= SMALL_HERD && scenario->generations <= FEW_GENERATIONS) {
        g_autoptr(GError) error = NULL;
        g_autoptr(hs_model_t) model = hs_model_new(scenario, 1, &error);
        hs_fuzz_outcome(model != NULL, &error);
    }
}

static void
read_study(hs_sources_t *sources, GPtrArray *findings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_study_t) study = hs_study_load("scenario.yaml", NULL, sources, findings, &error);
    if (hs_fuzz_outcome(study != NULL, &error)) {
        for (size_t i = 0; i < MIN(study->points->len, FEW_POINTS); i++) {
            model_if_small(g_ptr_array_index(study->points, i));
        }
    }
}

void
hs_fuzz(const char *text)
{
    g_autoptr(hs_sources_t) sources = hs_fuzz_sources("scenario.yaml", text);
    if (sources == NULL) {
        return;
    }
    hs_sources_add(sources, "breed.json", breed);
    hs_sources_add(sources, "stable.csv", stable);
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_node_t) root = hs_node_parse(text, "scenario.yaml", HS_YAML, &error);
    if (!hs_fuzz_outcome(root != NULL && hs_check_scenario_fields(root, &error), &error)) {
        return;
    }
    /* A study makes a catalogue of its own, which is slow: only the fields that need one get one.
     */
    if (hs_node_get(root, "sweep") != NULL || hs_node_get(root, "gene_files") != NULL) {
        read_study(sources, findings);
        return;
    }
    hs_reader_t reader = { NULL, hs_fuzz_catalogue(), sources, findings, root };
    g_autoptr(hs_scenario_t) scenario = hs_read_scenario(&reader, &error);
    if (hs_fuzz_outcome(scenario != NULL, &error)) {
        model_if_small(scenario);
    }
}
