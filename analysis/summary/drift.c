#include "analysis/summary/drift.h"

#include "analysis/diversity/distance.h"
#include "analysis/diversity/effective_size.h"
#include "analysis/diversity/fates.h"
#include "analysis/diversity/variety.h"
#include "analysis/summary/alleles.h"
#include "core/catalogue/gene_words.h"

enum { MOST_GENES = 12, MOST_ALLELES = 8, MOST_PAIRS = 10, MOST_PAIRED_HERDS = 12, MOST_NAMED = 3 };

/* The designer's own genes come first. */
static double
interest(const hs_gene_t *gene, double weight)
{
    return weight * (hs_gene_is_incidental(gene) ? 1e-3 : 1);
}

static hs_phrase_t
percent_cell(hs_estimate_t share)
{
    return isnan(share.value) ? (hs_phrase_t){ "" } : hs_known_percent_text(share);
}

/* One replicate's figures are counts of that herd, with no digit in doubt. */
static hs_estimate_t
as_told(const hs_herd_view_t *view, hs_estimate_t figure)
{
    return (hs_estimate_t){ figure.value, view->scenario->replicates == 1 ? 0 : figure.error };
}

static hs_phrase_t
number_cell(const hs_herd_view_t *view, hs_estimate_t number, int decimals)
{
    return isnan(number.value) ? (hs_phrase_t){ "" }
                               : hs_known_number_text(as_told(view, number), decimals);
}

static void
describe_size(hs_stored_t *stored, const hs_forces_t *forces, hs_output_t to)
{
    const hs_herd_view_t *view = &stored->view;
    size_t end = 0;
    hs_estimate_t size = hs_overall_size(stored, forces, &end);
    hs_json_estimate(to.data, "variance_effective_size", size);
    if (!isnan(size.value)) {
        hs_json_count(to.data, "measured_until", hs_view_generation(view, end));
        hs_answer_say(to.answer,
                      "Up to generation %s the herd drifts like an ideal herd of about %s, in "
                      "which every horse has the same chance of foals. That is its effective size "
                      "from variance, going by %s stored replicates.",
                      hs_count_text(hs_view_generation(view, end)).text,
                      hs_known_number_text(size, size.value < 10).text,
                      hs_count_text(stored->num_replicates).text);
    }
}

static void
describe_genes(hs_stored_t *stored, hs_output_t to)
{
    const hs_herd_view_t *view = &stored->view;
    g_autoptr(GArray) ranking = hs_ranking_new();
    for (size_t gene = 0; gene < stored->genes->len; gene++) {
        hs_ranking_add(ranking, gene,
                       interest(hs_stored_gene(stored, gene)->gene,
                                fmax(hs_expected_variety(stored, view->first, gene),
                                     hs_expected_variety(stored, view->last, gene))));
    }
    hs_ranking_sort(ranking);
    hs_node_t *genes = hs_json_map(to.data, "genes");
    if (ranking->len == 0) {
        return;
    }
    size_t shown = MIN(ranking->len, MIN(to.most_rows, MOST_GENES));
    hs_phrase_t which = hs_phrase(", for %zu of the %u genes that vary", shown, ranking->len);
    hs_answer_say(to.answer, "Gene by gene in generation %s%s. " HS_DIVERSITY_MEANING,
                  hs_count_text(hs_view_generation(view, view->last)).text,
                  shown < ranking->len ? which.text : "");
    hs_answer_table(to.answer, HS_NAMES("Gene", HS_EXPECTED_TITLE " at first", HS_EXPECTED_TITLE,
                                        HS_OBSERVED_TITLE, HS_FIS_TITLE, HS_ALLELES_TITLE " left"));
    for (size_t i = 0; i < shown; i++) {
        const hs_gene_labels_t *gene = hs_stored_gene(stored, hs_ranked(ranking, i));
        hs_variety_t start = hs_variety(stored, view->first, hs_ranked(ranking, i));
        hs_variety_t end = hs_variety(stored, view->last, hs_ranked(ranking, i));
        hs_node_t *entry = hs_json_map(genes, gene->key);
        hs_json_estimate(entry, "expected_start", start.expected);
        hs_json_estimate(entry, "expected", end.expected);
        hs_json_estimate(entry, "observed", end.observed);
        hs_json_estimate(entry, "fis", end.fis);
        hs_json_estimate(entry, "alleles", end.alleles);
        g_autofree char *title = hs_gene_title(gene->gene);
        hs_answer_row(
            to.answer,
            HS_NAMES(title, percent_cell(as_told(view, start.expected)).text,
                     percent_cell(as_told(view, end.expected)).text,
                     percent_cell(as_told(view, end.observed)).text,
                     number_cell(view, end.fis, 3).text,
                     number_cell(view, end.alleles, view->scenario->replicates > 1).text));
    }
}

