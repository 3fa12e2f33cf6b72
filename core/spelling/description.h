/* A horse as its owner knows it: what is seen on it, and any pairs that have been read. */
#pragma once

#include "core/spelling/genotype.h"

typedef struct {
    hs_genotype_t genotype; /* may name no gene */
    /* Holds for the horses on which just that is seen, and nothing more. NULL without a look. */
    hs_rule_t *look;
    char *look_name; /* as herdsim words it */
} hs_description_t;

/* Reads a look such as "palomino tobiano" into `look` and `look_name`. */
bool hs_description_read_look(hs_description_t *self, const hs_catalogue_t *catalogue,
                              const char *text, GError **error);
/* Reads a genotype, a look, or one after the other. `self` starts as zeros. */
bool hs_description_parse(hs_description_t *self, const hs_catalogue_t *catalogue, const char *text,
                          GPtrArray *findings, GError **error);
/* How it was read. Free with g_free. */
char *hs_description_text(const hs_description_t *self, const hs_catalogue_t *catalogue);
/* Whether a horse with that genotype and look, which may be NULL, needs a pool to be whole. */
bool hs_description_is_partial(const hs_genotype_t *genotype, const hs_rule_t *look, bool stallion);
void hs_description_clear(hs_description_t *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_description_t, hs_description_clear)
