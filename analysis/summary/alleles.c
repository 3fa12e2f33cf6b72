#include "analysis/summary/alleles.h"

#include "analysis/diversity/overall.h"
#include "analysis/stats/quantile.h"
#include "analysis/summary/estimates.h"
#include "core/catalogue/gene_words.h"

bool
hs_gene_is_incidental(const hs_gene_t *gene)
{
    return gene != NULL && (gene->kind == HS_KIND_PERFORMANCE || gene->kind == HS_KIND_FERTILITY ||
                            gene->kind == HS_KIND_BODY_STAT);
}

char *
hs_view_allele_words(const hs_herd_view_t *view, size_t label)
{
    hs_label_parts_t parts = hs_view_label(view, HS_ALLELES, label);
    int allele = parts.gene != NULL ? hs_gene_allele(parts.gene, parts.name) : -1;
    return allele >= 0 ? hs_allele_words(parts.gene, (hs_allele_t) allele)
                       : g_strdup_printf("%s (%s)", parts.key, parts.name);
}

int
hs_view_allele_label(const hs_herd_view_t *view, const hs_gene_t *gene, hs_allele_t allele)
{
    for (size_t k = 0; k < hs_view_labels(view, HS_ALLELES); k++) {
        hs_label_parts_t parts = hs_view_label(view, HS_ALLELES, k);
        if (g_str_equal(parts.key, gene->key) && g_str_equal(parts.name, gene->alleles[allele])) {
            return (int) k;
        }
    }
    return -1;
}

hs_estimate_t
hs_copies_estimate(const hs_herd_view_t *view, size_t record, const hs_gene_t *gene,
                   hs_allele_t allele)
{
    int label = hs_view_allele_label(view, gene, allele);
    return label < 0 ? (hs_estimate_t){ 0, 0 }
                     : hs_share_estimate(view, HS_ALLELES, record, (size_t) label);
}

char *
hs_allele_course_text(const hs_herd_view_t *view, const hs_gene_t *gene, hs_allele_t allele)
{
    hs_estimate_t start = hs_copies_estimate(view, view->first, gene, allele);
    hs_estimate_t end = hs_copies_estimate(view, view->last, gene, allele);
    hs_phrase_t from = hs_known_percent_text(start);
    hs_phrase_t course = g_str_equal(from.text, hs_known_percent_text(end).text)
                             ? hs_phrase("is %s of copies at the start, and", from.text)
                             : hs_phrase("goes from %s of copies to", from.text);
    g_autofree char *name = hs_gene_words(gene);
    return g_strdup_printf("the %s allele of %s %s %s in %s by generation %s",
                           gene->alleles[allele], name, course.text, hs_seen_share_text(end).text,
                           view->scenario->replicates > 1 ? "the average herd" : "this one herd",
                           hs_count_text(hs_view_generation(view, view->last)).text);
}

static double
newly_lost(const hs_herd_view_t *view, size_t allele)
{
    return hs_view_lost(view, view->last, allele) - hs_view_lost(view, view->first, allele);
}

/* The likeliest losses first, and those of incidental genes well down. */
static GArray *
rank_losses(const hs_herd_view_t *view)
{
    GArray *ranking = hs_ranking_new();
    for (size_t allele = 0; allele < hs_view_labels(view, HS_ALLELES); allele++) {
        bool incidental = hs_gene_is_incidental(hs_view_label(view, HS_ALLELES, allele).gene);
        hs_ranking_add(ranking, allele, newly_lost(view, allele) * (incidental ? 0.05 : 1));
    }
    hs_ranking_sort(ranking);
    return ranking;
}

static hs_estimate_t
lost_at(const hs_herd_view_t *view, size_t record, size_t allele)
{
    return hs_lost_estimate(view, HS_ALLELES, record, allele);
}

typedef struct {
    const hs_herd_view_t *view;
    size_t allele;
} loss_t;

