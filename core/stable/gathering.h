/* A stable while its files are being read: horses in any order, with parents by name. */
#pragma once

#include "core/stable/stable.h"

typedef struct {
    hs_catalogue_t *catalogue;
    const hs_stable_reading_t *reading;
    hs_sources_t *sources;
    GPtrArray *findings;
    hs_pedigree_t *pedigree;
    GPtrArray *horses; /* hs_stable_horse_t, by the pedigree's entries */
    GPtrArray *pools;
} hs_gathering_t;

/* Adds a horse of the stable's pool with nothing known, owned unless the entry's count is 0. An
 * entry's line of 0 stands for the whole file. Borrowed; NULL past the limit. */
hs_stable_horse_t *hs_gathering_add(hs_gathering_t *self, const char *name,
                                    hs_pedigree_entry_t entry, GError **error);

/* An error unless that many more horses are within the limit. */
bool hs_gathering_has_room(const hs_gathering_t *self, size_t more, GError **error);

bool hs_gather_save(hs_gathering_t *self, const char *path, GError **error);
bool hs_gather_table(hs_gathering_t *self, const char *path, GError **error);
