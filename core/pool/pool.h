/* Where founders come from: `wild`, `plain`, a breed file, or a mix of them. */
#pragma once

#include "core/horse/horse.h"

typedef struct {
    bool given;
    double low, high;
} hs_range_t;

/* A size within this of normal comes as one copy of the allele and any other as two, so a founder's
 * pair tells which part of the range its target came from. */
#define HS_ONE_COPY_REACH 0.3

/* A breed's range for one per-copy value. */
typedef struct {
    const hs_gene_t *gene;
    size_t value;
    double low, high;
    uint64_t seed; /* for an HS_VALUE_SEED */
} hs_band_t;

/* With the chance counts[k], k of the loci, chosen uniformly, draw from their tables. The others
 * are default/default. */
typedef struct {
    size_t num_loci;
    const hs_gene_t **genes;
    hs_pair_table_t **tables;
    double *counts; /* num_loci + 1 shares that add up to 1 */
} hs_count_group_t;

/* With room for `capacity` loci and none yet. It owns a reference to each of its tables. */
hs_count_group_t *hs_count_group_new(size_t capacity);
void hs_count_group_unref(hs_count_group_t *self);

/* Founders of one strain draw their genes independently, but for dependent tables and groups. */
typedef struct {
    char *name; /* NULL for a breed without strains */
    double share;
    /* By gene index. NULL is hs_gene_default_pair, or a locus of a count group. */
    hs_pair_table_t *tables[HS_MAX_GENES];
    GPtrArray *count_groups; /* hs_count_group_t, as GRcBox */
    GArray *bands;           /* hs_band_t */
    /* The targets of the body-stat genes that follow `stats`: factors (pull: as written), widened
     * and cut as the game does. Not given where a pool names the gene. */
    hs_range_t stats[HS_NUM_STATS];
    hs_range_t written_stats[HS_NUM_STATS]; /* the same factors before that */
} hs_strain_t;

typedef enum { HS_ANY_TIME, HS_DAY, HS_NIGHT } hs_spawn_time_t;
/* "any", "day" and "night", by hs_spawn_time_t; NULL-ended. */
extern const char *const hs_spawn_time_names[];

/* How many adults of each sex a wild band has. */
typedef struct {
    hs_range_t stallions, mares;
} hs_band_sizes_t;

/* A breed file's `herd` block. */
typedef struct {
    double bachelor_chance;
    hs_band_sizes_t traditional, bachelor;
} hs_herd_rules_t;

struct hs_pool {
    char *id;
    char *name;
    bool wild;          /* some strain draws the wild tables */
    GPtrArray *strains; /* hs_strain_t: at least one, with shares that add up to 1 */
    /* A breed's wild herds, as its file and then the game's settings have them. */
    bool allows_wild; /* its `spawn` list does */
    double spawn_weight;
    char **biomes;
    hs_spawn_time_t spawn_time;
    bool has_spawn_ground;
    bool magical_variant;
    hs_herd_rules_t herd;
    hs_node_t *file; /* the breed as written, or NULL */
    /* NULL if today's game loads the file. Otherwise its first reason not to, with the fix: a
     * clause without a full stop, to follow "The game will not load this file: ". */
    char *rejection;
    bool shipped; /* in the game's jar */
    /* Of such a breed: what herdsim left out that could change its founders, or NULL. */
    char *unread;
    GPtrArray
        *unknown;    /* and the names of its genes, pairs and values that herdsim lacks; or NULL */
    char *short_key; /* the first gene that the game skips and herdsim reads, or NULL */
};

/* A pool without strains yet. */
hs_pool_t *hs_pool_new(const char *id, const char *name);
/* Adds a copy of `model`, or for NULL a strain that is all default/default. */
hs_strain_t *hs_pool_add_strain(hs_pool_t *self, const hs_strain_t *model, const char *name,
                                double share);
/* Every gene's own table, but for the eye loci. */
hs_pool_t *hs_pool_wild(const hs_catalogue_t *catalogue);
hs_pool_t *hs_pool_plain(void);
/* A pool of the strains of all of `pools`, which it copies, in the proportions of `weights`.
 * It takes on the first `rejection` and `unread` among them. */
hs_pool_t *hs_pool_mix(hs_pool_t *const *pools, const double *weights, size_t num_pools);
/* A mix of it alone. */
hs_pool_t *hs_pool_copy(const hs_pool_t *self);

static inline hs_strain_t *
hs_pool_strain(const hs_pool_t *self, size_t index)
{
    return g_ptr_array_index(self->strains, index);
}

/* Gives every strain this table for the gene, whatever it drew the gene from. Adds a reference. */
void hs_pool_set_table(hs_pool_t *self, const hs_gene_t *gene, hs_pair_table_t *table);

/* Keeps the strain's founders whose count group sets the gene, or those whose group does not. */
void hs_strain_settle_group(hs_strain_t *self, const hs_gene_t *gene, bool set);

/* Sets shares[pair], for each of the gene's pairs, to its exact share among founders of that sex.
 */
void hs_pool_pair_shares(const hs_pool_t *self, const hs_gene_t *gene, bool stallion,
                         double *shares);
/* The same among the mares of hs_pool_wild. */
void hs_wild_mare_shares(const hs_gene_t *gene, double *shares);

/* By gene index, a bool for each pair: whether founders of that sex can hold it. NULL for a gene
 * that is not `wanted`, by index. */
GPtrArray *hs_pool_possible_pairs(const hs_pool_t *self, const hs_catalogue_t *catalogue,
                                  const bool *wanted, bool stallion);

/* Its place among the strains. */
uint32_t hs_pool_draw_strain(const hs_pool_t *self, hs_random_t *random);
/* Draws a founder whose eyes are not yet overwritten, and returns its strain. */
const hs_strain_t *hs_pool_draw_pairs(const hs_pool_t *self, const hs_catalogue_t *catalogue,
                                      bool stallion, hs_random_t *random, hs_horse_t *horse);
/* The same, with its eyes made. */
const hs_strain_t *hs_pool_found(const hs_pool_t *self, const hs_catalogue_t *catalogue,
                                 bool stallion, hs_random_t *random, hs_horse_t *horse);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_count_group_t, hs_count_group_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_pool_t, hs_pool_free)
