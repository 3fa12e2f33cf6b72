/* The state of a breed that is being read, and how its problems are reported. */
#pragma once

#include "core/pool/pool.h"

typedef struct {
    hs_catalogue_t *catalogue;
    const hs_node_t *root;
    GPtrArray *findings;
    size_t num_complaints;
    GError *error;         /* the first */
    char *rejection;       /* for the pool */
    const char *short_key; /* likewise; borrowed */
    /* Where each gene, by index, was first given a pool or a place in a count group. */
    const hs_node_t *named[HS_MAX_GENES];
    GPtrArray *unknown_keys; /* borrowed, for one finding about them all */
} hs_breed_reader_t;

/* Reads one part of a breed into the strain. */
typedef bool hs_breed_part_t(hs_breed_reader_t *self, const hs_node_t *node, hs_strain_t *strain,
                             GError **error);

/* Runs `read` on each child of a list or map. An error is kept and reading goes on, so that one
 * run shows all that is wrong with a file. */
void hs_breed_read_each(hs_breed_reader_t *self, const hs_node_t *parent, hs_node_kind_t kind,
                        hs_breed_part_t *read, hs_strain_t *strain);
/* Takes the error, if there is one. */
void hs_breed_reject(hs_breed_reader_t *self, GError **error);
void hs_breed_warn(hs_breed_reader_t *self, const hs_node_t *node, const char *code,
                   const char *format, ...) G_GNUC_PRINTF(4, 5);
/* Notes something that the game rejects and herdsim reads, in the words of a pool's `rejection`. */
void hs_breed_tolerate(hs_breed_reader_t *self, const hs_node_t *node, const char *code,
                       const char *format, ...) G_GNUC_PRINTF(4, 5);
/* The finding that goes with a pool's `rejection`. */
void hs_breed_note_fault(const hs_node_t *node, const char *code, const char *reason,
                         GPtrArray *findings);
/* Adds the error as a finding that the game rejects the file, with its place set apart. */
void hs_breed_note_rejection(const GError *cause, const char *path, GPtrArray *findings);

/* A number or [low, high], in the order written. */
bool hs_breed_range(const hs_node_t *node, hs_range_t *range, GError **error);
