/* A yes-or-no question about a horse's pairs. Outcomes, colours and selectors all become rules, and
 * the one-horse evaluator, the fast counter and the exact odds all read them. */
#pragma once

#include "core/catalogue/gene.h"

enum { HS_MAX_EYE_ASKERS = 16 };

/* What eye overwriting reads of one copy of a gene; see eyes.h. */
typedef struct {
    bool has_values;
    uint8_t choice;
    uint16_t priority;
} hs_eye_copy_t;

struct hs_horse {
    hs_pair_t pairs[HS_MAX_GENES];                  /* by gene index */
    hs_eye_copy_t eye_copies[HS_MAX_EYE_ASKERS][2]; /* by asker and slot */
    uint8_t stated_eyes; /* a bit for each eye locus that it was given with, and keeps */
    bool eyes_made;      /* its coat genes have had their say */
};

typedef enum {
    HS_RULE_FALSE,
    HS_RULE_TRUE,
    HS_RULE_PAIRS, /* the gene's pair is one of a set */
    HS_RULE_NOT,
    HS_RULE_AND,
    HS_RULE_OR
} hs_rule_kind_t;

/* Immutable and reference-counted, so rules share their parts and threads may share rules. */
struct hs_rule {
    hs_rule_kind_t kind;
    const hs_gene_t *gene;   /* HS_RULE_PAIRS */
    size_t num_pairs;        /* the gene's, when the rule was made */
    bool *pairs;             /* by pair */
    hs_rule_t *left, *right; /* HS_RULE_NOT has only `left` */
};

hs_rule_t *hs_rule_constant(bool value);
/* Copies `pairs`, which has an entry for each of the gene's pairs. */
hs_rule_t *hs_rule_pairs(const hs_gene_t *gene, const bool *pairs);
hs_rule_t *hs_rule_is(const hs_gene_t *gene, hs_pair_t pair);
hs_rule_t *hs_rule_has(const hs_gene_t *gene, hs_allele_t allele);
/* Reads "A/a". A side may be `_` for any allele or one of the gene's groups, and the second may be
 * `same`. */
hs_rule_t *hs_rule_pattern(const hs_gene_t *gene, const char *text, GError **error);
/* Holds for stallions. */
hs_rule_t *hs_rule_stallion(const hs_gene_t *sex);
/* Holds for the gene's pairs of which hs_effects_harm does. */
hs_rule_t *hs_rule_harmful(const hs_gene_t *gene);
/* Holds where the gene's outcome has the property. */
hs_rule_t *hs_rule_outcomes(const hs_gene_t *gene, hs_outcome_property_t property);
/* Holds where the gene is expressed, which takes the part that it is of, and what its outcome
 * needs. */
hs_rule_t *hs_rule_shows(const hs_gene_t *gene);
/* The same for one of its outcomes. */
hs_rule_t *hs_rule_shows_outcome(const hs_gene_t *gene, const hs_outcome_t *outcome);
/* These take their operands. Constants fold, and so do two sets of pairs of one gene. */
hs_rule_t *hs_rule_not(hs_rule_t *operand);
hs_rule_t *hs_rule_and(hs_rule_t *left, hs_rule_t *right);
hs_rule_t *hs_rule_or(hs_rule_t *left, hs_rule_t *right);
/* The rules joined by `or` in a tree of the least depth. Borrows them. */
hs_rule_t *hs_rule_any(hs_rule_t *const *rules, size_t count);
hs_rule_t *hs_rule_ref(const hs_rule_t *self);
void hs_rule_unref(hs_rule_t *self);
/* An empty list that owns its rules. */
GPtrArray *hs_rules_new(void);

/* Whether an HS_RULE_PAIRS rule holds the pair. */
static inline bool
hs_rule_has_pair(const hs_rule_t *self, hs_pair_t pair)
{
    return pair < self->num_pairs && self->pairs[pair];
}

bool hs_rule_holds(const hs_rule_t *self, const hs_horse_t *horse);

/* Sets reads[gene->index] for each gene that it reads; `reads` has HS_MAX_GENES entries. */
void hs_rule_genes(const hs_rule_t *self, bool *reads);

/* Adds to `tests` the HS_RULE_PAIRS parts of the rule, which may be NULL, from left to right. Parts
 * in the set `seen` are passed over, and the others join it. */
void hs_rule_tests(const hs_rule_t *self, GHashTable *seen, GPtrArray *tests);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_rule_t, hs_rule_unref)
