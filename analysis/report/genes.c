#include "analysis/summary/genes.h"
#include "analysis/report/command.h"
#include "analysis/report/sections.h"
#include "analysis/report/theory.h"
#include "analysis/summary/alleles.h"
#include "core/catalogue/gene_words.h"

enum { MOST_OPEN = 3, MOST_LISTED = 10, MOST_ALLELE_CHARTS = 12 };

/* The copies that are an allele, the horses that carry it and the herds that have none. */
enum { OF_COPIES, OF_HORSES, OF_HERDS, NUM_SHARES };

#define ALLELE_COLUMNS(many)                                                                       \
    HS_NAMES("Allele", "Share of copies", "Horses that carry it",                                  \
             (many) ? "Herds without it" : NULL)

typedef struct {
    const hs_chapter_t *chapter;
    hs_curve_t (*shares)[NUM_SHARES]; /* by allele */
    hs_traces_t traces;
    hs_theory_t *theory;
    size_t charts_end, tables_end; /* sizes of the page past which a folded gene has no chart, and
                                      only one generation */
} job_t;

/* How directly the scenario asks about each gene or steers by it: 1 if it is named alone. */
static void
find_asked(const hs_scenario_t *scenario, double *asked)
{
    g_autoptr(GList) selectors = g_hash_table_get_values(scenario->selectors);
    for (const GList *item = selectors; item != NULL; item = item->next) {
        bool reads[HS_MAX_GENES] = { false };
        hs_rule_genes(((const hs_selector_t *) item->data)->rule, reads);
        double count = 0;
        for (size_t g = 0; g < HS_MAX_GENES; g++) {
            count += reads[g];
        }
        for (size_t g = 0; g < HS_MAX_GENES; g++) {
            asked[g] = reads[g] ? fmax(asked[g], 1 / count) : asked[g];
        }
    }
    for (size_t i = 0; i < scenario->checks->len; i++) {
        const hs_gene_t *gene = hs_scenario_check(scenario, i)->gene;
        if (gene != NULL) {
            asked[gene->index] = 1;
        }
    }
}

/* The alleles that the herd ever holds: the commonest first, but the default last. */
static GArray *
rank_alleles(const hs_chapter_t *chapter, const hs_gene_labels_t *labels)
{
    GArray *ranking = hs_ranking_new();
    const hs_gene_t *gene = labels->gene;
    for (size_t k = labels->first[HS_ALLELES]; k < labels->end[HS_ALLELES]; k++) {
        const char *name = hs_view_label(&chapter->view, HS_ALLELES, k).name;
        bool is_default = gene != NULL && hs_gene_allele(gene, name) == gene->default_allele;
        double peak = 0;
        for (size_t record = chapter->view.first; record <= chapter->view.last; record++) {
            peak = fmax(peak, hs_view_share(&chapter->view, HS_ALLELES, record, k));
        }
        hs_ranking_add(ranking, k, peak * (is_default ? 1e-30 : 1));
    }
    hs_ranking_sort(ranking);
    return ranking;
}

/* 0 for a gene that does not vary. */
static double
importance(const hs_chapter_t *chapter, const hs_gene_labels_t *labels, const double *asked)
{
    g_autoptr(GArray) alleles = rank_alleles(chapter, labels);
    double weight = 0;
    for (size_t i = 0; i + 1 < alleles->len; i++) {
        weight = fmin(weight + g_array_index(alleles, hs_ranked_t, i).weight, 1);
    }
    const hs_gene_t *gene = labels->gene;
    if (weight == 0 || gene == NULL) {
        return weight;
    }
    double concern = hs_gene_is_incidental(gene)      ? 0.01
                     : gene->kind == HS_KIND_DISORDER ? 5
                     : hs_gene_can_hide(gene)         ? 1
                                                      : 0.2;
    return 100 * asked[gene->index] + concern * weight;
}

