#include "tests/fuzz/fuzz.h"

#include "core/stable/game_code.h"

static hs_catalogue_t *built_in;
static size_t num_built_in;
static bool input_is_utf8;

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *text = g_strndup(size > 0 ? (const char *) bytes : "", size);
    if (strlen(text) == size) {
        input_is_utf8 = g_utf8_validate(text, -1, NULL);
        hs_fuzz(text);
    }
    return 0;
}

hs_catalogue_t *
hs_fuzz_catalogue(void)
{
    if (built_in == NULL || built_in->genes->len != num_built_in) {
        hs_catalogue_free(built_in);
        built_in = hs_catalogue_load(NULL, NULL, NULL, NULL);
        num_built_in = built_in->genes->len;
    }
    return built_in;
}

hs_sources_t *
hs_fuzz_sources(const char *path, const char *text)
{
    if (!g_utf8_validate(text, -1, NULL)) {
        return NULL;
    }
    hs_sources_t *sources = hs_sources_new();
    hs_sources_add(sources, path, text);
    sources->sealed = true;
    return sources;
}

void
hs_fuzz_check_error(bool succeeded, const GError *error)
{
    if (succeeded) {
        g_assert_no_error(error);
        return;
    }
    g_assert_error(error, HS_ERROR, HS_BAD_INPUT);
    g_assert_cmpstr(error->message, !=, "");
    /* A message must not cut a letter in two. */
    if (input_is_utf8 && !g_utf8_validate(error->message, -1, NULL)) {
        /* Not g_error, whose trap would keep libFuzzer from saving the input. */
        g_printerr("%s\n", error->message);
        g_assert_not_reached();
    }
}

void
hs_fuzz_check_pool(const hs_pool_t *pool, const hs_catalogue_t *catalogue)
{
    for (int stallion = 0; stallion < 2; stallion++) {
        hs_horse_t founder;
        hs_random_t random = hs_random_keyed(1, stallion, 0, 0);
        hs_pool_found(pool, catalogue, stallion, &random, &founder);
        for (size_t i = 0; i < catalogue->genes->len; i++) {
            const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
            g_autofree double *shares = g_new0(double, gene->num_pairs);
            hs_pool_pair_shares(pool, gene, stallion, shares);
            double total = 0;
            for (size_t pair = 0; pair < gene->num_pairs; pair++) {
                total += shares[pair];
            }
            g_assert_cmpfloat_with_epsilon(total, 1, 1e-9);
            g_assert_cmpfloat(shares[founder.pairs[i]], >, 0);
        }
    }
}

void
hs_fuzz_check_horse(const hs_horse_t *horse, const hs_catalogue_t *catalogue)
{
    g_autofree char *code = hs_horse_code(horse, catalogue);
    g_autoptr(GError) error = NULL;
    hs_horse_t again;
    hs_horse_read_code(&again, catalogue, code, NULL, &error);
    g_assert_no_error(error);
    size_t size = catalogue->genes->len * sizeof(hs_pair_t);
    g_assert_true(memcmp(again.pairs, horse->pairs, size) == 0);
    g_free(hs_horse_short_code(horse, catalogue));
    g_free(hs_horse_coat_text(horse, catalogue));
}
