#include "sim/scenario/own_loci.h"

#include "core/table/cells.h"

bool
hs_is_own_locus(const hs_catalogue_t *catalogue, const char *key)
{
    const hs_gene_t *gene = hs_catalogue_find(catalogue, key);
    return strchr(key, '.') != NULL && hs_key_without_prefix(key) == key &&
           (gene == NULL || gene->kind == HS_KIND_PLAIN);
}

static bool
declare_segment(hs_catalogue_t *catalogue, const GMatchInfo *segment, GError **error)
{
    g_autofree char *key = g_match_info_fetch(segment, 1);
    for (int side = 2; side <= 3 && hs_is_own_locus(catalogue, key); side++) {
        g_autofree char *allele = g_match_info_fetch(segment, side);
        g_autofree char *pair = g_strconcat(hs_cell_is_unread(allele) ? "n" : allele, "/n", NULL);
        if (hs_catalogue_plain_pair(catalogue, key, pair, &(hs_pair_t){ 0 }, error) == NULL) {
            return false;
        }
    }
    return true;
}

bool
hs_declare_own_loci(hs_catalogue_t *catalogue, const char *text, GError **error)
{
    if (text == NULL || strchr(text, '=') == NULL || strchr(text, '.') == NULL) {
        return true;
    }
    /* In a code, a dash ends an allele, but may be part of a key. */
#define ALLELE "([^\\s/|=,;\"-]++)"
    g_autoptr(GRegex) pattern =
        g_regex_new("-?([^\\s=,;\"]++)(*SKIP) *= *" ALLELE " *[/|] *" ALLELE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) segment = NULL;
    for (g_regex_match(pattern, text, 0, &segment); g_match_info_matches(segment);
         g_match_info_next(segment, NULL)) {
        if (!declare_segment(catalogue, segment, error)) {
            return false;
        }
    }
    return true;
}