/* Adds the pair's horses to the carriers of its one or two alleles. */
static void
add_pair(const hs_chapter_t *chapter, size_t pair, hs_curve_t *const *carriers, size_t count)
{
    for (size_t i = 0; count > 0 && i < chapter->x_axis.count; i++) {
        /* Most pairs of a long run are in no horse, and then change nothing. */
        if (carriers[0]->at[i] > 0 && carriers[count - 1]->at[i] > 0 &&
            hs_view_share(&chapter->view, HS_PAIRS, chapter->records[i], pair) == 0) {
            continue;
        }
        hs_estimate_t own = hs_share_estimate(&chapter->view, HS_PAIRS, chapter->records[i], pair);
        for (size_t side = 0; side < count; side++) {
            hs_curve_set(carriers[side], i,
                         hs_estimate_either(hs_curve_at(carriers[side], i), own));
        }
    }
}

static void
read_shares(const job_t *job, const hs_gene_labels_t *labels)
{
    const hs_herd_view_t *view = &job->chapter->view;
    const size_t *records = job->chapter->records, count = job->chapter->x_axis.count;
    g_autoptr(GArray) alleles = rank_alleles(job->chapter, labels);
    HS_FOR_EACH (const hs_ranked_t, allele, alleles) {
        hs_curve_t *shares = job->shares[allele->index];
        for (size_t i = 0; i < count; i++) {
            hs_curve_set(&shares[OF_COPIES], i,
                         hs_share_estimate(view, HS_ALLELES, records[i], allele->index));
            hs_curve_set(&shares[OF_HORSES], i, (hs_estimate_t){ 0 });
            hs_curve_set(&shares[OF_HERDS], i,
                         hs_lost_estimate(view, HS_ALLELES, records[i], allele->index));
        }
    }
    char *const *names = hs_view_array(view, HS_AXIS_ALLELE)->texts;
    for (size_t k = labels->first[HS_PAIRS]; k < labels->end[HS_PAIRS]; k++) {
        g_auto(GStrv) sides =
            hs_pair_split(labels->key, hs_view_label(view, HS_PAIRS, k).name, NULL);
        hs_curve_t *carriers[2];
        size_t num_sides = 0;
        HS_FOR_EACH (const hs_ranked_t, allele, alleles) {
            const char *name = strchr(names[allele->index], ':');
            if (sides != NULL && name != NULL && num_sides < 2 &&
                g_strv_contains((const char *const *) sides, name + 1)) {
                carriers[num_sides++] = &job->shares[allele->index][OF_HORSES];
            }
        }
        add_pair(job->chapter, k, carriers, num_sides);
    }
}

static void
chart_allele(const job_t *job, size_t allele)
{
    const hs_curve_t *shares = job->shares[allele];
    const hs_herd_view_t *view = &job->chapter->view;
    g_autofree char *name = hs_view_allele_words(view, allele);
    g_autofree char *title = g_strdup_printf("How common the %s allele is", name);
    hs_curve_t theory = { 0 };
    bool holds = hs_theory_share(job->theory, job->chapter, allele, &theory);
    hs_chart_t chart = {
        title,
        .num_lines = 2,
        .lines = { [1] = &shares[OF_HORSES] },
        .names = { "of the gene's copies are this allele", "of horses carry one copy or two" },
        .aside = view->scenario->replicates > 1 ? &shares[OF_HERDS] : NULL,
        .aside_name = shares[OF_HERDS].at[0] > 0 ? "of herds have lost it, or never had it"
                                                 : "of herds have lost it",
        .theory = holds ? &theory : NULL,
        .herds_prefix = "copies: ",
        .theory_name = "of copies, in theory",
    };
    hs_chart_replicates(job->chapter, &job->traces, allele, 1, chart);
}

static void
chart_losses(const job_t *job, const GArray *alleles)
{
    const hs_chapter_t *chapter = job->chapter;
    hs_curve_t rings[HS_CHART_COLOURS];
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    hs_chart_t chart = { "Chance that a herd has no copy", .x_axis = &chapter->x_axis };
    for (size_t i = 0; i < alleles->len && chart.num_lines < HS_CHART_COLOURS; i++) {
        size_t allele = hs_ranked(alleles, i), line = chart.num_lines;
        const hs_curve_t *lost = &job->shares[allele][OF_HERDS];
        double peak = 0;
        for (size_t place = 0; place < chapter->x_axis.count; place++) {
            peak = fmax(peak, lost->at[place]);
        }
        if (peak > 0) {
            g_autofree char *name = hs_view_allele_words(&chapter->view, allele);
            g_ptr_array_add(names, g_strconcat("of herds lack ", name, NULL));
            chart.lines[line] = lost;
            chart.names[line] = names->pdata[line];
            chart.rings[line] =
                hs_theory_loss(job->theory, chapter, allele, &rings[line]) ? &rings[line] : NULL;
            chart.num_lines++;
        }
    }
    if (chart.num_lines > 0 && chapter->view.scenario->replicates > 1) {
        hs_chart_lines(chapter->page, &chart);
    }
}

