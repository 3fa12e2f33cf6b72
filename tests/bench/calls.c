/* Prints the microseconds of each of the core library's common calls, for the horses of one pool.
 * The other two libraries are timed through the commands, which are thin layers over them. */
#include <stdio.h>

#include "core/catalogue/selector.h"
#include "core/pool/pool.h"

enum { HORSES = 256, MICROSECONDS = 50000 };

/* Runs the statements over the horses, as horse `i`, until the time is up. */
#define TIME(name, ...)                                                                            \
    {                                                                                              \
        int64_t start = g_get_monotonic_time();                                                    \
        double calls = 0;                                                                          \
        while (g_get_monotonic_time() < start + MICROSECONDS) {                                    \
            for (size_t i = 0; i < HORSES; i++) {                                                  \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
            calls += HORSES;                                                                       \
        }                                                                                          \
        printf("%s %g\n", name, (double) (g_get_monotonic_time() - start) / calls);                \
    }

static void
time_calls(const hs_catalogue_t *genes, const hs_pool_t *pool, const char *question)
{
    static hs_horse_t horses[HORSES];
    hs_horse_t foal;
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    TIME("hs_pool_found", hs_pool_found(pool, genes, i % 2, &random, &horses[i]))
    TIME("hs_horse_breed",
         hs_horse_breed(&foal, genes, &horses[i / 2 * 2], &horses[i | 1], &random))
    TIME("hs_horse_fate", hs_horse_fate(&horses[i], genes, HS_HEALTH_FULL, NULL))
    TIME("hs_horse_coat_text", g_free(hs_horse_coat_text(&horses[i], genes)))
    TIME("hs_horse_code", g_free(hs_horse_code(&horses[i], genes)))
    g_autofree char *code = hs_horse_code(horses, genes);
    TIME("hs_horse_parse_code", hs_horse_parse_code(&foal, genes, code, NULL, NULL))
    TIME("hs_selector_parse", hs_selector_free(hs_selector_parse(genes, question, NULL)))
    g_autoptr(hs_selector_t) selector = hs_selector_parse(genes, question, NULL);
    TIME("hs_rule_holds", hs_rule_holds(selector->rule, &horses[i]))
}

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_catalogue_t) genes =
        argc == 2 ? hs_catalogue_load(NULL, NULL, NULL, &error) : NULL;
    g_autoptr(hs_pool_t) pool =
        genes != NULL ? hs_pool_load(genes, argv[1], NULL, NULL, &error) : NULL;
    if (pool == NULL) {
        fprintf(stderr, "%s\n", error != NULL ? error->message : "usage: bench_calls POOL");
        return 2;
    }
    time_calls(genes, pool, "colour is buckskin-dun and kit shows");
    return 0;
}