static const hs_gene_labels_t *
gene_of(const hs_stored_t *stored, size_t allele)
{
    size_t gene = 0;
    while (hs_stored_gene(stored, gene)->end[HS_ALLELES] <= allele) {
        gene++;
    }
    return hs_stored_gene(stored, gene);
}

static double
newly_settled(const hs_herd_view_t *view, size_t allele)
{
    return hs_fate_undecided(view, view->first, allele).value -
           hs_fate_undecided(view, view->last, allele).value;
}

static double
newly_fixed(const hs_herd_view_t *view, size_t allele)
{
    return hs_fate_by(view, allele, HS_ALLELE_FIXED, hs_view_step_at(view, view->last)).value -
           hs_fate_by(view, allele, HS_ALLELE_FIXED, hs_view_step_at(view, view->first)).value;
}

/* The alleles with the greatest `share` of herds, where that is for good. A gene's default one
 * would mostly repeat the others' losses. */
static GArray *
rank_fates(const hs_stored_t *stored, const hs_forces_t *forces,
           double (*share)(const hs_herd_view_t *, size_t), size_t most)
{
    const hs_herd_view_t *view = &stored->view;
    GArray *ranking = hs_ranking_new();
    HS_FOR_EACH (const hs_gene_labels_t, gene, stored->genes) {
        for (size_t allele = gene->first[HS_ALLELES]; allele < gene->end[HS_ALLELES]; allele++) {
            bool plain = hs_gene_allele(gene->gene, hs_view_label(view, HS_ALLELES, allele).name) ==
                         gene->gene->default_allele;
            if (!plain && !hs_fate_can_be_undone(view, forces, gene, allele, HS_ALLELE_LOST)) {
                hs_ranking_add(ranking, allele, interest(gene->gene, share(view, allele)));
            }
        }
    }
    hs_ranking_sort(ranking);
    size_t kept = view->scenario->replicates > 1 ? MIN(most, MOST_ALLELES) : 0;
    return g_array_set_size(ranking, (guint) MIN(ranking->len, kept));
}

static void
add_fates_data(hs_survivors_t *survivors, const hs_forces_t *forces, hs_output_t to)
{
    const hs_stored_t *stored = survivors->stored;
    const hs_herd_view_t *view = &stored->view;
    g_autoptr(GArray) ranking = rank_fates(stored, forces, newly_settled, to.most_rows);
    hs_node_t *alleles = hs_json_map(to.data, "fates");
    for (size_t i = 0; i < ranking->len; i++) {
        size_t allele = hs_ranked(ranking, i);
        hs_node_t *entry = hs_json_map(alleles, hs_view_array(view, HS_AXIS_ALLELE)->texts[allele]);
        for (hs_allele_fate_t fate = 0; fate < HS_NUM_ALLELE_FATES; fate++) {
            hs_fate_times_t times =
                hs_fate_times(survivors, forces, gene_of(stored, allele), allele, fate);
            hs_node_t *own = hs_json_map(entry, hs_fate_word(fate));
            hs_json_estimate(own, "chance", times.chance);
            hs_json_estimate(own, "mean", times.mean);
            hs_json_estimate(own, "median", times.median);
            hs_json_estimate(own, "q90", times.ninth_decile);
        }
        hs_json_estimate(entry, "undecided", hs_fate_undecided(view, view->last, allele));
    }
}

/* Losses have their table in alleles.c. */
static void
describe_fixation(hs_survivors_t *survivors, const hs_forces_t *forces, hs_output_t to)
{
    const hs_stored_t *stored = survivors->stored;
    const hs_herd_view_t *view = &stored->view;
    g_autoptr(GArray) ranking = rank_fates(stored, forces, newly_fixed, to.most_rows);
    if (ranking->len == 0) {
        return;
    }
    hs_answer_say(to.answer,
                  "The alleles that are most often fixed by generation %s: the only one left of "
                  "their gene. Shares are of the living herds. The typical generation is of those "
                  "where it has happened, so a longer run can make it later.",
                  hs_count_text(hs_view_generation(view, view->last)).text);
    hs_answer_table(to.answer, HS_NAMES("Allele", "Fixed in", "Typical generation", "Undecided"));
    for (size_t i = 0; i < ranking->len; i++) {
        size_t allele = hs_ranked(ranking, i);
        g_autofree char *name = hs_view_allele_words(view, allele);
        hs_fate_times_t times =
            hs_fate_times(survivors, forces, gene_of(stored, allele), allele, HS_ALLELE_FIXED);
        hs_answer_row(
            to.answer,
            HS_NAMES(name, percent_cell(times.chance).text,
                     isnan(times.median.value) ? "" : hs_generation_text(view, times.median).text,
                     percent_cell(hs_fate_undecided(view, view->last, allele)).text));
    }
}

