#include "core/catalogue/catalogue.h"

#include "core/catalogue/class_data.h"
#include "core/catalogue/facet.h"
#include "core/catalogue/gene_build.h"
#include "core/catalogue/gene_data.h"
#include "core/catalogue/gene_file.h"
#include "core/catalogue/samples.h"
#include "core/embedded.h"

enum { FIRST_MAGICAL_PRIORITY = 100, PLAIN_PRIORITY = 1000 };

static int
compare_genes(const void *left, const void *right)
{
    return hs_gene_compare(*(const hs_gene_t *const *) left, *(const hs_gene_t *const *) right);
}

static int
compare_paint_order(const void *left, const void *right)
{
    const hs_gene_t *a = *(const hs_gene_t *const *) left, *b = *(const hs_gene_t *const *) right;
    return a->phase != b->phase ? (a->phase == HS_NATURAL ? -1 : 1) : hs_gene_compare(a, b);
}

/* Gives the genes from index `first` on their indices, and their places in the two orders. */
static void
sort_genes(hs_catalogue_t *self, size_t first)
{
    qsort(self->genes->pdata + first, self->genes->len - first, sizeof(void *), compare_genes);
    for (size_t i = first; i < self->genes->len; i++) {
        hs_gene_t *gene = g_ptr_array_index(self->genes, i);
        gene->index = i;
        self->sex = gene->kind == HS_KIND_SEX ? gene : self->sex;
        g_ptr_array_add(self->code_order, gene);
        g_ptr_array_add(self->paint_order, gene);
    }
    g_ptr_array_sort(self->code_order, compare_genes);
    g_ptr_array_sort(self->paint_order, compare_paint_order);
}

/* Takes `gene`, if there is room for it. */
static bool
add_gene(hs_catalogue_t *self, hs_gene_t *gene, GError **error)
{
    if (self->genes->len == HS_MAX_GENES) {
        return hs_fail(error, "There are more than %d genes, which is the limit.", HS_MAX_GENES);
    }
    g_ptr_array_add(self->genes, gene);
    g_hash_table_insert(self->by_key, gene->key, gene);
    return true;
}

static void
warn_outside_band(const hs_gene_t *gene, const hs_node_t *root, GPtrArray *findings)
{
    if (gene->priority < 0 ||
        (gene->priority >= FIRST_MAGICAL_PRIORITY) != (gene->phase == HS_MAGICAL)) {
        const hs_node_t *priority = hs_node_get(root, "priority");
        hs_node_warn(priority != NULL ? priority : root, findings, "outside-band",
                     "%s is %s, but its priority %d is outside that phase's band (natural 0 to 99, "
                     "magical 100 and up). It keeps its priority and paints with the %s genes.",
                     gene->key, hs_phase_names[gene->phase], gene->priority,
                     hs_phase_names[gene->phase]);
    }
}

static bool
declare_gene(hs_catalogue_t *self, const hs_gene_reader_t *reader, const hs_embedded_t *file,
             GPtrArray *findings, GError **error)
{
    g_autoptr(hs_node_t) root = hs_node_parse(file->text, file->name, reader->syntax, error);
    g_autoptr(hs_gene_t) gene = root != NULL ? reader->declare(root, findings, error) : NULL;
    if (gene == NULL) {
        return false;
    }
    if (g_hash_table_contains(self->by_key, gene->key)) {
        hs_node_warn(hs_node_get(root, "key"), findings, "duplicate-gene",
                     "The gene %s is already loaded, so this file is ignored, as in the game.",
                     gene->key);
        return true;
    }
    warn_outside_band(gene, root, findings);
    if (!add_gene(self, gene, error)) {
        return hs_node_propagate(root, error);
    }
    gene->source = g_steal_pointer(&root);
    gene = NULL;
    return true;
}

static bool
load_genes(hs_catalogue_t *self, const hs_gene_reader_t *reader, const hs_embedded_t *files,
           GPtrArray *findings, GError **error)
{
    size_t first = self->genes->len;
    for (const hs_embedded_t *file = files; file->name != NULL; file++) {
        if (!declare_gene(self, reader, file, findings, error)) {
            return false;
        }
    }
    sort_genes(self, first);
    for (size_t i = first; i < self->genes->len; i++) {
        hs_gene_t *gene = g_ptr_array_index(self->genes, i);
        if (!reader->define(gene, self, findings, error)) {
            return false;
        }
    }
    return true;
}

static bool
list_gene_files(const char *path, hs_sources_t *sources, GPtrArray *names, GPtrArray *findings,
                GError **error)
{
    if (!hs_sources_is_folder(sources, path)) {
        g_ptr_array_add(names, g_strdup(path));
        return true;
    }
    g_auto(GStrv) listed = hs_sources_list(sources, path, ".json", error);
    if (listed != NULL && listed[0] == NULL) {
        hs_findings_add(findings, HS_WARNING, "no-gene-files", path,
                        "This folder holds no .json gene files.");
    }
    for (char **name = listed; name != NULL && *name != NULL; name++) {
        g_ptr_array_add(names, g_strdup(*name));
    }
    return listed != NULL;
}

static int
compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *) left, *(const char *const *) right);
}

