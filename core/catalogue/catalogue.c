#include "core/catalogue/catalogue.h"

#include "core/catalogue/class_data.h"
#include "core/catalogue/eye_data.h"
#include "core/catalogue/facet.h"
#include "core/catalogue/gene_build.h"
#include "core/catalogue/gene_data.h"
#include "core/catalogue/gene_file.h"
#include "core/catalogue/replacement.h"
#include "core/catalogue/samples.h"
#include "core/game/genes.h"
#include "core/text/preparsed.h"
#include "core/text/strings.h"
#include "core/text/words.h"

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

/* Takes the gene. The first of a key wins. */
static bool
add_declared(hs_catalogue_t *self, hs_gene_t *taken, GPtrArray *findings, GError **error)
{
    g_autoptr(hs_gene_t) gene = taken;
    const hs_gene_t *earlier = hs_catalogue_find(self, gene->key);
    findings = gene->from_jar ? NULL : findings;
    if (earlier != NULL) {
        hs_node_warn(hs_node_get(gene->source, "key"), findings, "duplicate-gene",
                     "The gene %s is already loaded, so this file is ignored, as in the game.%s",
                     gene->key,
                     earlier->built_in || earlier->from_jar
                         ? " It is one of the game's own: give yours another key, such as "
                           "mypack.moss."
                         : "");
        return true;
    }
    warn_outside_band(gene, gene->source, findings);
    if (!add_gene(self, gene, error)) {
        return hs_node_propagate(gene->source, error);
    }
    gene = NULL;
    return true;
}

static hs_gene_t *
declare_gene(const hs_gene_reader_t *reader, const hs_embedded_t *file, GPtrArray *findings,
             GError **error)
{
    g_autoptr(hs_node_t) root = reader->syntax == HS_YAML
                                    ? hs_node_of_embedded(file, error)
                                    : hs_node_parse(file->text, file->name, reader->syntax, error);
    hs_gene_t *gene = root != NULL ? reader->declare(root, findings, error) : NULL;
    if (gene != NULL) {
        gene->source = g_steal_pointer(&root);
    }
    return gene;
}

/* Takes the built-in gene, and returns the jar's file of it or else itself. */
static hs_gene_t *
replace_gene(hs_game_t *game, hs_gene_t *built_in, GPtrArray *of_game, const GPtrArray *misfits)
{
    unsigned place = 0;
    while (place < of_game->len && !(hs_gene_at(of_game, place)->from_jar &&
                                     g_str_equal(hs_gene_at(of_game, place)->key, built_in->key))) {
        place++;
    }
    if (place == of_game->len) {
        built_in->absent =
            game != NULL && built_in->removable && hs_game_has_namesake(game, built_in);
        return built_in;
    }
    g_autoptr(hs_gene_t) gene = g_ptr_array_steal_index(of_game, place);
    hs_game_use_gene(game, gene);
    if (hs_gene_is_replaceable(built_in) &&
        !g_ptr_array_find_with_equal_func((GPtrArray *) misfits, gene->key, g_str_equal, NULL)) {
        gene->replaces = built_in;
        return g_steal_pointer(&gene);
    }
    built_in->unread = g_strdup("the new alleles or outcomes");
    hs_game_leave_out(game, g_strdup_printf("the new form of the gene %s", gene->key));
    return built_in;
}

/* The built-in genes and the game's, which may read each other. */
static bool
declare_genes(hs_catalogue_t *self, const hs_sources_t *sources, const GPtrArray *misfits,
              GPtrArray *findings, GError **error)
{
    g_autoptr(GPtrArray) of_game =
        self->game != NULL ? hs_game_genes(self->game, sources->stored_in != NULL, findings)
                           : g_ptr_array_new();
    for (const hs_embedded_t *file = hs_gene_files; file->name != NULL; file++) {
        hs_gene_t *gene = declare_gene(&hs_gene_data_reader, file, NULL, error);
        /* There the gene was unknown, or a user's own, and the file must say what it said. */
        if (gene != NULL && gene->since != NULL && sources != NULL && sources->from_0_1_0) {
            hs_gene_free(gene);
            continue;
        }
        /* Some of the game's own disorders sit outside their band, which is no news to a user. */
        if (gene == NULL ||
            !add_declared(self, replace_gene(self->game, gene, of_game, misfits), NULL, error)) {
            return false;
        }
    }
    sort_genes(self, 0);
    size_t first = self->genes->len;
    while (of_game->len > 0) {
        if (!add_declared(self, g_ptr_array_steal_index(of_game, 0), findings, error)) {
            return false;
        }
    }
    sort_genes(self, first);
    return true;
}

/* The built-in genes read the outcomes of those that replace some of them. */
typedef enum { REPLACING, BUILT_IN, ADDED, NUM_ORIGINS } origin_t;

