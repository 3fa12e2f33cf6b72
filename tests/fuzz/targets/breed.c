/* Breed files and bundles. */
#include "core/pool/pool_load.h"
#include "core/text/json.h"
#include "tests/fuzz/fuzz.h"

void
hs_fuzz(const char *text)
{
    g_autoptr(hs_sources_t) sources = hs_fuzz_sources("breed.json", text);
    if (sources == NULL) {
        return;
    }
    hs_catalogue_t *catalogue = hs_fuzz_catalogue();
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) breeds =
        hs_breed_file_load(catalogue, "breed.json", sources, findings, &error);
    if (!hs_fuzz_outcome(breeds != NULL, &error)) {
        return;
    }
    for (size_t i = 0; i < breeds->len; i++) {
        const hs_pool_t *breed = g_ptr_array_index(breeds, i);
        hs_fuzz_check_pool(breed, catalogue);
        /* `design` writes breeds back, and the game must be able to read them. */
        g_autofree char *written = hs_json_write(breed->file);
        g_autoptr(hs_node_t) again = hs_node_parse(written, "again.json", HS_GAME_JSON, &error);
        g_assert_no_error(error);
        g_assert_cmpuint(hs_node_size(again), ==, hs_node_size(breed->file));
    }
}
