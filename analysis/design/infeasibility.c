#include "analysis/design/infeasibility.h"

#include "analysis/design/search.h"
#include "core/catalogue/gene_words.h"
#include "core/game/game.h"
#include "core/text/share.h"

/* The pair of the parameter's alleles that selection acts on most often, if any. */
static bool
find_selected_pair(const hs_problem_t *problem, const hs_parameter_t *parameter, hs_pair_t *found)
{
    double most = 0;
    for (size_t i = 0; !parameter->by_pair && i < parameter->variants->len; i++) {
        hs_pair_t pair = hs_pair(hs_variant_at(parameter, i)->id, hs_variant_at(parameter, i)->id);
        hs_fate_t fate =
            hs_pair_fate(parameter->gene, pair, hs_game_health(problem->targets.catalogue));
        if ((fate != HS_LIVES || parameter->gene->effects[pair].conception < 1) &&
            hs_parameter_share(parameter, i) > most) {
            most = hs_parameter_share(parameter, i);
            *found = pair;
        }
    }
    return most > 0;
}

static char *
selection_text(const hs_gene_t *gene, hs_pair_t pair)
{
    g_autofree char *text = hs_pair_label(gene, pair);
    return g_strdup_printf("%s is %s", text,
                           gene->effects[pair].fate == HS_LIVES ? "less fertile" : "lethal");
}

void
hs_describe_unstable_genes(const hs_problem_t *problem, hs_answer_t *answer)
{
    for (size_t l = 0; l < problem->parameters->len; l++) {
        const hs_parameter_t *parameter = hs_problem_parameter(problem, l);
        hs_pair_t pair = 0;
        if (parameter->mode == HS_FITTED && find_selected_pair(problem, parameter, &pair)) {
            g_autofree char *cause = selection_text(parameter->gene, pair);
            hs_answer_item(answer, "%s, so the share of %s falls in every generation.", cause,
                           parameter->gene->alleles[hs_pair_allele(pair, 0)]);
        } else if (parameter->mode == HS_FITTED && parameter->gene->sex_linked) {
            hs_answer_item(answer,
                           "%s is on the X chromosome, and a breed file cannot give mares and "
                           "stallions tables in balance, so its shares shift before they settle.",
                           parameter->gene->key);
        }
    }
}

/* Names the heterozygous pairs that the nearest mix rests on. */
static void
explain_heterozygotes(const hs_problem_t *problem, GString *text)
{
    HS_FOR_EACH (const hs_parameter_t, parameter, problem->parameters) {
        g_autoptr(GArray) rows = hs_parameter_rows(parameter, problem->relaxed);
        for (size_t i = 0; parameter->mode == HS_FITTED && i < rows->len; i++) {
            hs_pair_share_t row = *hs_pair_row(rows, i);
            if (row.share < 0.4 || hs_pair_allele(row.pair, 0) == hs_pair_allele(row.pair, 1)) {
                continue;
            }
            g_autofree char *mixed = hs_pair_label(parameter->gene, row.pair);
            g_string_append_printf(text,
                                   " It takes two different alleles, %s, and two such parents "
                                   "give that pair to only half their foals.",
                                   mixed);
            hs_pair_t pair = 0;
            if (find_selected_pair(problem, parameter, &pair)) {
                g_autofree char *cause = selection_text(parameter->gene, pair);
                g_string_append_printf(text, " Doubling it is no way out: %s.", cause);
            }
        }
    }
}

static void
explain_excluded_genes(const hs_problem_t *problem, GString *text)
{
    const GPtrArray *genes = problem->targets.catalogue->genes;
    for (size_t g = 0; g < genes->len; g++) {
        if (problem->excluded[g]) {
            g_string_append_printf(
                text, " It depends on %s, which is %s.", hs_gene_at(genes, g)->key,
                problem->targets.locked[g] ? "locked" : "in a count group, and so left alone");
        }
    }
}

/* For a problem of one target, whose constraints are its generations. */
static void
explain_nearest(hs_problem_t *problem, GString *text)
{
    hs_problem_evaluate(problem);
    const hs_constraint_t *last = hs_problem_constraint(problem, problem->constraints->len - 1);
    hs_phrase_t start = hs_percent_text(hs_problem_constraint(problem, 0)->share);
    hs_phrase_t end = hs_percent_text(last->share);
    g_string_append_printf(text, "the nearest is %s", start.text);
    if (!g_str_equal(start.text, end.text)) {
        g_string_append_printf(text, " in the founders and %s by generation %s", end.text,
                               hs_count_text(problem->generations[last->time]).text);
    }
    g_string_append_c(text, '.');
}

