/* A horse as the game codes it ("extension=E/e-agouti=A/a") or a breeder spells it ("Ee Aa nCr").
 */
#pragma once

#include "core/horse.h"

enum { HS_UNREAD = 255 };

/* What was written of a horse. */
typedef struct {
    bool named[HS_MAX_GENES];             /* by gene index */
    hs_allele_t alleles[HS_MAX_GENES][2]; /* of a named gene; HS_UNREAD for "_" or "?" */
} hs_reading_t;

/* The words "mare" and "stallion" give the sex. An ambiguous word is an error that lists what it
 * could mean. */
bool hs_reading_parse(hs_reading_t *self, const hs_catalogue_t *catalogue, const char *text,
                      GPtrArray *findings, GError **error);

/* How it was read: "extension E/e, agouti A/_". Free with g_free. */
char *hs_reading_text(const hs_reading_t *self, const hs_catalogue_t *catalogue);

/* The horse, with unnamed genes default/default; `stallion` is its sex unless the reading gives
 * one. An unread allele is an error. */
bool hs_reading_horse(const hs_reading_t *self, const hs_catalogue_t *catalogue, bool stallion,
                      hs_horse_t *horse, GError **error);