/* The generation from which that share of the herds lack it. */
static double
lost_by(const void *data, double share)
{
    const hs_herd_view_t *view = ((const loss_t *) data)->view;
    size_t allele = ((const loss_t *) data)->allele;
    if (!(hs_view_lost(view, view->last, allele) >= share)) {
        return NAN;
    }
    size_t first = hs_view_step_at(view, view->first);
    size_t step = hs_view_step_at(view, view->last);
    while (step > first && hs_view_step_number(view, HS_DATA_ALLELE_LOST, step - 1, allele) >=
                               share * hs_view_step_number(view, HS_DATA_LIVING, step - 1, 0)) {
        step--;
    }
    return hs_view_step_generation(view, step);
}

/* Empty if half of them never do. */
static hs_phrase_t
half_lost_by(const hs_herd_view_t *view, size_t allele)
{
    hs_estimate_t by = hs_quantile_estimate(lost_by, &(loss_t){ view, allele }, 0.5,
                                            hs_view_number(view, HS_DATA_LIVING, view->last, 0));
    return isnan(by.value) ? (hs_phrase_t){ "" } : hs_generation_text(view, by);
}

static char *
loss_text(const hs_herd_view_t *view, size_t allele)
{
    g_autofree char *name = hs_view_allele_words(view, allele);
    hs_phrase_t by = half_lost_by(view, allele);
    if (view->scenario->replicates == 1) {
        return g_strdup_printf("%s by generation %s", name, by.text);
    }
    hs_phrase_t share = hs_known_share_text(lost_at(view, view->last, allele));
    if (hs_view_lost(view, view->first, allele) >= 0.5) {
        return g_strdup_printf("%s from %s of herds (most never had it)", name, share.text);
    }
    /* The headline names the last generation already. */
    bool at_the_end =
        g_str_equal(by.text, hs_count_text(hs_view_generation(view, view->last)).text);
    return *by.text == '\0' || at_the_end
               ? g_strdup_printf("%s from %s of herds", name, share.text)
               : g_strdup_printf("%s from %s of herds (half by generation %s)", name, share.text,
                                 by.text);
}

enum { MOST_NAMED = 3 };
static const double LIKELY_LOSS = 0.05;

/* The likely losses, of the designer's own genes or of the incidental ones. */
static GPtrArray *
likely_losses(const hs_herd_view_t *view, const GArray *ranking, bool incidental)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    bool many = view->scenario->replicates > 1;
    for (size_t i = 0; i < ranking->len && (!many || texts->len < MOST_NAMED); i++) {
        size_t allele = hs_ranked(ranking, i);
        if (newly_lost(view, allele) >= LIKELY_LOSS &&
            hs_gene_is_incidental(hs_view_label(view, HS_ALLELES, allele).gene) == incidental) {
            g_ptr_array_add(texts, loss_text(view, allele));
        }
    }
    return texts;
}

void
hs_describe_alleles_headline(const hs_herd_view_t *view, hs_answer_t *answer)
{
    g_autoptr(GArray) ranking = rank_losses(view);
    g_autoptr(GPtrArray) own = likely_losses(view, ranking, false);
    g_autoptr(GPtrArray) others = likely_losses(view, ranking, true);
    g_autofree char *list = hs_few_text(own, MOST_NAMED);
    bool many = view->scenario->replicates > 1;
    if (own->len > 0 && many) {
        hs_answer_item(answer, "Alleles gone by generation %s: %s.",
                       hs_count_text(hs_view_generation(view, view->last)).text, list);
    } else if (own->len > 0) {
        hs_answer_item(answer, "This one herd lost %s.", list);
    } else if (others->len > 0) {
        hs_answer_item(answer, "Only alleles for performance, build or fertility %s.",
                       many ? "are likely to be lost" : "were lost from this one herd");
    } else if (ranking->len > 0) {
        hs_answer_item(answer, "No allele is likely to be lost: each goes from under %s of herds.",
                       hs_share_text(LIKELY_LOSS).text);
    } else {
        hs_answer_item(answer, "No allele was lost%s.", many ? "" : " from this one herd");
    }
}

