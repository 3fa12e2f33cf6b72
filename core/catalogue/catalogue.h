/* The registry of genes, in one order, and the classifications that read several of them. */
#pragma once

#include "core/catalogue/rule.h"
#include "core/text/document.h"

/* One name for each horse: `base` or `colour`. Its outcomes have no `when`, only a `rule`. */
typedef struct hs_class {
    char *key;
    char *name;
    char *about;
    char *words; /* describes a horse, with * for the outcome: "*-based" */
    size_t num_outcomes;
    hs_outcome_t *outcomes;
    struct hs_class *at_birth; /* of the horses whose colour comes with age; NULL for `base` */
} hs_classification_t;

/* NULL if it has no outcome with exactly that id. */
const hs_outcome_t *hs_class_outcome(const hs_classification_t *self, const char *id);

struct hs_catalogue {
    GPtrArray *genes; /* hs_gene_t, by index */
    /* Views of one sort on (priority, key). */
    GPtrArray *code_order;
    GPtrArray *natural_order;
    GPtrArray *magical_order;
    GHashTable *by_key;
    const hs_gene_t *sex;
    hs_classification_t base, colour;
    GPtrArray *look, *size_class; /* hs_facet_t */
    hs_rule_t *white;             /* some of the coat has no pigment */
    hs_rule_t *healthy;           /* no pair harms it */
};

/* The built-in genes, and the game's gene files at `paths`: files or folders, NULL-ended, or NULL.
 * `sources` may be NULL when `paths` is. */
hs_catalogue_t *hs_catalogue_load(const char *const *paths, hs_sources_t *sources,
                                  GPtrArray *findings, GError **error);

static inline const hs_gene_t *
hs_gene_at(const GPtrArray *order, size_t place)
{
    return g_ptr_array_index(order, place);
}

/* By key, with or without "horsegenetics."; NULL if unknown. */
const hs_gene_t *hs_catalogue_find(const hs_catalogue_t *self, const char *key);
/* By any name that hs_catalogue_resolve (names.h) takes; NULL unless that is one gene. */
const hs_gene_t *hs_catalogue_lookup(const hs_catalogue_t *self, const char *key);
/* `base` or `colour`, in any letter case or spelling; else NULL. */
const hs_classification_t *hs_catalogue_class(const hs_catalogue_t *self, const char *key);
/* Whether two keys or outcome ids differ only in letter case, - for _, or US spelling. */
bool hs_same_name(const char *typed, const char *name);
/* As hs_catalogue_lookup, with an error that suggests the nearest key. */
const hs_gene_t *hs_catalogue_require(const hs_catalogue_t *self, const char *key, GError **error);
/* The key of a known gene that `key` is probably a slip for, or NULL. */
const char *hs_catalogue_near_miss(const hs_catalogue_t *self, const char *key);

/* Reads a pair of the plain locus `key`, first adding the locus and any allele that is new. Its
 * allele 0 is the default, `n`. Load all pools before making rules about plain loci. */
const hs_gene_t *hs_catalogue_plain_pair(hs_catalogue_t *self, const char *key, const char *text,
                                         hs_pair_t *pair, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_catalogue_t, hs_catalogue_free)
