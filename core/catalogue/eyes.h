/* Eye overwriting. When a horse is made, some coat genes ask for alleles at the eye loci. For each
 * locus the last asker wins, and the horse is homozygous there and passes that on. */
#pragma once

#include "core/catalogue/registry.h"

/* The loci that can be asked for are these parts of the right eye and of the left, in turn. */
enum { HS_EYE_IRIS, HS_EYE_SECTOR, HS_EYE_SECTOR_COLOUR, HS_EYE_SCLERA, HS_NUM_EYE_PARTS };
enum { HS_NUM_EYE_LOCI = 2 * HS_NUM_EYE_PARTS, HS_MAX_EYE_INPUTS = 5 };

/* A byte for each of those loci: 1 + the allele that is asked for, or 0. */
typedef uint64_t hs_eye_request_t;
/* A bit for each of them. */
typedef unsigned hs_eye_loci_t;

/* A per-copy value that a request depends on, cut into the cells that ask alike. */
typedef struct {
    size_t value;
    GArray *cuts; /* double: where each cell after the first starts */
} hs_eye_input_t;

typedef struct {
    hs_eye_request_t request;
    double chance;
} hs_eye_choice_t;

/* One row of a gene's `eyes`. */
typedef struct {
    const hs_gene_t *gene;
    hs_rule_t *when;
    hs_eye_loci_t loci; /* that some choice asks for */
    GArray *choices;    /* hs_eye_choice_t, with their chances in a fresh copy */
    size_t num_inputs;  /* 0 if there is one choice; else the shown copy's values pick it */
    hs_eye_input_t inputs[HS_MAX_EYE_INPUTS];
    GByteArray *by_cell;
    unsigned without_values; /* the choice of a copy that holds none */
} hs_eye_asker_t;

struct hs_eyes {
    const hs_gene_t *loci[HS_NUM_EYE_LOCI];
    size_t num_askers;
    hs_eye_asker_t askers[HS_MAX_EYE_ASKERS]; /* in gene order */
};

/* The allele that is asked for at one of the loci, or -1. */
static inline int
hs_eye_allele(hs_eye_request_t request, size_t locus)
{
    return (int) (request >> 8 * locus & 0xff) - 1;
}

static inline hs_eye_request_t
hs_eye_request(size_t locus, hs_allele_t allele)
{
    return (hs_eye_request_t) (allele + 1) << 8 * locus;
}

static inline const hs_eye_choice_t *
hs_eye_choice(const hs_eye_asker_t *self, size_t index)
{
    return &g_array_index(self->choices, hs_eye_choice_t, index);
}

/* What two requests come to together. */
hs_eye_request_t hs_eye_overlay(hs_eye_request_t earlier, hs_eye_request_t later);
/* The choice of a copy with these values, by input. */
unsigned hs_eye_choice_of(const hs_eye_asker_t *self, const double *values);
/* The choice of a fresh copy, for a uniform draw. */
unsigned hs_eye_choice_at(const hs_eye_asker_t *self, double uniform);
/* Adds to the chance of the request among the hs_eye_choice_t, and returns its place. */
unsigned hs_eye_choices_add(GArray *choices, hs_eye_request_t request, double chance);

/* The gene's bit among the loci; 0 for any other gene. */
hs_eye_loci_t hs_eye_locus(const hs_eyes_t *self, const hs_gene_t *gene);
/* Those of the genes that are marked, by index. */
hs_eye_loci_t hs_eye_loci_among(const hs_eyes_t *self, const bool *genes);
/* Those that the rule, which may be NULL, reads. */
hs_eye_loci_t hs_eye_loci_read(const hs_eyes_t *self, const hs_rule_t *rule);
/* Holds for a horse in which one of the loci is overwritten. */
hs_rule_t *hs_eyes_asked_rule(const hs_eyes_t *self, hs_eye_loci_t loci);
/* Marks, by index, the genes that decide whether one of the loci is overwritten. */
void hs_eyes_mark_askers(const hs_eyes_t *self, hs_eye_loci_t loci, bool *genes);
