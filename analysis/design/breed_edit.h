/* Changes to a breed file's tree that leave everything else in its place. */
#pragma once

#include "analysis/answer.h"
#include "core/pool/pool.h"

/* The pool's file with its old fields brought up to date. For `wild` and `plain`, a new breed whose
 * id comes from `name` or else from the file at `path`; either may be NULL. Says what it did. */
hs_node_t *hs_breed_draft(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const char *name,
                          const char *path, hs_answer_t *answer);

/* The map under that key, which is added if need be. */
hs_node_t *hs_field_map(hs_node_t *map, const char *key);
/* The gene's key as a map of genes spells it, or else with the mod id that its first key has. Free
 * with g_free. */
char *hs_key_among(const hs_node_t *genes, const hs_gene_t *gene);

/* Each of these returns whether there was any to remove. */
bool hs_remove_field(hs_node_t *map, const char *key);
/* From the breed and its strains. */
bool hs_breed_remove_pool(hs_node_t *breed, const hs_gene_t *gene);
bool hs_strains_remove_stat(hs_node_t *breed, hs_stat_t stat);

/* Gives the breed these hs_pair_share_t weights for the gene, and takes it out of the strains. */
void hs_breed_set_pool(hs_node_t *breed, const hs_gene_t *gene, const GArray *rows);
