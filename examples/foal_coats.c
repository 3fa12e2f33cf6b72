/* Breeds a few foals of a mare and a stallion, and names their coats. It needs only herdsim::core.
 *
 *     foal_coats 'ee nCr' 'Ee Aa stallion'
 */
#include <herdsim/herdsim.h>
#include <stdio.h>

enum { NUM_FOALS = 8, SEED = 1 };

static bool
show_foals(hs_context_t *context, const hs_catalogue_t *genes, char **codes)
{
    hs_horse_t *dam = hs_horse_new(genes);
    hs_horse_t *sire = hs_horse_new(genes);
    hs_horse_t *foal = hs_horse_new(genes);
    hs_random_t *random = hs_random_stream(SEED, 0);
    bool bred = hs_horse_parse_code(context, dam, genes, codes[0]) &&
                hs_horse_parse_code(context, sire, genes, codes[1]);
    for (int i = 0; bred && i < NUM_FOALS; i++) {
        bred = hs_horse_breed(foal, genes, dam, sire, random);
        if (bred) {
            char *coat = hs_horse_coat_text(foal, genes);
            printf("%s: %s%s\n", hs_horse_is_stallion(foal, genes) ? "colt" : "filly", coat,
                   hs_horse_lives(foal, genes) ? "" : " (lost)");
            hs_free(coat);
        }
    }
    hs_random_free(random);
    hs_horse_free(foal);
    hs_horse_free(sire);
    hs_horse_free(dam);
    return bred;
}

int
main(int argc, char **argv)
{
    hs_context_t *context = hs_context_new();
    hs_catalogue_t *genes = hs_catalogue_new(context);
    bool shown = argc == 3 && genes != NULL && show_foals(context, genes, argv + 1);
    if (!shown) {
        const char *error = hs_context_error(context);
        fprintf(stderr, "%s\n", error != NULL ? error : "usage: foal_coats MARE STALLION");
    }
    hs_catalogue_free(genes);
    hs_context_free(context);
    return shown ? HS_OK : HS_BAD_INPUT;
}
