/* Breeds a few foals of two horses, and names their coats. It needs only the core library.
 *
 *     foal_coats extension=e/e-matp=Cr/N extension=E/e-agouti=A/a-sex=X/Y
 */
#include <stdio.h>

#include "core/horse/horse.h"

enum { NUM_FOALS = 8, SEED = 1 };

static bool
show_foals(const char *dam_code, const char *sire_code, GError **error)
{
    g_autoptr(hs_catalogue_t) genes = hs_catalogue_load(NULL, NULL, NULL, error);
    hs_horse_t dam;
    hs_horse_t sire;
    if (genes == NULL || !hs_horse_parse_code(&dam, genes, dam_code, NULL, error) ||
        !hs_horse_parse_code(&sire, genes, sire_code, NULL, error)) {
        return false;
    }
    hs_random_t random = hs_random_keyed(SEED, 0, 0, 0);
    for (int i = 0; i < NUM_FOALS; i++) {
        hs_horse_t foal;
        hs_horse_breed(&foal, genes, &dam, &sire, &random);
        g_autofree char *coat = hs_horse_coat_text(&foal, genes);
        printf("%s: %s\n", hs_horse_is_stallion(&foal, genes) ? "colt" : "filly", coat);
    }
    return true;
}

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (argc != 3 || !show_foals(argv[1], argv[2], &error)) {
        fprintf(stderr, "%s\n", error != NULL ? error->message : "usage: foal_coats DAM SIRE");
        return 2;
    }
    return 0;
}
