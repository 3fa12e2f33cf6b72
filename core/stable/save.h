/* What a world's save records of its horses, and of the players who own them. */
#pragma once

#include "core/text/sources.h"

typedef enum { HS_UNSEEN, HS_SEEN_ALIVE, HS_SEEN_DEAD } hs_whereabouts_t;

/* Its texts are borrowed from the save, and NULL where it lacks them. UUIDs are in lower case. */
typedef struct {
    const char *id, *name, *code; /* never NULL */
    const char *epigenome;        /* kept only for a horse that has an owner */
    const char *parents[2];       /* the UUIDs of its sire and dam, who may have no record */
    const char *owner, *tamer;    /* a UUID, and a name */
    const char *sex;              /* only in very early saves */
    bool gelded;
    hs_whereabouts_t whereabouts;
} hs_saved_horse_t;

typedef struct {
    char *path;         /* of the ancestry file */
    GPtrArray *records; /* hs_saved_horse_t, by name and then UUID */
    GHashTable *by_id;
    GHashTable *players; /* from a UUID to a name */
    GStringChunk *texts;
} hs_save_t;

/* Whether it is a world's folder, a folder of it on the way to the mod's files, or a .dat file. */
bool hs_is_save(const char *path);
/* Names its files to `sources`, so that nothing is written over them. */
hs_save_t *hs_save_read(const char *path, hs_sources_t *sources, GPtrArray *findings,
                        GError **error);
void hs_save_free(hs_save_t *self);

/* "unnamed 3f2b8c1e", for a horse that has only its UUID. Free with g_free. */
char *hs_name_by_id(const char *word, const char *id);
/* The world's folder, or NULL for a copy of the ancestry that lies in none. Free with g_free. */
char *hs_save_world(const hs_save_t *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_save_t, hs_save_free)
