/* What the fuzz targets share. A target aborts when a parser breaks a promise. */
#pragma once

#include "core/pool/pool.h"

/* Each file in targets/ defines this. `text` has no NUL in it, and need not be UTF-8. */
void hs_fuzz(const char *text);

/* What libFuzzer and replay.c call. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* The built-in genes. Reading them takes far longer than most inputs, so they are kept until an
 * input has added a plain locus. */
hs_catalogue_t *hs_fuzz_catalogue(void);

/* Sources that hold this one file and never touch the disk. NULL if the text is not UTF-8, which
 * hs_read_text refuses before any parser sees it. */
hs_sources_t *hs_fuzz_sources(const char *path, const char *text);

/* A parser either succeeds or blames the input with a message, never both or neither. */
void hs_fuzz_check_error(bool succeeded, const GError *error);

/* Checks that, clears the error and returns `succeeded`. */
static inline bool
hs_fuzz_outcome(bool succeeded, GError **error)
{
    hs_fuzz_check_error(succeeded, *error);
    g_clear_error(error);
    return succeeded;
}

/* Every gene's pair shares add up to 1, and a founder holds only pairs that have a share. */
void hs_fuzz_check_pool(const hs_pool_t *pool, const hs_catalogue_t *catalogue);

/* The horse's genotype code reads back as the same horse. */
void hs_fuzz_check_horse(const hs_horse_t *horse, const hs_catalogue_t *catalogue);
