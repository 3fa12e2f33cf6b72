/* Genes and alleles as a horse person says them, for the middle of a sentence. Free each text with
 * g_free. */
#pragma once

#include "core/catalogue/gene.h"

/* "tobiano", "frame overo", "Friesian dwarfism": without the symbol that its name may hold. */
char *hs_gene_words(const hs_gene_t *gene);
/* "splash white (MITF)": the same, where it must not be taken for another gene. */
char *hs_gene_exact_words(const hs_gene_t *gene);
/* "Splash white (MITF)": that, to head a row or a section. */
char *hs_gene_title(const hs_gene_t *gene);
/* "cream", "minimal white", "non-tobiano". Two alleles may have the same. */
char *hs_allele_name(const hs_gene_t *gene, hs_allele_t allele);
/* "cream (Cr)" */
char *hs_allele_words(const hs_gene_t *gene, hs_allele_t allele);
/* "frame overo (ednrb)": with the key to type, where that is another word. */
char *hs_gene_label(const hs_gene_t *gene);
/* "frame overo (ednrb) O/N" */
char *hs_pair_label(const hs_gene_t *gene, hs_pair_t pair);
/* "single cream" */
char *hs_outcome_words(const hs_outcome_t *outcome);