static void
show_alleles(const job_t *job, const GArray *alleles, bool charted)
{
    const hs_chapter_t *chapter = job->chapter;
    if (charted && chapter->x_axis.count > 1) {
        hs_page_open(chapter->page, "grid");
        /* Of two alleles, one's chart would only mirror the other's. */
        for (size_t i = 0; i < (alleles->len > 2 ? MIN(alleles->len, MOST_ALLELE_CHARTS) : 1);
             i++) {
            chart_allele(job, hs_ranked(alleles, i));
        }
        chart_losses(job, alleles);
        hs_page_close(chapter->page);
    }
    bool many = chapter->view.scenario->replicates > 1;
    hs_reading_table_open(chapter->page, &chapter->x_axis, ALLELE_COLUMNS(many));
    for (size_t i = 0; i < alleles->len; i++) {
        g_autofree char *name = hs_view_allele_words(&chapter->view, hs_ranked(alleles, i));
        hs_reading_row(chapter->page, &chapter->x_axis, name, job->shares[hs_ranked(alleles, i)],
                       many ? NUM_SHARES : OF_HERDS);
    }
    hs_page_close(chapter->page);
}

/* The same table for the last generation alone, which takes little room however long the run. */
static void
show_last_alleles(const job_t *job, const GArray *alleles)
{
    const hs_chapter_t *chapter = job->chapter;
    hs_answer_t *answer = chapter->report->to.answer;
    bool many = chapter->view.scenario->replicates > 1;
    hs_answer_table(answer, ALLELE_COLUMNS(many));
    HS_FOR_EACH (const hs_ranked_t, allele, alleles) {
        g_autofree char *name = hs_view_allele_words(&chapter->view, allele->index);
        hs_answer_row(answer, HS_NAMES(name));
        for (int kind = 0; kind < (many ? NUM_SHARES : OF_HERDS); kind++) {
            hs_estimate_t share =
                hs_curve_at(&job->shares[allele->index][kind], chapter->x_axis.count - 1);
            hs_answer_more_cells(answer, HS_NAMES(hs_known_percent_text(share).text));
        }
    }
    hs_chapter_flush(chapter);
}

/* "tobiano (To) 30% → 30.6% of copies" */
static char *
gene_note(const hs_herd_view_t *view, const GArray *alleles)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i + 1 < alleles->len; i++) {
        size_t allele = hs_ranked(alleles, i);
        hs_phrase_t start =
            hs_known_percent_text(hs_share_estimate(view, HS_ALLELES, view->first, allele));
        hs_phrase_t end =
            hs_known_percent_text(hs_share_estimate(view, HS_ALLELES, view->last, allele));
        hs_phrase_t change =
            g_str_equal(start.text, end.text) ? end : hs_phrase("%s → %s", start.text, end.text);
        g_autofree char *name = hs_view_allele_words(view, allele);
        g_ptr_array_add(texts,
                        g_strdup_printf("%s %s%s", name, change.text, i == 0 ? " of copies" : ""));
    }
    return hs_few_text(texts, 2);
}

