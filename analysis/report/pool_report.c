#include "analysis/report/pool_report.h"

#include "analysis/odds/pool_tables.h"
#include "analysis/report/command.h"
#include "analysis/report/off_types.h"
#include "analysis/summary/alleles.h"
#include "analysis/summary/genes.h"
#include "core/catalogue/gene_words.h"
#include "core/text/atomic_file.h"

/* The breeds of a page share its pictures, so that it stays small and quick. */
enum {
    PAGE_FOUNDERS = 144,
    MOST_FOUNDERS = 24,
    PAGE_OFF_TYPES = 200,
    MOST_IN_DETAIL = 2, /* breeds with pictures of full size */
    ROW = 6
};

typedef struct {
    hs_page_t *page;
    hs_gallery_t gallery;
    const hs_validation_t *validation;
    const char *const *gene_paths;
    const hs_sources_t *sources;
    size_t off_types_each;
} job_t;

static void
show_founders(const job_t *job, const hs_pool_t *pool)
{
    size_t count = CLAMP(PAGE_FOUNDERS / job->validation->pools->len, 1, MOST_FOUNDERS);
    count -= count > ROW ? count % ROW : 0;
    g_autofree hs_subject_t *subjects = g_new(hs_subject_t, count);
    for (size_t k = 0; k < count; k++) {
        hs_subject_from_pool(&subjects[k], pool, job->gallery.painter->catalogue,
                             job->validation->seed, k);
    }
    hs_gallery_show(&job->gallery, job->page, subjects, count);
}

/* Each heading starts a section, or within a breed's section a part of it. */
static void
show_answer(const job_t *job, const hs_validated_t *breed, const hs_answer_t *answer,
            const char *id)
{
    for (size_t start = 0, end = 1; start < answer->parts->len; start = end++) {
        while (end < answer->parts->len && hs_answer_part(answer, end)->kind != HS_PART_HEADING) {
            end++;
        }
        const char *title = hs_answer_part(answer, start)->text;
        if (id != NULL) {
            hs_page_section(job->page, hs_phrase("%s%zu", id, start).text, title);
        } else {
            hs_page_put(job->page, "heading", "text", title);
        }
        if (g_str_has_prefix(title, HS_OFF_TYPES_TITLE)) {
            hs_show_breed_off_types(&job->gallery, job->page, breed->pool, breed->off_types,
                                    job->off_types_each);
        }
        hs_page_parts(job->page, answer, start + 1, end);
        if (id != NULL) {
            hs_page_close(job->page);
        }
    }
}

