/* How a horse is packed into words.
 *
 * A horse is a row of `stride` words. Word w of its sire's gamete is row[2w], and of its dam's
 * row[2w + 1]. A gene that varies is a field of a few bits in one of the first `num_words`, holding
 * the code of an allele. Sex is not stored: a herd lists its stallions first. The fields of the
 * lines take the bits that are left, and further words; with a pedigree, its ids come last. A row
 * is padded to an even length, or with lines to whole blocks. */
#pragma once

#include "sim/model/possible.h"

typedef uint64_t hs_word_t;

/* The words of a block: a cache line, and the widest vector. */
enum { HS_BLOCK = 8 };

typedef struct {
    const hs_gene_t *gene; /* NULL for a neutral marker */
    unsigned num_codes;
    hs_allele_t alleles[HS_MAX_ALLELES]; /* by code, in declared order */
    uint8_t codes[HS_MAX_ALLELES];       /* by allele */
    unsigned word, shift, width;         /* the width is 0 if it is the same in every horse */
    int line;                            /* its entry of the bloodlines or eye lines, or -1 */
} hs_locus_t;

/* Some bits of a gamete's word. */
typedef struct {
    unsigned word, shift, width;
} hs_field_t;

/* A copy's descent: the line that it belongs to, and the one per-copy value that is recorded. It
 * segregates with its locus. */
typedef struct {
    const hs_locus_t *locus;
    size_t value; /* of the gene's values, or HS_ORIGIN; for an eye line, its asker */
    /* A marker holds no value. Both copies of a body stat count, so that it needs no id to tell
     * which shows, and its two fields are one. */
    hs_field_t id, held;
    /* The value is (origin + held) / steps. With no steps, `held` has any 32 bits. */
    double origin, steps;
} hs_line_t;

/* In place of a value, the line records its founder's strain, from which all can be drawn again. It
 * comes besides the locus's own line. */
#define HS_ORIGIN SIZE_MAX

typedef struct {
    hs_word_t lowest, highest; /* those bits of each field */
    hs_word_t sex_linked;      /* all bits of those fields */
} hs_word_masks_t;

/* A line's field in one word, and the bit by which its locus segregates. */
typedef struct {
    size_t word, locus_word;
    hs_word_t mask, locus_bit;
} hs_link_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    size_t num_loci;
    hs_locus_t *loci;  /* by gene index, then the markers */
    GPtrArray *stored; /* the genes' loci that have a field, in gene order */
    size_t num_words;
    hs_word_masks_t *words;
    size_t num_lines, num_markers; /* the markers are the last lines */
    /* Where eyes are overwritten, a gene that asks by its values has a line after those. */
    size_t num_eye_lines;
    hs_line_t *lines;
    hs_link_t *links;    /* by word; the last is past all words */
    size_t end_of_lines; /* in a row */
    bool has_ids;
    size_t stride;
} hs_genome_t;

void hs_genome_init(hs_genome_t *self, const hs_scenario_t *scenario,
                    const hs_possible_pairs_t *conceived);
void hs_genome_clear(hs_genome_t *self);

/* Where a row's ids start. */
static inline size_t
hs_genome_ids(const hs_genome_t *self)
{
    return self->end_of_lines;
}

static inline hs_word_t
hs_field_mask(hs_field_t self)
{
    return (((hs_word_t) 1 << self.width) - 1) << self.shift;
}

static inline hs_word_t
hs_field_read(hs_field_t self, hs_word_t word)
{
    return (word & hs_field_mask(self)) >> (hs_word_t) self.shift;
}

static inline hs_word_t
hs_field_with(hs_field_t self, hs_word_t word, hs_word_t bits)
{
    const hs_word_t mask = hs_field_mask(self);
    return (word & ~mask) | (bits << (hs_word_t) self.shift & mask);
}

static inline hs_field_t
hs_locus_field(const hs_locus_t *self)
{
    return (hs_field_t){ self->word, self->shift, self->width };
}

static inline hs_word_t
hs_locus_mask(const hs_locus_t *self)
{
    return hs_field_mask(hs_locus_field(self));
}

/* `word` is the gamete's word that holds the locus. */
static inline unsigned
hs_locus_code(const hs_locus_t *self, hs_word_t word)
{
    return (unsigned) hs_field_read(hs_locus_field(self), word);
}

static inline hs_word_t
hs_locus_with(const hs_locus_t *self, hs_word_t word, hs_allele_t allele)
{
    return hs_field_with(hs_locus_field(self), word, self->codes[allele]);
}

/* Horses with one code from their sire and one from their dam, in a form that vector loops can
 * test. */
typedef struct {
    unsigned word;
    hs_word_t mask, from_sire, from_dam;
} hs_pattern_t;

static inline hs_pattern_t
hs_locus_pattern(const hs_locus_t *self, hs_word_t from_sire, hs_word_t from_dam)
{
    return (hs_pattern_t){ self->word, hs_locus_mask(self), from_sire << self->shift,
                           from_dam << self->shift };
}

static inline bool
hs_pattern_fits(hs_pattern_t self, hs_word_t from_sire, hs_word_t from_dam)
{
    return (((from_sire ^ self.from_sire) | (from_dam ^ self.from_dam)) & self.mask) == 0;
}

static inline hs_pair_t
hs_locus_pair(const hs_locus_t *self, hs_word_t from_sire, hs_word_t from_dam, bool stallion)
{
    hs_allele_t first = stallion && self->gene->sex_linked
                            ? self->gene->placeholder
                            : self->alleles[hs_locus_code(self, from_sire)];
    return hs_pair(first, self->alleles[hs_locus_code(self, from_dam)]);
}

static inline hs_pair_t
hs_row_pair(const hs_word_t *row, const hs_locus_t *locus, bool stallion)
{
    return hs_locus_pair(locus, row[2 * locus->word], row[2 * locus->word + 1], stallion);
}

/* Whether some horse is not default/default there. */
bool hs_locus_varies(const hs_locus_t *self);

/* The allele that a founder with this pair holds on one side. A placeholder is its sire's. */
hs_allele_t hs_founder_allele(const hs_gene_t *gene, hs_pair_t pair, int side);

void hs_genome_unpack(const hs_genome_t *self, const hs_word_t *row, bool stallion,
                      hs_horse_t *horse);
