/* One owner's horses and their relatives, from a table, the game's horse files or a world save. */
#pragma once

#include "core/horse/pedigree.h"
#include "core/pool/pool.h"
#include "core/spelling/description.h"
#include "core/table/table_options.h"

typedef struct {
    char *name;  /* no two are alike */
    char *where; /* file and line, for messages; NULL for one that is only named as a parent */
    bool stallion;
    bool gelded;
    bool owned;         /* in the stable now; the others are only evidence and ancestors */
    int32_t parents[2]; /* sire and dam: earlier places among the horses, or HS_NO_PARENT */
    /* Supplies what neither the description nor a parent does: its breed, or the stable's pool. */
    const hs_pool_t *pool;
    /* If its genotype is `whole`, that names every gene. Its sex is always named. */
    hs_description_t description;
    char *epigenome; /* the game's code for it, unchecked; or NULL */
} hs_stable_horse_t;

typedef struct {
    GPtrArray *horses; /* hs_stable_horse_t, parents before their foals */
    GPtrArray *pools;  /* the breeds that were loaded for them */
} hs_stable_t;

typedef struct {
    const hs_pool_t *pool; /* of horses without a breed; borrowed, and must outlive the stable */
    const char *owner;     /* in a save: the player's name or UUID */
    hs_table_options_t table;
} hs_stable_reading_t;

static inline const hs_stable_horse_t *
hs_stable_horse(const hs_stable_t *self, size_t place)
{
    return g_ptr_array_index(self->horses, place);
}

static inline const char *
hs_stable_sex_word(const hs_stable_horse_t *horse)
{
    return horse->gelded ? "gelding" : horse->stallion ? "stallion" : "mare";
}

/* `paths` is NULL-ended: tables, horse files, folders of those, and saves. */
hs_stable_t *hs_stable_read(hs_catalogue_t *catalogue, const char *const *paths,
                            const hs_stable_reading_t *reading, hs_sources_t *sources,
                            GPtrArray *findings, GError **error);
void hs_stable_free(hs_stable_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_stable_t, hs_stable_free)