/* Leaves out a gene that is default/default in every founder. */
static void
show_table(hs_page_t *page, const hs_pool_t *pool, const hs_gene_t *gene)
{
    g_autofree double *shares = hs_pool_mean_pair_shares(pool, gene);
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
        g_autofree char *note =
            held->len > 4 ? g_strdup_printf("%u pairs", held->len) : hs_few_text(held, held->len);
        g_autofree char *title = hs_gene_title(gene);
        hs_page_fold(page, "gene", false, title, note);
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

static void
show_verdict(hs_page_t *page, const hs_validated_t *breed)
{
    hs_page_parts(page, breed->verdict, 0, breed->verdict->parts->len);
    if (breed->pool == NULL) {
        hs_page_put(page, "sentence", "text",
                    "The file does not load, so it has no founders to paint.");
    }
}

static void
show_alone(const job_t *job, const hs_validated_t *breed)
{
    hs_page_open(job->page, "lead");
    show_verdict(job->page, breed);
    hs_page_close(job->page);
    hs_page_start_contents(job->page);
    if (breed->pool != NULL) {
        hs_page_section(job->page, "pictures", "Founders in pictures");
        show_founders(job, breed->pool);
        hs_page_close(job->page);
    }
    show_answer(job, breed, breed->findings, "findings");
    show_answer(job, breed, breed->tables, "part");
    if (breed->pool != NULL) {
        show_tables(job->page, job->gallery.painter->catalogue, breed->pool);
    }
}

static const char *
breed_name(const hs_validated_t *breed)
{
    return breed->pool != NULL ? breed->pool->name : breed->path;
}

static void
show_own_command(const job_t *job, const hs_validated_t *breed)
{
    bool bundled = false;
    HS_FOR_EACH (const hs_validated_t, other, job->validation->pools) {
        bundled |= other != breed && g_str_equal(other->path, breed->path) &&
                   g_strcmp0(breed_name(other), breed_name(breed)) != 0;
    }
    g_autofree char *pool = g_strconcat(breed->path, bundled ? "#" : NULL, breed->pool->id, NULL);
    g_autofree char *file = g_strconcat(breed->pool->id, ".html", NULL);
    g_strdelimit(file, "/\\:", '_');
    hs_page_hint(job->page, "Its own page has more pictures, and every gene:");
    hs_page_command(job->page, HS_NAMES("validate", pool, "--report", file), job->gene_paths,
                    job->sources);
}

static void
show_among_others(const job_t *job, size_t index)
{
    const hs_validated_t *breed = &g_array_index(job->validation->pools, hs_validated_t, index);
    hs_page_t *page = job->page;
    hs_page_section(page, hs_validated_id(index).text, breed_name(breed));
    hs_page_put(page, "back", "id", "ranking", "title", "All breeds");
    show_verdict(page, breed);
    show_answer(job, breed, breed->findings, NULL);
    if (breed->pool != NULL) {
        hs_page_fold(page, "", false, "Founders and foals", "pictures, colours and causes");
        if (index < PAGE_FOUNDERS) {
            hs_page_put(page, "heading", "text", "Founders");
            show_founders(job, breed->pool);
        }
        show_answer(job, breed, breed->tables, NULL);
        show_own_command(job, breed);
        hs_page_close(page);
    }
    hs_page_close(page);
}

/* The most for each breed with which all of them fit the page. */
static size_t
share_off_types(const GArray *pools)
{
    for (size_t each = PAGE_OFF_TYPES;; each--) {
        size_t total = 0;
        HS_FOR_EACH (const hs_validated_t, breed, pools) {
            total += breed->off_types != NULL ? MIN(breed->off_types->len, each) : 0;
        }
        if (total <= PAGE_OFF_TYPES || each == 1) {
            return each;
        }
    }
}

static void
show_several(const job_t *job)
{
    const hs_answer_t *overview = job->validation->overview, *ranking = job->validation->ranking;
    hs_page_section(job->page, "ranking", hs_answer_part(ranking, 0)->text);
    hs_page_parts(job->page, overview, 0, overview->parts->len);
    hs_page_parts(job->page, ranking, 1, ranking->parts->len);
    hs_page_close(job->page);
    for (size_t i = 0; i < job->validation->pools->len; i++) {
        show_among_others(job, i);
    }
}

bool
hs_pool_report_write(const hs_catalogue_t *catalogue, hs_sources_t *sources,
                     const char *const *gene_paths, const hs_validation_t *validation,
                     const char *path, bool replace, GError **error)
{
    const GArray *pools = validation->pools;
    const hs_validated_t *first = &g_array_index(pools, hs_validated_t, 0);
    bool alone = validation->ranking == NULL;
    hs_phrase_t several = hs_phrase("%u breed%s", pools->len, hs_plural(pools->len));
    g_auto(hs_gallery_t) gallery = hs_gallery(catalogue);
    if (pools->len > MOST_IN_DETAIL) {
        hs_gallery_shrink(&gallery);
    }
    job_t job = { hs_page_new(alone ? breed_name(first) : several.text),
                  gallery,
                  validation,
                  gene_paths,
                  sources,
                  share_off_types(pools) };
    if (alone) {
        show_alone(&job, first);
    } else {
        show_several(&job);
    }
    hs_page_hint(job.page, "Founders were drawn with the seed %" G_GUINT64_FORMAT ".",
                 validation->seed);
    g_autoptr(GBytes) html = hs_page_finish(job.page);
    return hs_file_write(path, sources, g_bytes_get_data(html, NULL), g_bytes_get_size(html),
                         replace, error);
}