static bool
define_genes(hs_catalogue_t *self, size_t first, GPtrArray *findings, GError **error)
{
    for (origin_t origin = 0; origin < NUM_ORIGINS; origin++) {
        const hs_gene_reader_t *reader =
            origin == BUILT_IN ? &hs_gene_data_reader : &hs_gene_file_reader;
        for (size_t i = first; i < self->genes->len; i++) {
            hs_gene_t *gene = g_ptr_array_index(self->genes, i);
            origin_t own = gene->replaces != NULL ? REPLACING : gene->built_in ? BUILT_IN : ADDED;
            /* Trying a jar's gene out may have defined it. */
            if (own == origin && gene->outcomes == NULL &&
                !reader->define(gene, self, gene->from_jar ? NULL : findings, error)) {
                return false;
            }
            if (own == REPLACING && origin == BUILT_IN) {
                hs_gene_inherit(gene, self);
            }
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
    hs_strings_sort(names);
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
    size_t first = self->genes->len;
    for (size_t i = 0; i < num_files; i++) {
        hs_gene_t *gene = declare_gene(&hs_gene_file_reader, &files[i], findings, error);
        if (gene == NULL) {
            return false;
        }
        gene->forgiven = sources->stored_in != NULL;
        if (!add_declared(self, gene, findings, error)) {
            return false;
        }
    }
    sort_genes(self, first);
    return define_genes(self, first, findings, error);
}

static bool
parse_class_file(const char *name, hs_node_t **root, GError **error)
{
    const hs_embedded_t *file = hs_class_files;
    while (strcmp(file->name, name) != 0) {
        file++;
    }
    *root = hs_node_of_embedded(file, error);
    return *root != NULL;
}

static bool
read_classes(hs_catalogue_t *self, GError **error)
{
    return parse_class_file("base.yaml", &self->base.source, error) &&
           parse_class_file("colour.yaml", &self->colour.source, error) &&
           parse_class_file("looks.yaml", &self->look_words, error) &&
           parse_class_file("samples.yaml", &self->samples, error) &&
           hs_class_read(&self->base, self, error) && hs_class_read(&self->colour, self, error) &&
           hs_samples_check(self, error) && hs_catalogue_read_eyes(self, error) &&
           hs_catalogue_add_phenotype(self, error);
}

/* The built-in data is sound, so it fails only on a gene that the jar has changed: most likely one
 * that the error names. Adds that one's key to `misfits`. */
static void
blame_replacement(const hs_catalogue_t *self, const GError *cause, GPtrArray *misfits)
{
    const char *key = NULL;
    for (size_t i = 0; i < self->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->genes, i);
        if (gene->replaces != NULL &&
            (key == NULL || strstr(cause->message, hs_phrase("%s has no", gene->key).text))) {
            key = gene->key;
        }
    }
    if (key != NULL) {
        g_ptr_array_add(misfits, g_strdup(key));
    }
}

static hs_catalogue_t *
load(const char *const *paths, hs_sources_t *sources, GPtrArray *misfits, GPtrArray *findings,
     GError **error)
{
    g_autoptr(hs_catalogue_t) self = g_new0(hs_catalogue_t, 1);
    self->genes = g_ptr_array_new_with_free_func((GDestroyNotify) hs_gene_free);
    self->code_order = g_ptr_array_new();
    self->paint_order = g_ptr_array_new();
    self->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    if ((hs_sources_have_game(sources) &&
         (self->game = hs_game_open(sources, findings, error)) == NULL) ||
        !declare_genes(self, sources, misfits, findings, error)) {
        return NULL;
    }
    bool defined = define_genes(self, 0, findings, error);
    if (defined && paths != NULL && !load_gene_files(self, paths, sources, findings, error)) {
        return NULL;
    }
    if (!defined || !read_classes(self, error)) {
        blame_replacement(self, *error, misfits);
        return NULL;
    }
    if (self->game != NULL) {
        hs_game_note_unread(self->game, findings);
    }
    return g_steal_pointer(&self);
}

hs_catalogue_t *
hs_catalogue_load(const char *const *paths, hs_sources_t *sources, GPtrArray *findings,
                  GError **error)
{
    /* The built-in genes that stay, since the jar's files of them lack what other rules read. */
    g_autoptr(GPtrArray) misfits = g_ptr_array_new_with_free_func(g_free);
    for (;;) {
        size_t known = misfits->len;
        g_autoptr(GError) cause = NULL;
        hs_catalogue_t *self = load(paths, sources, misfits, findings, &cause);
        if (misfits->len == known) {
            if (self == NULL) {
                g_propagate_error(error, g_steal_pointer(&cause));
            }
            return self;
        }
    }
}

void
hs_catalogue_free(hs_catalogue_t *self)
{
    if (self == NULL) {
        return;
    }
    g_clear_pointer(&self->look, g_ptr_array_unref);
    g_clear_pointer(&self->size_class, g_ptr_array_unref);
    hs_eyes_free(self->eyes);
    hs_rule_unref(self->white);
    hs_rule_unref(self->healthy);
    hs_class_clear(&self->base);
    hs_class_clear(&self->colour);
    g_hash_table_unref(self->by_key);
    g_ptr_array_unref(self->code_order);
    g_ptr_array_unref(self->paint_order);
    hs_node_free(self->samples);
    hs_node_free(self->look_words);
    hs_game_free(self->game);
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
