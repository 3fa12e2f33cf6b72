#include "core/text/game_files.h"

const char *const hs_game_role_names[] = { "searched",       "namesake",  "jar-gene",
                                           "own-gene",       "jar-breed", "own-breed",
                                           "breed-spawning", "server",    NULL };

static void
file_free(void *data)
{
    hs_game_file_t *self = data;
    g_free(self->path);
    g_free(self->text);
    g_clear_error(&self->fault);
    g_free(self);
}

hs_game_files_t *
hs_game_files_new(void)
{
    hs_game_files_t *self = g_rc_box_new0(hs_game_files_t);
    self->list = g_ptr_array_new_with_free_func(file_free);
    return self;
}

static void
files_clear(void *data)
{
    hs_game_files_t *self = data;
    g_free(self->version);
    g_ptr_array_unref(self->list);
}

void
hs_game_files_unref(hs_game_files_t *self)
{
    g_rc_box_release_full(self, files_clear);
}

hs_game_file_t *
hs_game_files_add(hs_game_files_t *self, hs_game_role_t role, const char *path)
{
    hs_game_file_t *file = g_new(hs_game_file_t, 1);
    *file = (hs_game_file_t){ .role = role, .path = g_strdup(path) };
    g_ptr_array_add(self->list, file);
    return file;
}
