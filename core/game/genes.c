#include "core/game/genes.h"

#include "core/catalogue/gene_file.h"
#include "core/game/lenient.h"

/* A gene that fails must leave no mark on the catalogue, so each is first read by itself. */
static hs_gene_t *
try_gene(hs_node_t *root, bool from_jar, bool forgiven, GError **error)
{
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(hs_gene_t) gene = hs_gene_file_reader.declare(root, findings, error);
    if (gene == NULL) {
        return NULL;
    }
    if (!from_jar && findings->len > 0) {
        const hs_finding_t *old_format = findings->pdata[0];
        return hs_fail_null(error, "%s: %s", old_format->where, old_format->message);
    }
    g_autoptr(GHashTable) no_genes = g_hash_table_new(g_str_hash, g_str_equal);
    gene->from_jar = from_jar;
    gene->forgiven = forgiven;
    gene->source = root;
    bool read =
        hs_gene_file_reader.define(gene, &(hs_catalogue_t){ .by_key = no_genes }, NULL, error);
    gene->source = NULL;
    return read ? g_steal_pointer(&gene) : NULL;
}

bool
hs_game_takes_gene(hs_node_t *root, GError **error)
{
    g_autoptr(hs_gene_t) gene = try_gene(root, false, false, error);
    return gene != NULL;
}

static bool
try_jar_gene(hs_node_t *root, void *tried, GError **error)
{
    return (*(hs_gene_t **) tried = try_gene(root, true, true, error)) != NULL;
}

static bool
needs_other_genes(const hs_node_t *root)
{
    bool any = false;
    HS_FOR_EACH_CHILD (expression, hs_node_get(root, "expressions")) {
        any |= hs_node_get(expression, "needs") != NULL;
    }
    return any;
}

static hs_gene_t *
declare(hs_game_t *game, const hs_game_file_t *file, bool stored, GError **error)
{
    bool from_jar = file->role == HS_JAR_GENE;
    g_autoptr(hs_gene_t) tried = NULL;
    hs_lenient_t lenient = {
        .read = try_jar_gene,
        .data = &tried,
        .weighty = HS_NAMES("alleles", "founders", "phase", "wildType", "masks"),
        .cosmetic = HS_NAMES("layers", "knobs", "carrot", "preview"),
        .indivisible = HS_NAMES("id", "when", "needs"),
    };
    g_autoptr(hs_node_t) root = hs_game_parse(file, error);
    if (root == NULL || !(from_jar ? hs_read_leniently(&lenient, game, root, error)
                                   : (tried = try_gene(root, false, stored, error)) != NULL)) {
        g_free(lenient.doubt);
        return NULL;
    }
    /* Most of the jar's would be defined just as they were in the trial. */
    hs_gene_t *gene = from_jar && !needs_other_genes(root)
                          ? g_steal_pointer(&tried)
                          : hs_gene_file_reader.declare(root, NULL, NULL);
    gene->source = g_steal_pointer(&root);
    gene->from_jar = from_jar;
    gene->forgiven = from_jar || stored;
    if (lenient.doubt != NULL) {
        g_free(gene->unread);
        gene->unread = lenient.doubt;
    }
    gene->outcomes_unknown |= lenient.lost_object;
    return gene;
}

GPtrArray *
hs_game_genes(hs_game_t *game, bool stored, GPtrArray *findings)
{
    GPtrArray *genes = g_ptr_array_new_with_free_func((GDestroyNotify) hs_gene_free);
    for (size_t i = 0; i < game->files->list->len; i++) {
        const hs_game_file_t *file = game->files->list->pdata[i];
        if (file->role != HS_JAR_GENE && file->role != HS_OWN_GENE) {
            continue;
        }
        g_autoptr(GError) cause = NULL;
        hs_gene_t *gene = declare(game, file, stored, &cause);
        if (gene != NULL) {
            g_ptr_array_add(genes, gene);
        } else {
            hs_game_skip(game, file, cause, findings);
        }
    }
    return genes;
}

void
hs_game_use_gene(hs_game_t *game, const hs_gene_t *gene)
{
    for (size_t i = 0; gene->source != NULL && i < game->files->list->len; i++) {
        hs_game_file_t *file = game->files->list->pdata[i];
        file->used |= g_str_equal(file->path, gene->source->path);
    }
}

bool
hs_game_has_namesake(hs_game_t *game, const hs_gene_t *gene)
{
    g_autofree char *ending = g_strconcat("/", gene->key, ".json", NULL);
    HS_FOR_EACH_POINTER (hs_game_file_t, file, game->files->list) {
        if (file->role == HS_NAMESAKE && g_str_has_suffix(file->path, ending)) {
            file->used = true;
            return true;
        }
    }
    return false;
}
