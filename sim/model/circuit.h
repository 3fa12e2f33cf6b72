/* Rules as AND gates over planes. A plane holds one bit for each horse of a tile, so a gate answers
 * its question for 512 horses at once. */
#pragma once

#include "sim/model/genome.h"

/* Twice the number of a plane, plus 1 for its opposite. */
typedef uint32_t hs_signal_t;

/* Plane 0 is all zeros. Bit b of word w from side s is plane HS_FIRST_BIT + 64 * (2w + s) + b, and
 * each gate's plane follows those. */
enum { HS_NEVER, HS_ALWAYS, HS_IS_STALLION };
enum { HS_STALLION_PLANE = 1, HS_FIRST_BIT = 2 };

typedef struct {
    hs_signal_t left, right;
} hs_gate_t;

typedef struct {
    const hs_genome_t *genome;
    bool *reads_word;
    bool reads_sex;
    size_t first_gate;
    GArray *gates;   /* hs_gate_t */
    GArray *outputs; /* hs_signal_t */

    const hs_possible_t *possible;
    GHashTable *made; /* each gate is made once */
    GHashTable *rules;
} hs_circuit_t;

/* Its answers are right for horses whose pairs are all `possible`. Borrows both arguments. */
hs_circuit_t *hs_circuit_new(const hs_genome_t *genome, const hs_possible_t *possible);
void hs_circuit_free(hs_circuit_t *self);

/* Adds an output that is the rule's answer. NULL holds for all. */
void hs_circuit_ask(hs_circuit_t *self, const hs_rule_t *rule);
void hs_circuit_ask_pair(hs_circuit_t *self, const hs_gene_t *gene, hs_pair_t pair);

static inline size_t
hs_circuit_planes(const hs_circuit_t *self)
{
    return self->first_gate + self->gates->len;
}

static inline hs_signal_t
hs_circuit_output(const hs_circuit_t *self, size_t index)
{
    return g_array_index(self->outputs, hs_signal_t, index);
}
