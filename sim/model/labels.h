/* What is counted in each recorded generation, and the circuit that counts it. */
#pragma once

#include "sim/model/circuit.h"
#include "sim/model/memo.h"

/* Among the outcomes, "look:liver-bay" is a feature that is seen, and "look:off-type" is a whole
 * look that no founder can have. */
#define HS_LOOK_KEY "look"
#define HS_OFF_TYPE_ID "off-type"

typedef enum { HS_ALLELES, HS_PAIRS, HS_OUTCOMES, HS_NUM_LABEL_KINDS } hs_label_kind_t;

/* A herd's counts are rows. The first three are what the others are shares of; a row for each
 * label comes next, alleles first, and then the counters of each check. */
enum { HS_ROW_COPIES, HS_ROW_X_COPIES, HS_ROW_HORSES, HS_FIRST_LABEL_ROW };

/* Of the horses that a check looks at: all, the stallions, those that match or hold the allele, and
 * those that hold it twice. */
enum { HS_COUNTER_ALL, HS_COUNTER_STALLIONS, HS_COUNTER_ONCE, HS_COUNTER_TWICE, HS_CHECK_COUNTERS };

typedef struct {
    char *text;
    const hs_gene_t *gene; /* NULL for a class or trait */
    unsigned item;         /* the allele or pair */
    uint32_t whole;        /* the row that it is a share of */
    int32_t homozygote;    /* of an allele: that pair's label, or -1 */
    bool scanned;          /* a pair that the circuit scans for */
} hs_label_t;

/* One step of working a row out from others, which is cheaper than counting it. */
typedef struct {
    uint32_t row, from;
    uint32_t flip; /* all ones to subtract */
} hs_row_term_t;

typedef struct {
    GArray *labels;  /* hs_label_t */
    GPtrArray *loci; /* hs_locus_t: those that have labels, in their order */
    size_t first[HS_NUM_LABEL_KINDS + 1];
    size_t first_counter_row;
    size_t num_rows;
    hs_circuit_t *circuit;
    GArray *terms; /* hs_row_term_t, in order, for the rows that the circuit does not count */

    /* Most rows of a wide genome are of rare alleles, and are 0 in most batches. So the pairs that
     * the circuit scans for have their terms apart, and are worked on only when they turn up. */
    GArray *scanned_terms; /* hs_row_term_t, by `from`; they come before the others */
    uint32_t *first_term;  /* of those, by row */
    uint64_t *scanned;     /* a bit for each such pair's row */
    uint64_t *always;      /* and for each row that can be above 0 without one */
} hs_labels_t;

void hs_labels_init(hs_labels_t *self, const hs_scenario_t *scenario, const hs_genome_t *genome,
                    const hs_possible_pairs_t *living, hs_memo_t *memo);
void hs_labels_clear(hs_labels_t *self);

/* The length of a set of rows. */
static inline size_t
hs_row_words(const hs_labels_t *self)
{
    return self->num_rows / 64 + 1;
}

static inline void
hs_mark_row(uint64_t *set, size_t row)
{
    set[row / 64] |= (uint64_t) 1 << row % 64;
}

static inline hs_label_t *
hs_label_at(const hs_labels_t *self, size_t index)
{
    return &g_array_index(self->labels, hs_label_t, index);
}

static inline size_t
hs_num_labels(const hs_labels_t *self, hs_label_kind_t kind)
{
    return self->first[kind + 1] - self->first[kind];
}

static inline const hs_label_t *
hs_label_of(const hs_labels_t *self, hs_label_kind_t kind, size_t index)
{
    return hs_label_at(self, self->first[kind] + index);
}

/* The horses that one of the check's counters counts. */
hs_rule_t *hs_check_rule(const hs_check_t *check, const hs_catalogue_t *catalogue, int counter);