static void
show_gene(const job_t *job, const hs_gene_labels_t *labels, bool open)
{
    const hs_chapter_t *chapter = job->chapter;
    const hs_herd_view_t *view = &chapter->view;
    g_autoptr(GArray) alleles = rank_alleles(chapter, labels);
    g_autofree char *note = gene_note(view, alleles);
    g_autofree char *title =
        labels->gene != NULL ? hs_gene_title(labels->gene) : g_strdup(labels->key);
    hs_page_fold(chapter->page, "gene", open, title, note);
    if (!open && hs_page_bytes(chapter->page) > job->tables_end) {
        show_last_alleles(job, alleles);
        hs_page_hint(chapter->page,
                     "To keep the page small, that is generation %s alone. This prints its pairs "
                     "in every one:",
                     hs_count_text(hs_view_generation(view, view->last)).text);
        hs_page_command(chapter->page,
                        HS_NAMES("export", view->results->path, "pairs", "--gene", labels->key),
                        NULL, NULL);
        hs_page_close(chapter->page);
        return;
    }
    show_alleles(job, alleles, open || hs_page_bytes(chapter->page) <= job->charts_end);
    hs_answer_t *answer = chapter->report->to.answer;
    if (alleles->len > 3) {
        hs_describe_gene(view, labels, HS_ALLELES, answer);
    }
    hs_describe_gene(view, labels, HS_PAIRS, answer);
    if (hs_gene_reads_others(labels->gene) || (alleles->len > 3 && labels->end[HS_OUTCOMES] > 0)) {
        hs_describe_gene(view, labels, HS_OUTCOMES, answer);
    }
    hs_chapter_flush(chapter);
    hs_page_close(chapter->page);
}

static void
show_ranked(const hs_chapter_t *chapter, const GArray *genes, GArray *ranking)
{
    g_auto(hs_traces_t) traces = hs_traces_read(chapter, HS_DATA_ALLELE_COUNT);
    g_auto(hs_theory_t) theory = hs_theory(&chapter->view);
    size_t start = hs_page_bytes(chapter->page), room = chapter->report->gene_bytes;
    g_autofree void *shares = g_new(hs_curve_t, traces.num_labels * NUM_SHARES);
    job_t job = { chapter, shares, traces, &theory, start + room / 3, start + room };
    /* Before the genes are sorted, since a large file is slow to read out of order. */
    HS_FOR_EACH (const hs_ranked_t, gene, ranking) {
        read_shares(&job, &g_array_index(genes, hs_gene_labels_t, gene->index));
    }
    const hs_ranked_t *ranked = hs_ranking_sort(ranking);
    size_t listed = ranking->len <= MOST_LISTED + 2 ? ranking->len : MOST_LISTED;
    for (size_t i = 0; i < ranking->len; i++) {
        /* One of several variants is followed by the command for its own page. */
        if (i == listed && *chapter->id != '\0' && hs_page_bytes(chapter->page) > job.tables_end) {
            hs_page_hint(chapter->page, "The other %zu genes are on its own page.",
                         ranking->len - listed);
            return;
        }
        if (i == listed) {
            hs_phrase_t title = hs_phrase("%zu more genes", ranking->len - listed);
            hs_page_fold(chapter->page, "group", false, title.text, "");
        }
        bool open = i == 0 || (i < MOST_OPEN && hs_page_bytes(chapter->page) <= job.tables_end);
        show_gene(&job, &g_array_index(genes, hs_gene_labels_t, ranked[i].index), open);
    }
    if (listed < ranking->len) {
        hs_page_close(chapter->page);
    }
}

void
hs_show_genes(const hs_chapter_t *chapter)
{
    g_autoptr(GArray) genes = hs_view_genes(&chapter->view);
    g_autoptr(GArray) ranking = hs_ranking_new();
    double asked[HS_MAX_GENES] = { 0 };
    find_asked(chapter->view.scenario, asked);
    for (size_t i = 0; i < genes->len; i++) {
        hs_ranking_add(ranking, i,
                       importance(chapter, &g_array_index(genes, hs_gene_labels_t, i), asked));
    }
    hs_chapter_section(chapter, "genes", "Gene by gene");
    if (ranking->len == 0) {
        hs_page_put(chapter->page, "sentence", "text", "No gene varies in this herd.");
    } else if (chapter->x_axis.count > 1) {
        hs_page_hint(chapter->page,
                     "Each chart has a scale of its own, so that rare alleles can be seen.%s",
                     chapter->view.scenario->replicates > 1
                         ? " An average can hold steady while chance takes each herd its own way: "
                           "the thin lines are such herds."
                         : "");
    }
    if (chapter->x_axis.count > 1 && chapter->records[1] > chapter->records[0] + 1) {
        hs_page_hint(chapter->page,
                     "The page has room for one in every %zu of the %s recorded generations. "
                     "'herdsim export' gives them all.",
                     chapter->records[1] - chapter->records[0],
                     hs_count_text(chapter->view.num_records).text);
    }
    show_ranked(chapter, genes, ranking);
    hs_page_close(chapter->page);
}
