#include "analysis/validate/gene_review.h"

#include "analysis/genes/gene_pages.h"
#include "analysis/validate/findings.h"
#include "analysis/validate/gene_coats.h"
#include "core/game/genes.h"
#include "core/pool/breed_reader.h"
#include "core/pool/pool_load.h"
#include "core/system/files.h"
#include "core/text/share.h"

/* Its text is searched, since a file that does not parse must be told for what it is. */
static bool
is_gene_file(const char *path)
{
    g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                ? hs_read_text(path, HS_MAX_FILE_BYTES, NULL)
                                : NULL;
    return text != NULL && g_regex_match_simple("\"(expressions|alleles)\"\\s*:\\s*\\[\\s*\\{|"
                                                "\"key\"\\s*:\\s*\"\\w+\\.",
                                                text, 0, 0);
}

static GError *
fault_of(const char *path, hs_sources_t *sources)
{
    GError *fault = NULL;
    g_autoptr(hs_node_t) root = hs_node_load(sources, path, HS_GAME_JSON, &fault);
    if (root != NULL && hs_sources_has_bom(sources, path)) {
        (void) hs_fail(&fault, "%s: It starts with a byte-order mark. Save it as plain UTF-8.",
                       path);
    } else if (root != NULL) {
        hs_game_takes_gene(root, &fault);
    }
    return fault;
}

static void
fault_free(void *fault)
{
    g_clear_error((GError **) &fault);
}

void
hs_gene_review_init(hs_gene_review_t *self, const char *const *names, const char *const *loaded,
                    hs_sources_t *sources)
{
    *self = (hs_gene_review_t){ g_ptr_array_new_with_free_func(g_free),
                                g_ptr_array_new_with_free_func(fault_free), g_ptr_array_new(),
                                .others = g_ptr_array_new() };
    for (; loaded != NULL && *loaded != NULL; loaded++) {
        g_ptr_array_add(self->to_load, (void *) *loaded);
    }
    for (; *names != NULL; names++) {
        g_auto(GStrv) paths = hs_sources_is_folder(sources, *names)
                                  ? hs_breed_folder_paths(sources, *names, NULL)
                                  : g_strdupv((char **) HS_NAMES(*names));
        bool genes = paths != NULL && paths[0] != NULL && !hs_pool_is_built_in(*names);
        for (size_t i = 0; genes && paths[i] != NULL; i++) {
            genes = is_gene_file(paths[i]);
        }
        for (size_t i = 0; genes && paths[i] != NULL; i++) {
            char *path = g_strdup(paths[i]);
            GError *fault = fault_of(path, sources);
            g_ptr_array_add(self->paths, path);
            g_ptr_array_add(self->faults, fault);
            if (fault == NULL) {
                g_ptr_array_add(self->to_load, path);
            }
        }
        if (!genes) {
            g_ptr_array_add(self->others, (void *) *names);
        }
    }
    g_ptr_array_add(self->to_load, NULL);
    g_ptr_array_add(self->others, NULL);
}

void
hs_gene_review_clear(hs_gene_review_t *self)
{
    g_clear_pointer(&self->paths, g_ptr_array_unref);
    g_clear_pointer(&self->faults, g_ptr_array_unref);
    g_clear_pointer(&self->to_load, g_ptr_array_unref);
    g_clear_pointer(&self->others, g_ptr_array_unref);
}

static const hs_gene_t *
gene_from(const hs_catalogue_t *catalogue, const char *path)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        if (!gene->built_in && !gene->from_jar && gene->source != NULL &&
            hs_paths_alias(gene->source->path, path)) {
            return gene;
        }
    }
    return NULL;
}

/* Takes those about the file out of `findings`. A file of the game's own folder is met twice, and
 * is no duplicate of itself. */
static void
take_findings(GPtrArray *findings, const char *path, bool loaded, GPtrArray *own)
{
    for (guint i = 0; i < findings->len;) {
        const hs_finding_t *finding = findings->pdata[i];
        if (finding->where == NULL || !g_str_has_prefix(finding->where, path) ||
            finding->where[strlen(path)] != ':') {
            i++;
        } else {
            g_ptr_array_add(own, g_ptr_array_steal_index(findings, i));
        }
    }
    if (loaded) {
        hs_findings_remove(own, "duplicate-gene");
    }
}

static bool
has_effects(const hs_gene_t *gene)
{
    const hs_node_t *expressions = hs_node_get(gene->source, "expressions");
    bool any = false;
    HS_FOR_EACH_CHILD (expression, expressions) {
        any |= hs_node_size(hs_node_get(expression, "effects")) > 0;
    }
    return any;
}

/* Returns its page. */
static hs_answer_t *
describe_gene(hs_gene_review_t *self, const hs_catalogue_t *catalogue, const hs_gene_t *gene,
              const hs_validate_request_t *options, hs_answer_t *answer, hs_node_t *entry)
{
    hs_answer_t *page = hs_answer_new();
    hs_genes_page(catalogue, gene->key, page, NULL);
    const hs_node_t *facts = hs_node_at(hs_node_get(page->data, "genes"), 0);
    HS_FOR_EACH_CHILD (fact, facts) {
        hs_json_add(entry, fact->key, hs_node_copy(fact));
    }
    double showing = 0;
    hs_node_number(hs_node_get(facts, "share_showing"), &showing, NULL);
    hs_answer_item(answer, "The game will load the file%s.",
                   has_effects(gene) ? " if its 'effects' are right, which herdsim cannot check"
                                     : "");
    hs_json_bool(entry, "unchecked_effects", has_effects(gene));
    hs_answer_item(answer, "It is expressed in %s of wild (Feral Mixed) founders.",
                   hs_share_text(hs_summed_share(showing)).text);
    if (options->painted > 0) {
        self->problems += hs_describe_gene_coats(catalogue, gene, options->seed, answer, entry);
    }
    return page;
}

void
hs_gene_review_describe(hs_gene_review_t *self, const hs_catalogue_t *catalogue,
                        GPtrArray *findings, const hs_validate_request_t *options,
                        hs_answer_t *answer)
{
    hs_node_t *list = hs_json_list(answer->data, "genes");
    for (guint i = 0; i < self->paths->len; i++) {
        const char *path = self->paths->pdata[i];
        const GError *fault = self->faults->pdata[i];
        const hs_gene_t *gene = fault == NULL ? gene_from(catalogue, path) : NULL;
        g_autoptr(GPtrArray) own = hs_findings_new();
        g_autoptr(hs_answer_t) page = NULL;
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "file", path);
        hs_json_bool(entry, "game_loads", gene != NULL);
        hs_answer_heading(answer, "%s", path);
        take_findings(findings, path, gene != NULL, own);
        if (fault != NULL) {
            hs_breed_note_rejection(fault, path, own);
        }
        if (gene != NULL) {
            page = describe_gene(self, catalogue, gene, options, answer, entry);
        } else {
            hs_answer_item(answer, "The game will not load the file.");
            self->rejected++;
        }
        hs_list_findings(path, own, own->len, answer);
        hs_json_findings(entry, "findings", own);
        self->problems += own->len;
        size_t details = answer->parts->len;
        if (page != NULL) {
            hs_answer_append(answer, page);
        }
        if (self->paths->len + self->others->len > 2) {
            hs_answer_mark_details(answer, details);
        }
        if (self->others->pdata[0] == NULL) {
            hs_progress_add(options->progress, 1.0 / self->paths->len);
        }
    }
    answer->in_full = options->all;
}
