#include "analysis/report/pool_report.h"

#include "analysis/breed/assessment.h"
#include "analysis/report/gallery.h"
#include "analysis/summary/alleles.h"
#include "analysis/summary/genes.h"
#include "core/text/atomic_file.h"

enum { MOST_PORTRAITS = 180, MOST_EACH = 24, FEWEST_EACH = 2 };

static void
show_founders(hs_page_t *page, const hs_catalogue_t *catalogue, const hs_validation_t *validation)
{
    size_t count = validation->pools->len;
    size_t each = CLAMP(MOST_PORTRAITS / MAX(count, 1), FEWEST_EACH, MOST_EACH);
    each -= each > 6 ? each % 6 : 0;
    size_t shown = MIN(count, MOST_PORTRAITS / each);
    g_auto(hs_gallery_t) gallery = hs_gallery(catalogue);
    g_autofree hs_subject_t *subjects = g_new(hs_subject_t, each);
    hs_page_section(page, "pictures", "Founders in pictures");
    for (size_t i = 0; i < shown; i++) {
        const hs_validated_t *entry = &g_array_index(validation->pools, hs_validated_t, i);
        const hs_pool_t *pool = entry->pool;
        if (pool == NULL) {
            hs_page_hint(page, "%s does not load, so it has no founders to paint.", entry->path);
            continue;
        }
        for (size_t k = 0; k < each; k++) {
            hs_subject_from_pool(&subjects[k], pool, catalogue, validation->seed, k);
        }
        if (count > 1) {
            hs_page_put(page, "heading", "text", pool->name);
        }
        hs_gallery_show(&gallery, page, subjects, each);
    }
    if (shown < count) {
        hs_page_hint(page, "To keep the page small, only the first %zu breeds are painted.", shown);
    }
    hs_page_close(page);
}

/* Leaves out a gene that is default/default in every founder. */
static void
show_table(hs_page_t *page, const hs_pool_t *pool, const hs_gene_t *gene)
{
    g_autofree double *shares = hs_founder_shares(pool, gene);
    g_autoptr(hs_answer_t) answer = hs_answer_new();
    hs_answer_table(answer, HS_NAMES("Pair", "Outcome", "Founders"));
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func(g_free);
    bool varies = false;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (shares[pair] > 0) {
            varies |= !hs_pair_is_default(gene, pair);
            g_autofree char *outcomes = hs_pair_outcomes_text(gene, pair, NULL);
            g_ptr_array_add(held, hs_gene_pair_text(gene, pair));

            hs_answer_row(answer, HS_NAMES(held->pdata[held->len - 1], outcomes,
                                           hs_share_text(hs_summed_share(shares[pair])).text));
        }
    }
    if (varies) {
        g_autofree char *note = hs_few_text(held, 3);
        hs_page_fold(page, "gene", false, gene->name, note);
        hs_page_answer(page, answer);
        hs_page_close(page);
    }
}

static void
show_tables(hs_page_t *page, const hs_catalogue_t *catalogue, const hs_pool_t *pool)
{
    hs_page_section(page, "genes", "The founders, gene by gene");
    hs_page_hint(page, "Exact shares, for equal numbers of mares and stallions. Genes that every "
                       "founder has at their default are left out.");
    for (int incidental = 0; incidental < 2; incidental++) {
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
            if (hs_gene_is_incidental(gene) == incidental) {
                show_table(page, pool, gene);
            }
        }
    }
    hs_page_close(page);
}

bool
hs_pool_report_write(const hs_catalogue_t *catalogue, hs_sources_t *sources,
                     const hs_answer_t *answer, const hs_validation_t *validation, const char *path,
                     bool replace, GError **error)
{
    bool alone = validation->pools->len == 1;
    g_autofree char *several = g_strdup_printf("%u breeds", validation->pools->len);
    const hs_part_t *first = answer->parts->pdata[0];
    hs_page_t *page = hs_page_new(alone && first->kind == HS_PART_HEADING ? first->text : several);
    /* Each heading starts a section. One pool's first is its headline, and its pictures follow. */
    for (size_t start = 0, end = 1; start < answer->parts->len; start = end++) {
        while (end < answer->parts->len &&
               ((hs_part_t *) answer->parts->pdata[end])->kind != HS_PART_HEADING) {
            end++;
        }
        const hs_part_t *part = answer->parts->pdata[start];
        g_autofree char *id = g_strdup_printf("part%zu", start);
        if (alone && start == 0) {
            hs_page_open(page, "lead");
        } else {
            hs_page_section(page, id, part->kind == HS_PART_HEADING ? part->text : "Findings");
        }
        hs_page_parts(page, answer, start + (part->kind == HS_PART_HEADING), end);
        hs_page_close(page);
        if (alone && start == 0) {
            hs_page_start_contents(page);
            show_founders(page, catalogue, validation);
        }
    }
    const hs_pool_t *lone_pool =
        alone ? g_array_index(validation->pools, hs_validated_t, 0).pool : NULL;
    if (lone_pool != NULL) {
        show_tables(page, catalogue, lone_pool);
    } else if (!alone) {
        show_founders(page, catalogue, validation);
    }
    hs_page_hint(page, "Founders were drawn with the seed %" G_GUINT64_FORMAT ".",
                 validation->seed);
    g_autoptr(GBytes) html = hs_page_finish(page);
    return hs_file_write(path, sources, g_bytes_get_data(html, NULL), g_bytes_get_size(html),
                         replace, error);
}
