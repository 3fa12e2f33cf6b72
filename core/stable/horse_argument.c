#include "core/stable/horse_argument.h"

#include "core/stable/horse_file.h"

bool
hs_horse_argument_read(hs_description_t *horse, char **epigenome, const hs_catalogue_t *catalogue,
                       const char *text, const char *written_in, hs_sources_t *sources,
                       GPtrArray *findings, GError **error)
{
    if (!hs_is_horse_file(text)) {
        return hs_description_parse(horse, catalogue, text, findings, error);
    }
    g_autofree char *path = written_in != NULL ? hs_path_beside(written_in, text) : g_strdup(text);
    g_auto(hs_horse_file_t) file = { 0 };
    if (!hs_horse_file_read(catalogue, path, sources, findings, &file, error)) {
        return false;
    }
    horse->genotype = file.genotype;
    if (epigenome != NULL) {
        *epigenome = g_steal_pointer(&file.epigenome);
    }
    return true;
}