void
hs_describe_drift(const hs_herd_view_t *view, hs_output_t to)
{
    if (view->last == view->first) {
        return;
    }
    g_auto(hs_stored_t) stored = hs_stored(view, HS_READ_GLANCE);
    g_autofree hs_forces_t *forces = hs_forces(view);
    to.data = hs_json_map(to.data, "drift");
    hs_json_count(to.data, "stored_replicates", stored.num_replicates);
    describe_size(&stored, forces, to);
    describe_genes(&stored, to);
    g_auto(hs_survivors_t) survivors = { .stored = &stored };
    add_fates_data(&survivors, forces, to);
    describe_fixation(&survivors, forces, to);
}

/* An estimate below 0 says only that the herds are alike. */
static hs_phrase_t
fst_cell(const hs_herd_view_t *view, hs_estimate_t fst)
{
    return number_cell(view, (hs_estimate_t){ fmax(fst.value, 0), fst.error }, 3);
}

static void
describe_genes_apart(hs_stored_t *stored, size_t record, hs_output_t to)
{
    g_autofree hs_distance_t *distances = hs_distances(stored, record, NULL);
    g_autoptr(GArray) ranking = hs_ranking_new();
    hs_node_t *genes = hs_json_map(to.data, "genes");
    for (size_t gene = 0; gene < stored->genes->len; gene++) {
        hs_json_estimate(genes, hs_stored_gene(stored, gene)->key, distances[gene].fst);
        hs_ranking_add(ranking, gene, distances[gene].fst.value);
    }
    hs_ranking_sort(ranking);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < MIN(ranking->len, MOST_NAMED); i++) {
        size_t gene = hs_ranked(ranking, i);
        g_autofree char *name = hs_gene_exact_words(hs_stored_gene(stored, gene)->gene);
        g_ptr_array_add(texts, g_strdup_printf("%s (%s)", name,
                                               fst_cell(&stored->view, distances[gene].fst).text));
    }
    if (ranking->len > 1) {
        g_autofree char *list = hs_few_text(texts, MOST_NAMED);
        hs_answer_say(to.answer, "Gene by gene, in %s stored replicate%s, Fst is highest at %s.",
                      hs_count_text(stored->num_replicates).text, hs_plural(stored->num_replicates),
                      list);
    }
}

typedef struct {
    size_t herds[2];
    hs_estimate_t fst;
} pair_t;

static void
describe_pairs_apart(hs_stored_t *stored, size_t record, hs_output_t to)
{
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(pair_t));
    for (size_t herd = 0; herd < stored->num_herds; herd++) {
        for (size_t other = herd + 1; other < stored->num_herds; other++) {
            pair_t pair = { .herds = { herd, other } };
            g_autofree hs_distance_t *distances = hs_distances(stored, record, pair.herds);
            pair.fst = distances[stored->genes->len].fst;
            g_array_append_vals(pairs, &pair, !isnan(pair.fst.value));
        }
    }
    hs_sort_largest_first(pairs, pair_t, fst.value);
    size_t shown = stored->num_herds > 2 ? MIN(pairs->len, MOST_PAIRS) : 0;
    if (shown > 0) {
        hs_answer_say(to.answer, "%s at the end, in %s stored replicate%s:",
                      shown < pairs->len ? "The herds that are farthest apart" : "Each two herds",
                      hs_count_text(stored->num_replicates).text,
                      hs_plural(stored->num_replicates));
        hs_answer_table(to.answer, HS_NAMES("Herd", "Other herd", HS_FST_TITLE, "They are"));
    }
    hs_node_t *list = hs_json_list(to.data, "pairs");
    for (size_t i = 0; i < pairs->len; i++) {
        const pair_t *pair = &g_array_index(pairs, pair_t, i);
        const char *name = hs_scenario_herd(stored->view.scenario, pair->herds[0])->name;
        const char *other = hs_scenario_herd(stored->view.scenario, pair->herds[1])->name;
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "herd", name);
        hs_json_text(entry, "other_herd", other);
        hs_json_estimate(entry, "fst", pair->fst);
        if (i < shown) {
            hs_answer_row(to.answer, HS_NAMES(name, other, fst_cell(&stored->view, pair->fst).text,
                                              hs_fst_words(pair->fst.value)));
        }
    }
}

void
hs_describe_herds_apart(const hs_herd_view_t *view, hs_output_t to)
{
    size_t num_herds = view->scenario->num_herds;
    if (num_herds < 2 || view->results->study->sweep_fields != NULL) {
        return;
    }
    g_auto(hs_stored_t) stored = hs_stored_herds(view, HS_READ_GLANCE);
    to.data = hs_json_map(to.data, "apart");
    hs_json_count(to.data, "stored_replicates", stored.num_replicates);
    describe_genes_apart(&stored, view->num_records - 1, to);
    if (num_herds <= MOST_PAIRED_HERDS) {
        describe_pairs_apart(&stored, view->num_records - 1, to);
    }
}
