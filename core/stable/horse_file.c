#include "core/stable/horse_file.h"

#include "core/stable/game_code.h"
#include "core/text/strings.h"

#define SUFFIX ".json"

bool
hs_is_horse_file(const char *path)
{
    return strlen(path) > strlen(SUFFIX) && hs_ends_in(path, SUFFIX);
}

char *
hs_registered_name(const char *first, const char *last)
{
    return g_strstrip(g_strjoin(" ", first != NULL ? first : "", last, NULL));
}

/* NULL unless the field is text. */
static const char *
text_of(const hs_node_t *map, const char *key)
{
    const hs_node_t *field = hs_node_get(map, key);
    return field != NULL && field->quoted ? field->text : NULL;
}

static char *
name_of(const hs_node_t *root, const char *path)
{
    const hs_node_t *names = hs_node_get(root, "name");
    g_autofree char *name = hs_registered_name(text_of(names, "first"), text_of(names, "last"));
    if (*name != '\0') {
        return g_steal_pointer(&name);
    }
    g_autofree char *file = g_filename_display_basename(path);
    return g_strndup(file, strlen(file) - (hs_is_horse_file(file) ? strlen(SUFFIX) : 0));
}

static void
read_sex(hs_genotype_t *genotype, const hs_catalogue_t *catalogue, const hs_node_t *field,
         GPtrArray *findings)
{
    bool coded = false;
    hs_genotype_sex(genotype, catalogue, &coded);
    bool stallion = field == NULL
                        ? coded
                        : field->text != NULL && g_ascii_strcasecmp(field->text, "stallion") == 0;
    if (coded && !stallion) {
        hs_node_warn(field, findings, "sex-differs",
                     "the genotype is a stallion's, but 'sex' is not STALLION, so the horse is "
                     "read as a mare.");
    }
    hs_genotype_set(genotype, catalogue->sex, hs_gene_default_pair(catalogue->sex, stallion));
}

bool
hs_horse_file_read(const hs_catalogue_t *catalogue, const char *path, hs_sources_t *sources,
                   GPtrArray *findings, hs_horse_file_t *self, GError **error)
{
    g_autoptr(hs_node_t) root = hs_node_load(sources, path, HS_GAME_JSON, error);
    if (root == NULL) {
        return false;
    }
    const char *code = text_of(root, "genotype");
    if (code == NULL) {
        return hs_node_fail(root, error, "this is %s. A horse file has its code under 'genotype'.",
                            hs_node_get(root, "id") != NULL && hs_node_get(root, "genes") != NULL
                                ? "a breed, not a horse"
                                : "not one of the game's horse files");
    }
    g_auto(hs_code_reader_t) reader = hs_code_reader(catalogue, false);
    if (!hs_code_reader_read(&reader, code, &self->genotype, error)) {
        return hs_node_propagate(hs_node_get(root, "genotype"), error);
    }
    read_sex(&self->genotype, catalogue, hs_node_get(root, "sex"), findings);
    hs_code_reader_fit_sex(&reader, &self->genotype);
    hs_code_reader_report(&reader, path, findings);
    self->name = name_of(root, path);
    self->epigenome = g_strdup(text_of(root, "epigenome"));
    return hs_genotype_infer_sex(&self->genotype, catalogue, error);
}

void
hs_horse_file_clear(hs_horse_file_t *self)
{
    g_clear_pointer(&self->name, g_free);
    g_clear_pointer(&self->epigenome, g_free);
}