static void
list_lost(const hs_herd_view_t *view, hs_output_t to, const GArray *ranking)
{
    bool many = view->scenario->replicates > 1;
    hs_answer_table(to.answer,
                    many ? HS_NAMES("Allele", "Share of copies at first",
                                    "Herds without it at first", "Herds without it at the end",
                                    "Half lack it by generation")
                         : HS_NAMES("Allele", "Share of copies at first", "Gone by generation"));
    for (size_t i = 0; i < MIN(ranking->len, to.most_rows); i++) {
        size_t allele = hs_ranked(ranking, i);
        g_autofree char *name = hs_view_allele_words(view, allele);
        hs_phrase_t start =
            hs_known_percent_text(hs_share_estimate(view, HS_ALLELES, view->first, allele));
        hs_phrase_t by = half_lost_by(view, allele);
        hs_answer_row(
            to.answer,
            many ? HS_NAMES(name, start.text,
                            hs_known_percent_text(lost_at(view, view->first, allele)).text,
                            hs_known_percent_text(lost_at(view, view->last, allele)).text, by.text)
                 : HS_NAMES(name, start.text, by.text));
    }
}

void
hs_describe_lost_alleles(const hs_herd_view_t *view, hs_output_t to)
{
    if (view->last == view->first) {
        return;
    }
    hs_node_t *data = hs_json_map(to.data, "alleles");
    /* Alleles are taken to come and go apart from each other. */
    double held = 0, lost = 0, held_variance = 0, lost_variance = 0;
    for (size_t allele = 0; allele < hs_view_labels(view, HS_ALLELES); allele++) {
        double missing = hs_view_lost(view, view->first, allele),
               gone = MAX(newly_lost(view, allele), 0);
        held += 1 - missing;
        lost += gone;
        held_variance += missing * (1 - missing);
        lost_variance += gone * (1 - gone);
        hs_node_t *entry = hs_json_map(data, hs_view_label(view, HS_ALLELES, allele).text);
        hs_json_estimate(entry, "start", hs_share_estimate(view, HS_ALLELES, view->first, allele));
        hs_json_estimate(entry, "end", hs_share_estimate(view, HS_ALLELES, view->last, allele));
        hs_json_estimate(entry, "lost", lost_at(view, view->last, allele));
    }
    hs_json_estimate(to.data, "diversity_start", hs_diversity_estimate(view, view->first));
    hs_json_estimate(to.data, "diversity_end", hs_diversity_estimate(view, view->last));
    g_autoptr(GArray) ranking = rank_losses(view);
    if (ranking->len == 0) {
        hs_answer_say(to.answer, "No allele was lost.");
        return;
    }
    bool many = view->scenario->replicates > 1;
    double herds = hs_view_number(view, HS_DATA_LIVING, view->last, 0);
    hs_answer_say(to.answer, "By generation %u %s %s of the %s alleles that it started with.%s",
                  hs_view_generation(view, view->last),
                  many ? "the average herd had lost" : "this one herd had lost",
                  hs_average_text(view, hs_mean_estimate(lost, sqrt(lost_variance), herds)).text,
                  hs_whole_text(view, hs_mean_estimate(held, sqrt(held_variance), herds)).text,
                  ranking->len > to.most_rows ? " Among them:" : "");
    list_lost(view, to, ranking);
}

void
hs_describe_variety(const hs_herd_view_t *view, hs_output_t to)
{
    double start = hs_view_diversity(view, view->first);
    if (view->last > view->first && start > 0) {
        hs_answer_say(to.answer,
                      "Variety is how often two copies of a gene in one herd differ. By generation "
                      "%u it is %s of what it was at the start.",
                      hs_view_generation(view, view->last),
                      hs_known_percent_text(hs_diversity_kept_estimate(view, view->last)).text);
    }
}