static bool
load_gene_files(hs_catalogue_t *self, const char *const *paths, hs_sources_t *sources,
                GPtrArray *findings, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *path = paths; *path != NULL; path++) {
        if (!list_gene_files(*path, sources, names, findings, error)) {
            return false;
        }
    }
    /* Of two files with one key, the same one wins whatever order they were given in. */
    g_ptr_array_sort(names, compare_paths);
    g_autofree hs_embedded_t *files = g_new0(hs_embedded_t, names->len + 1);
    size_t num_files = 0;
    HS_FOR_EACH_POINTER (const char, name, names) {
        if (num_files == 0 || strcmp(name, files[num_files - 1].name) != 0) {
            files[num_files] = (hs_embedded_t){ name, hs_sources_read(sources, name, error) };
            if (files[num_files++].text == NULL) {
                return false;
            }
            if (hs_sources_has_bom(sources, name)) {
                hs_findings_add(findings, HS_WARNING, "byte-order-mark", name,
                                "The game will not load this gene file: it starts with a "
                                "byte-order mark. Save it as plain UTF-8.");
            }
        }
    }
    return load_genes(self, &hs_gene_file_reader, files, findings, error);
}

static bool
parse_class_file(const char *name, hs_node_t **root, GError **error)
{
    const hs_embedded_t *file = hs_class_files;
    while (strcmp(file->name, name) != 0) {
        file++;
    }
    *root = hs_node_parse(file->text, name, HS_YAML, error);
    return *root != NULL;
}

hs_catalogue_t *
hs_catalogue_load(const char *const *paths, hs_sources_t *sources, GPtrArray *findings,
                  GError **error)
{
    g_autoptr(hs_catalogue_t) self = g_new0(hs_catalogue_t, 1);
    self->genes = g_ptr_array_new_with_free_func((GDestroyNotify) hs_gene_free);
    self->code_order = g_ptr_array_new();
    self->paint_order = g_ptr_array_new();
    self->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    /* Some of the game's own disorders sit outside their band, which is no news to a user. */
    bool loaded = load_genes(self, &hs_gene_data_reader, hs_gene_files, NULL, error) &&
                  (paths == NULL || load_gene_files(self, paths, sources, findings, error)) &&
                  parse_class_file("base.yaml", &self->base.source, error) &&
                  parse_class_file("colour.yaml", &self->colour.source, error) &&
                  parse_class_file("samples.yaml", &self->samples, error) &&
                  hs_class_read(&self->base, self, error) &&
                  hs_class_read(&self->colour, self, error) && hs_samples_check(self, error) &&
                  hs_catalogue_add_phenotype(self, error);
    return loaded ? g_steal_pointer(&self) : NULL;
}

void
hs_catalogue_free(hs_catalogue_t *self)
{
    if (self == NULL) {
        return;
    }
    g_clear_pointer(&self->look, g_ptr_array_unref);
    g_clear_pointer(&self->size_class, g_ptr_array_unref);
    hs_rule_unref(self->white);
    hs_rule_unref(self->healthy);
    hs_class_clear(&self->base);
    hs_class_clear(&self->colour);
    g_hash_table_unref(self->by_key);
    g_ptr_array_unref(self->code_order);
    g_ptr_array_unref(self->paint_order);
    hs_node_free(self->samples);
    g_ptr_array_unref(self->genes);
    g_free(self);
}

static hs_gene_t *
add_plain_locus(hs_catalogue_t *self, const char *key, GError **error)
{
    hs_gene_t *gene = hs_gene_new(key, NULL);
    gene->priority = PLAIN_PRIORITY;
    gene->phase = HS_MAGICAL;
    gene->kind = HS_KIND_PLAIN;
    hs_gene_add_allele(gene, "n");
    gene->founders = hs_table_new(gene, self->sex, &(hs_pair_share_t){ hs_pair(0, 0), 1 }, 1);
    if (!add_gene(self, gene, error)) {
        hs_gene_free(gene);
        return NULL;
    }
    sort_genes(self, self->genes->len - 1);
    return gene;
}

const hs_gene_t *
hs_catalogue_plain_pair(hs_catalogue_t *self, const char *key, const char *text, hs_pair_t *pair,
                        GError **error)
{
    g_auto(GStrv) sides = hs_pair_split(key, text, error);
    if (sides == NULL) {
        return NULL;
    }
    const hs_gene_t *known = hs_catalogue_find(self, key);
    hs_gene_t *gene = known != NULL ? g_ptr_array_index(self->genes, known->index)
                                    : add_plain_locus(self, key, error);
    if (gene == NULL) {
        return NULL;
    }
    for (int side = 0; side < 2 && gene->kind == HS_KIND_PLAIN; side++) {
        if (hs_gene_allele(gene, sides[side]) >= 0) {
            continue;
        }
        if (gene->num_alleles == HS_MAX_ALLELES) {
            return hs_fail_null(error, "%s has more than %d alleles, which is the limit.",
                                gene->key, HS_MAX_ALLELES);
        }
        hs_gene_add_allele(gene, sides[side]);
    }
    return hs_gene_parse_pair(gene, text, pair, error) ? gene : NULL;
}
