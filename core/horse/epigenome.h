/* The per-copy values of one horse: what makes two horses of one genotype look different. */
#pragma once

#include "core/pool/pool.h"

/* The values that one of the game's epigenome codes gives. */
typedef struct hs_epigenome_code hs_epigenome_code_t;

/* Values are drawn when asked for, each copy from its own stream, so this is cheap to make and to
 * copy: (hs_epigenome_t){ .seed = 1 }. The pointers are borrowed, and may be NULL. */
typedef struct {
    uint64_t seed;
    const hs_strain_t *strain;        /* its bands bound the draws */
    const hs_epigenome_code_t *given; /* replaces the draws that it names */
} hs_epigenome_t;

enum { HS_VALUES_PER_LEG = 4 };

typedef union {
    double numbers[HS_VALUES_PER_LEG]; /* only the first, unless the value is per leg */
    uint64_t seed;
} hs_copy_value_t;

typedef struct {
    uint32_t priority;
    hs_copy_value_t values[]; /* by the gene's value */
} hs_gene_copy_t;

/* Free each of these with g_free. */

/* The copy in slot 0 or 1. Its values are drawn in their declared order, after its priority. */
hs_gene_copy_t *hs_epigenome_copy(const hs_epigenome_t *self, const hs_gene_t *gene, int slot);
/* The copy whose values show on a horse with this pair. */
hs_gene_copy_t *hs_epigenome_shown(const hs_epigenome_t *self, const hs_gene_t *gene,
                                   hs_pair_t pair);

/* Reads "agouti=p:7,shade:0.2,leg_jitter:[1|1|0.9|1.1]/-;...", with or without prefixes. As in the
 * game, unknown genes and values are dropped, here with a warning. */
hs_epigenome_code_t *hs_epigenome_code_parse(const hs_catalogue_t *catalogue, const char *text,
                                             GPtrArray *findings, GError **error);
/* The same for the code of the horse file at `path`. One that cannot be read is NULL, with a
 * warning, as the game loads the horse without it. */
hs_epigenome_code_t *hs_epigenome_code_of_file(const hs_catalogue_t *catalogue, const char *text,
                                               const char *path, GPtrArray *findings);
/* One that gives nothing yet. */
hs_epigenome_code_t *hs_epigenome_code_new(void);
/* Gives the slot a copy of another horse, but for any values that the code has given it already. */
void hs_epigenome_code_inherit(hs_epigenome_code_t *self, const hs_gene_t *gene, int slot,
                               const hs_epigenome_t *ancestor, int ancestor_slot);
void hs_epigenome_code_free(hs_epigenome_code_t *self);

/* The number that the code gives that copy, or NaN if it leaves that to be drawn. */
double hs_epigenome_code_number(const hs_epigenome_code_t *self, const hs_gene_t *gene, int slot,
                                int value);

/* Warns of each gene whose values in the code cannot show on this horse. */
void hs_epigenome_code_check(const hs_epigenome_code_t *self, const hs_horse_t *horse,
                             GPtrArray *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_epigenome_code_t, hs_epigenome_code_free)
