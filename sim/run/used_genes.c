#include "sim/run/used_genes.h"

#include "core/game/genes.h"

/* Genes are named in any letter case and with any punctuation. */
static void
append_letters(GString *letters, const char *text)
{
    for (; *text != '\0'; text++) {
        if (!g_ascii_ispunct(*text) && !g_ascii_isspace(*text)) {
            g_string_append_c(letters, g_ascii_tolower(*text));
        }
    }
}

static bool
is_mentioned(const GString *letters, const char *name)
{
    g_autoptr(GString) own = g_string_new("");
    append_letters(own, name);
    return strstr(letters->str, own->str) != NULL;
}

static void
mark_mentioned(const hs_catalogue_t *catalogue, const hs_sources_t *sources, bool *used)
{
    g_autoptr(GString) letters = g_string_new("");
    for (size_t i = 0; i < sources->texts->len; i++) {
        append_letters(letters, sources->texts->pdata[i]);
    }
    for (size_t i = 0; i < sources->game_files->list->len; i++) {
        const hs_game_file_t *file = sources->game_files->list->pdata[i];
        if (file->used && (file->role == HS_JAR_BREED || file->role == HS_OWN_BREED)) {
            append_letters(letters, file->text);
        }
    }
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        used[g] = used[g] || is_mentioned(letters, gene->key) || is_mentioned(letters, gene->name);
    }
}

/* An expression's `needs` changes both genes, so either brings the other. A built-in gene brings
 * those that need it. */
static bool
mark_linked(const hs_catalogue_t *catalogue, bool *used)
{
    bool more = false;
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_node_t *list = hs_node_get(hs_gene_at(catalogue->genes, g)->source, "expressions");
        for (size_t i = 0; i < hs_node_size(list); i++) {
            const hs_node_t *needs = hs_node_get(hs_node_at(list, i), "needs");
            for (size_t k = 0; k < hs_node_size(needs); k++) {
                const hs_gene_t *other = hs_catalogue_find(catalogue, hs_node_at(needs, k)->key);
                if (other != NULL && used[g] != used[other->index]) {
                    more = used[g] = used[other->index] = true;
                }
            }
        }
    }
    return more;
}

static bool
shows_by_default(const hs_gene_t *gene)
{
    bool shows = false;
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        shows |= gene->outcomes[i].shows &&
                 hs_rule_has_pair(gene->outcomes[i].rule, hs_gene_default_pair(gene, false));
    }
    return shows;
}

/* Whether the study can be read from the files that are marked. */
static bool
stands_alone(const hs_study_t *study, const hs_sources_t *sources)
{
    hs_sources_t stored = *sources;
    g_autoptr(hs_game_files_t) files = stored.game_files = hs_game_files_new();
    stored.sealed = true;
    for (size_t i = 0; i < sources->game_files->list->len; i++) {
        const hs_game_file_t *file = sources->game_files->list->pdata[i];
        if (file->used) {
            hs_game_files_add(files, file->role, file->path)->text = g_strdup(file->text);
        }
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(hs_study_t) again =
        hs_study_load(study->path, (const char *const *) study->gene_paths, &stored, NULL, &cause);
    return again != NULL;
}

void
hs_mark_used_genes(const hs_study_t *study, hs_model_t *const *models, const hs_sources_t *sources)
{
    const hs_catalogue_t *catalogue = study->catalogue;
    bool used[HS_MAX_GENES];
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        used[g] = gene->built_in || gene->replaces != NULL || shows_by_default(gene);
    }
    for (size_t point = 0; point < study->points->len; point++) {
        const hs_genome_t *genome = &models[point]->genome;
        for (size_t i = 0; i < genome->num_loci - genome->num_markers; i++) {
            used[genome->loci[i].gene->index] |= hs_locus_varies(&genome->loci[i]);
        }
    }
    mark_mentioned(catalogue, sources, used);
    while (mark_linked(catalogue, used)) {
    }
    bool all = true;
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        all &= used[g];
        if (used[g]) {
            hs_game_use_gene(catalogue->game, hs_gene_at(catalogue->genes, g));
        }
    }
    /* A horse's spelling can name a gene by an allele alone. */
    bool enough = all || stands_alone(study, sources);
    for (size_t g = 0; !enough && g < catalogue->genes->len; g++) {
        hs_game_use_gene(catalogue->game, hs_gene_at(catalogue->genes, g));
    }
}
