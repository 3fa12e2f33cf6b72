/* CSV, Genepop and GenAlEx files of horses, as `tally` and a scenario's founders read them. */
#include "analysis/tally/tally.h"
#include "core/table/dealt_sexes.h"
#include "core/table/horse_list.h"
#include "core/table/marker_table.h"
#include "tests/fuzz/fuzz.h"

/* Larger herds take the exact tests up to seconds, and reach no more of the reader. */
static bool
has_large_count(const char *text)
{
    return g_regex_match_simple("[0-9][_, ]?[0-9]{2}|[0-9.]e", text, G_REGEX_CASELESS, 0);
}

static bool
half_of(G_GNUC_UNUSED const void *data, uint32_t founders, uint32_t *stallions,
        G_GNUC_UNUSED GError **error)
{
    *stallions = founders / 2;
    return true;
}

static void
read_founders(hs_horse_table_t table, hs_catalogue_t *catalogue)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_marker_table_t) markers = NULL;
    g_autoptr(hs_pedigree_t) pedigree = hs_pedigree_new();
    table.founds_herd = true;
    bool opened = hs_marker_table_open(&table, catalogue, &markers, &error) &&
                  (markers == NULL || hs_deal_sexes(&table, half_of, NULL, &error));
    g_autoptr(GArray) horses = opened ? hs_horse_list_read(&table, pedigree, &error) : NULL;
    if (hs_fuzz_outcome(horses != NULL && hs_pedigree_link(pedigree, table.findings, &error),
                        &error)) {
        for (size_t i = 0; i < horses->len; i++) {
            hs_fuzz_check_horse(&g_array_index(horses, hs_listed_horse_t, i).horse, catalogue);
        }
    }
}

void
hs_fuzz(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL)) {
        return;
    }
    hs_catalogue_t *catalogue = hs_fuzz_catalogue();
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(GError) error = NULL;
    hs_horse_table_t table = {
        .catalogue = catalogue, .text = text, .path = "horses.csv", .findings = findings
    };
    read_founders(table, catalogue);
    g_autoptr(hs_marker_table_t) markers = NULL;
    if (!hs_fuzz_outcome(hs_marker_table_open(&table, catalogue, &markers, &error), &error) ||
        (markers == NULL && has_large_count(text))) {
        return;
    }
    g_autoptr(hs_pool_t) wild = hs_pool_wild(catalogue);
    const hs_tally_request_t options = {
        .confidence = 0.95, .adjustment = HS_HOLM, .pool = wild, .catalogue = catalogue
    };
    g_autoptr(hs_answer_t) answer = hs_answer_new();
    bool read = hs_describe_table(answer, &table, &options, &error);
    if (hs_fuzz_outcome(read, &error)) {
        g_free(hs_answer_text(answer, 80));
        g_free(hs_answer_json(answer));
    }
}
