/* Rules as AND gates over planes. A plane holds one bit for each horse of a tile, so a gate answers
 * its question for 512 horses at once. */
#pragma once

#include "core/arrays.h"
#include "sim/model/genome.h"

/* Twice the number of a plane, plus 1 for its opposite. */
typedef uint32_t hs_signal_t;

/* Plane 0 is all zeros. Bit b of word w from side s is plane HS_FIRST_BIT + 64 * (2w + s) + b, and
 * each gate's plane follows those. */
enum { HS_NEVER, HS_ALWAYS, HS_IS_STALLION };
enum { HS_STALLION_PLANE = 1, HS_FIRST_BIT = 2 };

/* A signal as the kernel reads it: the plane, exclusive-or `flip`. */
typedef struct {
    hs_word_t flip;
    size_t plane;
} hs_wire_t;

static inline hs_wire_t
hs_wire(hs_signal_t signal)
{
    return (hs_wire_t){ -(hs_word_t) (signal % 2), signal / 2 };
}

/* A gate writes `left` and `right` to the plane `out.plane`. A counter adds the horses for which
 * that, flipped by `out.flip`, holds to the row `out.plane`. */
typedef struct {
    hs_wire_t left, right, out;
} hs_gate_t;

/* Adds the horses that have a bit set on both sides, or clear on both, to a row. */
typedef struct {
    uint32_t row;
    uint8_t bit, clear;
} hs_bit_counter_t;

/* A word that only those read: it has two-allele genes that no rule names. Adding its rows up is
 * far cheaper than transposing them. */
typedef struct {
    size_t word, count;
    hs_bit_counter_t counters[2 * 64];
} hs_bit_counters_t;

/* A locus whose pairs are counted by finding the few horses that are not plain. */
typedef struct {
    hs_word_t mask;
    unsigned shift, width;
    /* By the code from the sire, and in the lowest `width` bits that from the dam; 0 for a pair
     * that is not counted. */
    const uint32_t *rows;
} hs_scanned_locus_t;

/* Those of one word. */
typedef struct {
    size_t word;
    hs_word_t mask, plain; /* their fields, and the default alleles in them */
    hs_scanned_locus_t by_bit[64];
} hs_carrier_scan_t;

typedef struct {
    const hs_genome_t *genome;
    uint8_t *reads_word; /* a bit for each byte of it that is read, once it is finished */
    bool reads_sex;
    size_t num_planes;
    GArray *gates, *counters; /* hs_gate_t */
    GArray *bit_counters;     /* hs_bit_counters_t */
    GArray *scans;            /* hs_carrier_scan_t */
    GPtrArray *scanned_rows;  /* owns theirs */
    GArray *outputs;          /* hs_wire_t */

    /* Until it is finished. */
    const hs_possible_pairs_t *possible;
    GHashTable *made; /* each gate is made once */
    GHashTable *rules;
} hs_circuit_t;

/* Its answers are right for horses whose pairs are all `possible`. Borrows both arguments. */
hs_circuit_t *hs_circuit_new(const hs_genome_t *genome, const hs_possible_pairs_t *possible);
void hs_circuit_free(hs_circuit_t *self);

/* NULL holds for all. */
hs_signal_t hs_circuit_rule(hs_circuit_t *self, const hs_rule_t *rule);
hs_signal_t hs_circuit_pair(hs_circuit_t *self, const hs_gene_t *gene, hs_pair_t pair);

/* Keeps the rule's answer for each horse, as the next output. */
void hs_circuit_add_output(hs_circuit_t *self, const hs_rule_t *rule);
void hs_circuit_count(hs_circuit_t *self, hs_signal_t signal, size_t row);
/* Counts an autosomal locus's pairs without gates, each in its row; 0 leaves a pair out. */
void hs_circuit_scan(hs_circuit_t *self, const hs_locus_t *locus, const uint32_t *rows_by_pair);
/* Drops the gates that no output or counter needs. Nothing can be added afterwards. */
void hs_circuit_finish(hs_circuit_t *self);

static inline hs_wire_t
hs_circuit_output(const hs_circuit_t *self, size_t index)
{
    return g_array_index(self->outputs, hs_wire_t, index);
}
