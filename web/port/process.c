/* A worker has no locale, children, signals, terminal or plug-ins. The page stops it from outside.
 */
#include "core/system/process.h"

#include <glib.h>

void *
hs_use_c_locale(void)
{
    return NULL;
}

void
hs_restore_locale(G_GNUC_UNUSED void *locale)
{
}

bool
hs_environment_sets_threads(void)
{
    return false;
}

int
hs_unbound_cores(void)
{
    return 1;
}

/* A crash ends only this command's module. */
bool
hs_try_in_child(G_GNUC_UNUSED bool (*attempt)(const char *path), G_GNUC_UNUSED const char *path,
                G_GNUC_UNUSED double seconds)
{
    return true;
}

void
hs_catch_interrupts(G_GNUC_UNUSED void (*handler)(int signal))
{
}

void
hs_set_alarm(G_GNUC_UNUSED unsigned seconds, G_GNUC_UNUSED void (*handler)(int signal))
{
}

bool
hs_write_unbuffered(const char *message)
{
    return fputs(message, stderr) >= 0;
}

void
hs_survive_file_size_limit(void)
{
}

void
hs_tune_allocator(void)
{
}

bool
hs_is_terminal(G_GNUC_UNUSED FILE *stream)
{
    return false;
}

int
hs_terminal_width(G_GNUC_UNUSED FILE *stream, int otherwise)
{
    return otherwise;
}

void *
hs_plugin_symbol(G_GNUC_UNUSED const char *path, G_GNUC_UNUSED const char *symbol)
{
    return NULL;
}