/* NULL if the target can hold by itself. */
static char *
explain_alone(const hs_targets_t *whole, const hs_target_t *target)
{
    hs_targets_t targets = *whole;
    targets.list = target;
    targets.count = 1;
    g_autoptr(hs_problem_t) problem = hs_problem_new(&targets, NULL);
    if (!problem || hs_problem_solve(problem)) {
        return NULL;
    }
    hs_problem_simplify(problem);
    g_autofree char *name = hs_target_text(target);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "'%s' cannot hold even by itself: ", name);
    explain_nearest(problem, text);
    size_t unexplained = text->len;
    explain_heterozygotes(problem, text);
    explain_excluded_genes(problem, text);

    bool later = targets.lasting || targets.generation > 0;
    targets.lasting = false;
    targets.generation = 0;
    g_autoptr(hs_problem_t) founders = later ? hs_problem_new(&targets, NULL) : NULL;
    if (founders && hs_problem_solve(founders)) {
        g_string_append(text, " The founders alone can meet it, with --generation 0.");
    } else if (text->len == unexplained) {
        g_string_append(text, " No choice of living pairs comes nearer.");
    }
    return g_string_free(text, false);
}

/* NULL unless the targets can hold. */
static hs_problem_t *
solved(const hs_targets_t *whole, const GArray *list)
{
    hs_targets_t targets = *whole;
    targets.list = (const hs_target_t *) (void *) list->data;
    targets.count = list->len;
    g_autoptr(hs_problem_t) problem = hs_problem_new(&targets, NULL);
    return problem && hs_problem_solve(problem) ? g_steal_pointer(&problem) : NULL;
}

/* Some of the targets that cannot hold together, though they can without any one of them. */
static GArray *
find_conflict(const hs_targets_t *targets)
{
    enum { MOST_SIFTED = 8 }; /* each takes a search */
    GArray *list = g_array_new(false, false, sizeof(hs_target_t));
    g_array_append_vals(list, targets->list, (guint) targets->count);
    for (guint t = list->len; t-- > 0 && list->len > 2 && list->len <= MOST_SIFTED;) {
        g_autoptr(hs_problem_t) without = solved(targets, g_array_remove_index(list, t));
        g_array_insert_vals(list, t, &targets->list[t], without != NULL);
    }
    return list;
}

/* Names the lethal pairs of the mix that meets the `others`, which are all but the cap on losses.
 */
static bool
explain_losses(const hs_targets_t *targets, const GArray *others, GString *text)
{
    g_autoptr(hs_problem_t) problem = solved(targets, others);
    if (problem == NULL) {
        return false;
    }
    hs_problem_simplify(problem);
    size_t unexplained = text->len;
    HS_FOR_EACH (const hs_parameter_t, parameter, problem->parameters) {
        const hs_gene_t *gene = parameter->gene;
        g_autoptr(GArray) rows = hs_parameter_rows(parameter, problem->relaxed);
        double alleles[HS_MAX_ALLELES] = { 0 };
        hs_add_allele_shares(rows, alleles);
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            hs_allele_t one = hs_pair_allele(pair, 0), other = hs_pair_allele(pair, 1);
            double lost = alleles[one] * alleles[other] * (one == other ? 1 : 2);
            if (lost > 0 &&
                hs_pair_fate(gene, pair, hs_game_health(targets->catalogue)) != HS_LIVES) {
                g_autofree char *cause = selection_text(gene, pair);
                g_string_append_printf(text,
                                       " The mix that meets the rest has carriers of %s, and %s: "
                                       "it takes %s of the first foals.",
                                       gene->alleles[one], cause, hs_share_text(lost).text);
            }
        }
    }
    if (text->len > unexplained) {
        g_string_append(
            text,
            " Allow for that with --max-lost, or ask for a kind of horse that does not need it.");
    }
    return text->len > unexplained;
}

static char *
explain_conflict(const hs_problem_t *problem)
{
    g_autoptr(GArray) conflict = find_conflict(&problem->targets);
    g_autoptr(GArray) others = g_array_new(false, false, sizeof(hs_target_t));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH (const hs_target_t, target, conflict) {
        g_autofree char *name = hs_target_text(target);
        g_ptr_array_add(names, g_strdup_printf("'%s'", name));
        g_array_append_vals(others, target, target->selector != NULL);
    }
    g_autofree char *list = hs_few_text(names, names->len);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s can each hold, but they pull against each other.", list);
    if (others->len == conflict->len || !explain_losses(&problem->targets, others, text)) {
        g_string_append(text, " They ask for more horses than there are, or for shares that random "
                              "mating does not give together.");
    }
    explain_excluded_genes(problem, text);
    return g_string_free(text, false);
}

void
hs_describe_infeasibility(hs_problem_t *problem, hs_answer_t *answer)
{
    hs_node_t *reasons = hs_json_list(answer->data, "reasons");
    for (size_t t = 0; t < problem->targets.count; t++) {
        g_autofree char *reason = explain_alone(&problem->targets, &problem->targets.list[t]);
        if (reason) {
            hs_json_text(reasons, NULL, reason);
        }
    }
    if (hs_node_size(reasons) == 0) {
        g_autofree char *reason = explain_conflict(problem);
        hs_json_text(reasons, NULL, reason);
    }
    for (size_t i = 0; i < hs_node_size(reasons); i++) {
        hs_answer_item(answer, "%s", hs_node_at(reasons, i)->text);
    }
}
