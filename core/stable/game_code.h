/* Genotype codes that the game wrote, read as strictly as the game reads them. */
#pragma once

#include "core/spelling/genotype.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    bool in_save; /* where a bad segment is dropped, and is no error */
    GPtrArray *unknown, *dropped,
        *misfitted; /* the first few keys and segments, for the warnings */
} hs_code_reader_t;

hs_code_reader_t hs_code_reader(const hs_catalogue_t *catalogue, bool in_save);
void hs_code_reader_clear(hs_code_reader_t *self);

/* Fills an empty genotype, which is then whole and has a sex. X-linked pairs stay as written. */
bool hs_code_reader_read(hs_code_reader_t *self, const char *code, hs_genotype_t *genotype,
                         GError **error);
/* Makes a read genotype's X-linked pairs fit its sex, once that is settled. */
void hs_code_reader_fit_sex(hs_code_reader_t *self, hs_genotype_t *genotype);
/* Warns of what was left out of all the codes. */
void hs_code_reader_report(const hs_code_reader_t *self, const char *path, GPtrArray *findings);

/* All of that for one code, such as a results file holds. A missing gene is default/default. */
bool hs_horse_read_code(hs_horse_t *self, const hs_catalogue_t *catalogue, const char *code,
                        GPtrArray *findings, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_code_reader_t, hs_code_reader_clear)
