/* Reading text files, and remembering them. */
#pragma once

#include "core/text/game_files.h"

/* Reads a UTF-8 file of at most `max_bytes`, dropping a byte-order mark. Free with g_free. */
char *hs_read_text(const char *path, size_t max_bytes, GError **error);
/* The same, keeping the mark. */
char *hs_read_whole_text(const char *path, size_t max_bytes, GError **error);
/* Of the byte-order mark that starts the text; 0 without one. */
size_t hs_bom_length(const char *text);
/* `path` is only for the error. */
bool hs_check_utf8(const GString *bytes, const char *path, GError **error);

/* Where the readers of scenarios, breeds and genes get their files. It remembers each text, so a
 * results file can store them and be read again when the files are gone. */
typedef struct {
    GPtrArray *paths; /* as they were asked for, in order */
    GPtrArray *texts;
    GPtrArray *guarded;          /* the paths of inputs that are not stored */
    bool sealed;                 /* only what it holds exists */
    const char *stored_in;       /* the results file that they came from, borrowed; or NULL */
    bool from_0_1_0;             /* that file is, so its tables are read by the rules of then */
    char *game;                  /* the path of the game to read; "" or NULL for none */
    bool game_is_default;        /* so a scenario may name another */
    hs_game_files_t *game_files; /* once they are read */
} hs_sources_t;

static inline bool
hs_sources_have_game(const hs_sources_t *self)
{
    return self != NULL && self->game != NULL && self->game[0] != '\0';
}

hs_sources_t *hs_sources_new(void);
void hs_sources_free(hs_sources_t *self);
void hs_sources_add(hs_sources_t *self, const char *path, const char *text);
/* Names an input that is not stored, so that nothing is written over it. */
void hs_sources_guard(hs_sources_t *self, const char *path);
/* The text after any byte-order mark, borrowed; from disk the first time. */
const char *hs_sources_read(hs_sources_t *self, const char *path, GError **error);
/* Whether a file that it holds starts with a byte-order mark. */
bool hs_sources_has_bom(const hs_sources_t *self, const char *path);
bool hs_sources_is_file(const hs_sources_t *self, const char *path);
bool hs_sources_is_folder(const hs_sources_t *self, const char *path);
/* The paths of a folder's files that end in `suffix` in any case, sorted. Free with g_strfreev. */
char **hs_sources_list(hs_sources_t *self, const char *folder, const char *suffix, GError **error);
/* A path that is written in `file`, and is relative to it. Free with g_free. */
char *hs_path_beside(const char *file, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_sources_t, hs_sources_free)
