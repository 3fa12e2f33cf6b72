/* The game's horse file: one horse as JSON, from the custom spawn egg or the wiki's designer. */
#pragma once

#include "core/spelling/genotype.h"

typedef struct {
    char *name;             /* the file's own, if the horse has none */
    char *epigenome;        /* the game's code, unchecked; or NULL */
    hs_genotype_t genotype; /* whole, and with a sex */
} hs_horse_file_t;

/* By its name alone. */
bool hs_is_horse_file(const char *path);
/* `self` starts as zeros. Clear it either way. */
bool hs_horse_file_read(const hs_catalogue_t *catalogue, const char *path, hs_sources_t *sources,
                        GPtrArray *findings, hs_horse_file_t *self, GError **error);
void hs_horse_file_clear(hs_horse_file_t *self);

/* "Quiet Heron", from either or both of the names; "" from neither. Free with g_free. */
char *hs_registered_name(const char *first, const char *last);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_horse_file_t, hs_horse_file_clear)
