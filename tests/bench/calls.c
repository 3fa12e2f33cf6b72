/* Prints the microseconds of each common call of herdsim/horse.h, for the horses of one pool,
 * through the shared library. The other public calls are timed as the commands that make them. */
#include <glib.h>
#include <herdsim/herdsim.h>
#include <stdio.h>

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
time_calls(hs_context_t *context, const hs_catalogue_t *genes, const hs_pool_t *pool,
           const char *question)
{
    hs_horse_t *horses[HORSES];
    for (size_t i = 0; i < HORSES; i++) {
        horses[i] = hs_horse_new(genes);
    }
    hs_horse_t *foal = hs_horse_new(genes);
    hs_random_t *random = hs_random_stream(1, 0);
    TIME("hs_pool_draw", hs_pool_draw(pool, genes, i % 2, random, horses[i]))
    TIME("hs_horse_breed", hs_horse_breed(foal, genes, horses[i / 2 * 2], horses[i | 1], random))
    TIME("hs_horse_lives", hs_horse_lives(horses[i], genes))
    TIME("hs_horse_coat_text", hs_free(hs_horse_coat_text(horses[i], genes)))
    TIME("hs_horse_code", hs_free(hs_horse_code(horses[i], genes)))
    char *code = hs_horse_code(horses[0], genes);
    TIME("hs_horse_parse_code", hs_horse_parse_code(context, foal, genes, code))
    TIME("hs_selector_new", hs_selector_free(hs_selector_new(context, genes, question)))
    hs_selector_t *selector = hs_selector_new(context, genes, question);
    TIME("hs_selector_matches", hs_selector_matches(selector, horses[i]))
}

int
main(int argc, char **argv)
{
    hs_context_t *context = hs_context_new();
    hs_catalogue_t *genes = hs_catalogue_new(context);
    hs_pool_t *pool = argc == 2 ? hs_pool_read(context, genes, argv[1]) : NULL;
    if (pool == NULL) {
        fprintf(stderr, "%s\n", argc == 2 ? hs_context_error(context) : "usage: bench_calls POOL");
        return 2;
    }
    time_calls(context, genes, pool, "colour is buckskin-dun and kit shows");
    return 0;
}
