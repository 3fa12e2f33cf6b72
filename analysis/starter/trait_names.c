#include "analysis/starter/trait_names.h"

#include "core/catalogue/gene_words.h"

char *
hs_trait_name_words(const hs_catalogue_t *catalogue, const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "-", 3);
    const hs_gene_t *gene =
        g_strv_length(parts) > 1 ? hs_catalogue_find(catalogue, parts[1]) : NULL;
    int allele = gene != NULL && parts[2] != NULL ? hs_gene_allele(gene, parts[2]) : -1;
    g_autofree char *words = NULL;
    if (gene != NULL && parts[2] == NULL && g_str_equal(parts[0], "showing")) {
        words = hs_gene_exact_words(gene);
    } else if (allele >= 0 &&
               (g_str_equal(parts[0], "carrying") || g_str_equal(parts[0], "hiding"))) {
        words = hs_allele_words(gene, (hs_allele_t) allele);
    }
    return words != NULL ? g_strconcat(parts[0], " ", words, NULL)
                         : g_strdup(g_str_equal(name, "usual-colour") ? "usual colour" : name);
}
