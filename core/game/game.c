#include "core/game/game.h"

#include "core/game/install.h"
#include "core/game/settings.h"
#include "core/text/toml.h"
#include "core/text/words.h"

static void
warn_of_settings(GPtrArray *findings, const GError *cause)
{
    hs_findings_add(findings, HS_WARNING, "bad-setting", NULL,
                    "%s The game's defaults are used in place of this file.", cause->message);
}

/* NULL if there is none, or it cannot be read. */
static hs_node_t *
parse_settings(const hs_game_files_t *files, hs_game_role_t role, GPtrArray *findings)
{
    for (size_t i = 0; i < files->list->len; i++) {
        hs_game_file_t *file = files->list->pdata[i];
        if (file->role != role) {
            continue;
        }
        g_autoptr(GError) cause = NULL;
        hs_node_t *root = file->text ? hs_toml_parse(file->text, file->path, &cause) : NULL;
        file->used = root != NULL;
        if (root == NULL) {
            warn_of_settings(findings, cause != NULL ? cause : file->fault);
        }
        return root;
    }
    return NULL;
}

hs_game_t *
hs_game_open(hs_sources_t *sources, GPtrArray *findings, GError **error)
{
    if (sources->game_files == NULL &&
        (sources->game_files = hs_game_files_read(sources->game, findings, error)) == NULL) {
        g_prefix_error(error, "%s", sources->game_is_default ? "HERDSIM_GAME: " : "");
        return NULL;
    }
    hs_game_t *self = g_new0(hs_game_t, 1);
    self->files = g_rc_box_acquire(sources->game_files);
    self->changes = g_ptr_array_new_with_free_func(g_free);
    self->unread = g_ptr_array_new_with_free_func(g_free);
    self->spawning = parse_settings(self->files, HS_SPAWN_SETTINGS, findings);
    self->wild = hs_settings_wild(self->spawning, findings);
    g_autoptr(hs_node_t) server = parse_settings(self->files, HS_SERVER_SETTINGS, findings);
    self->health = hs_settings_health(server, findings);
    return self;
}

void
hs_game_enter_world(hs_catalogue_t *catalogue, const char *world, hs_sources_t *sources,
                    GPtrArray *findings)
{
    hs_findings_remove(findings, "world-settings");
    g_autofree char *path = hs_world_settings_path(world);
    if (path == NULL) {
        return;
    }
    g_autoptr(GError) cause = NULL;
    const char *text = hs_sources_read(sources, path, &cause);
    g_autoptr(hs_node_t) server = text != NULL ? hs_toml_parse(text, path, &cause) : NULL;
    if (cause != NULL) {
        warn_of_settings(findings, cause);
    }
    catalogue->world_health = hs_settings_health(server, findings);
    if (catalogue->game != NULL) {
        catalogue->game->health = catalogue->world_health;
    } else if (catalogue->world_health != HS_HEALTH_FULL) {
        hs_findings_add(findings, HS_NOTE, "world-health", path,
                        "with this world's health mode, foals with a lethal pair live.");
    }
}

void
hs_game_free(hs_game_t *self)
{
    if (self != NULL) {
        hs_game_files_unref(self->files);
        g_strfreev(self->wild.feral_biomes);
        hs_node_free(self->spawning);
        g_ptr_array_unref(self->changes);
        g_ptr_array_unref(self->unread);
        g_clear_pointer(&self->listings, g_array_unref);
        g_free(self);
    }
}

char *
hs_game_title(const hs_game_t *self)
{
    const char *version = self->files->version;
    return g_strconcat("Horse Genetics ", version != NULL ? version : "(version unknown)", NULL);
}

hs_node_t *
hs_game_parse(const hs_game_file_t *file, GError **error)
{
    if (file->text == NULL) {
        g_propagate_error(error, g_error_copy(file->fault));
        return NULL;
    }
    size_t bom = hs_bom_length(file->text);
    if (bom > 0 && (file->role == HS_OWN_GENE || file->role == HS_OWN_BREED)) {
        (void) hs_fail(error, "%s: it starts with a byte-order mark. Save it as UTF-8 without BOM.",
                       file->path);
        return NULL;
    }
    return hs_node_parse(file->text + bom, file->path, HS_GAME_JSON, error);
}

void
hs_game_leave_out(hs_game_t *self, char *name)
{
    enum { MOST_KEPT = 1000 };
    if (self->unread->len == MOST_KEPT ||
        g_ptr_array_find_with_equal_func(self->unread, name, g_str_equal, NULL)) {
        g_free(name);
    } else {
        g_ptr_array_add(self->unread, name);
    }
}

void
hs_game_note_unread(const hs_game_t *self, GPtrArray *findings)
{
    enum { MOST_NAMED = 4 };
    if (findings == NULL || self->unread->len == 0) {
        return;
    }
    hs_findings_remove(findings, HS_UNREAD_CODE);
    g_autofree char *title = hs_game_title(self);
    g_autofree char *names = hs_few_text(self->unread, MOST_NAMED);
    hs_findings_add(findings, HS_NOTE, HS_UNREAD_CODE, NULL,
                    "%s has what herdsim does not know, and so leaves out: %s.", title, names);
}

void
hs_game_skip(hs_game_t *self, const hs_game_file_t *file, const GError *cause, GPtrArray *findings)
{
    if (file->role == HS_OWN_GENE || file->role == HS_OWN_BREED) {
        hs_findings_add(findings, HS_WARNING,
                        file->role == HS_OWN_GENE ? "skipped-gene" : "skipped-breed", NULL,
                        "%s The file is skipped, as in the game.", cause->message);
        return;
    }
    g_autofree char *name = g_path_get_basename(file->path);
    hs_game_leave_out(self, g_strconcat("the file ", hs_excerpt(name).text, NULL));
}
