/* Which horses are meant: "base is chestnut and agouti has A". */
#pragma once

#include "core/catalogue/registry.h"

struct hs_selector {
    char *text;       /* as typed */
    char *words;      /* follows "horses that": "are chestnut-based and carry A at Agouti" */
    GPtrArray *notes; /* sentences on the traps that it comes near */
    hs_rule_t *rule;
    bool judges_whole_horse; /* its colour, white or health, which any gene could change */
};

hs_selector_t *hs_selector_parse(const hs_catalogue_t *catalogue, const char *text, GError **error);

/* Reads "agouti:A". */
bool hs_parse_gene_allele(const hs_catalogue_t *catalogue, const char *text, const hs_gene_t **gene,
                          hs_allele_t *allele, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_selector_t, hs_selector_free)
