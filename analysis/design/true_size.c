/* A size lasts only if every founder has two like copies of the size gene. `stats` gives that for
 * the ordinary size and for sizes far from it. Between those only a pool does, and then the game
 * rolls each copy's strength as it does in the wild. */
#include "analysis/design/true_size.h"

#include "analysis/design/breed_edit.h"
#include "analysis/design/range.h"
#include "analysis/design/target.h"
#include "analysis/odds/pool_tables.h"
#include "core/horse/body.h"
#include "core/horse/values.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>

enum { DRAWS = 20000 };

/* In hundredths, as they are written: the first sizes of two copies, and a range's least width. */
static const double SMALL = 69, LARGE = 131, NARROWEST = 4;

typedef struct {
    double mean;
    hs_range_t usual; /* of 8 founders in 10 */
} sizes_t;

/* By the size gene alone: of the pool's founders or, without one, of that allele's homozygotes. */
static sizes_t
draw_sizes(const hs_gene_t *gene, const hs_assessment_t *breed, hs_allele_t allele)
{
    hs_random_t random = hs_random_keyed(1, 0, 0, 0);
    g_autofree double *sizes = g_new(double, DRAWS);
    for (size_t i = 0; i < DRAWS; i++) {
        hs_horse_t horse;
        const hs_strain_t *strain =
            breed ? hs_pool_draw_pairs(breed->pool, breed->catalogue, false, &random, &horse)
                  : NULL;
        hs_pair_t pair = breed ? horse.pairs[gene->index] : hs_pair(allele, allele);
        double deltas[2];
        hs_founder_deltas(gene, pair, strain, &random, deltas);
        sizes[i] = hs_body_value(HS_SIZE, 0, 1, 1,
                                 hs_body_copy(gene, hs_pair_allele(pair, 0), deltas[0]) +
                                     hs_body_copy(gene, hs_pair_allele(pair, 1), deltas[1]));
    }
    gsl_sort(sizes, 1, DRAWS);
    return (sizes_t){ gsl_stats_mean(sizes, 1, DRAWS),
                      { true, sizes[DRAWS / 10], sizes[DRAWS - DRAWS / 10] } };
}

/* The range of two copies on that side that is nearest to the founders' sizes. */
static hs_range_t
far_range(sizes_t now)
{
    double low = round(100 * now.usual.low), high = round(100 * now.usual.high);
    return now.mean < 1 ? (hs_range_t){ true, fmin(low, SMALL - NARROWEST) / 100, SMALL / 100 }
                        : (hs_range_t){ true, LARGE / 100, fmax(high, LARGE + NARROWEST) / 100 };
}

static void
settle_size(hs_node_t *breed, const hs_assessment_t *assessment, const hs_gene_t *gene,
            hs_answer_t *settings, hs_answer_t *answer)
{
    sizes_t now = draw_sizes(gene, assessment, 0);
    hs_allele_t allele = now.mean < 1 ? gene->down : gene->up;
    sizes_t doubled = draw_sizes(gene, NULL, allele);
    hs_range_t far = far_range(now);
    double to_far = fabs((far.low + far.high) / 2 - now.mean),
           to_doubled = fabs(doubled.mean - now.mean);
    hs_breed_remove_pool(breed, gene);
    hs_strains_remove_stat(breed, HS_SIZE);
    hs_remove_field(hs_node_get(breed, "stats"), "size");
    g_autofree char *nearest = NULL, *rolled = NULL;
    if (fabs(1 - now.mean) <= fmin(to_far, to_doubled)) {
        nearest = g_strdup("the ordinary size, 1");
    } else if (to_far < to_doubled) {
        hs_json_range(hs_field_map(breed, "stats"), "size", far);
        nearest = g_strdup(hs_range_text(far).text);
    } else {
        g_autoptr(GArray) rows = hs_pair_rows_new();
        g_array_append_vals(rows, &(hs_pair_share_t){ hs_pair(allele, allele), 100 }, 1);
        hs_breed_set_pool(breed, gene, rows);
        nearest = g_strdup_printf("%s %s/%s for every founder", gene->key, gene->alleles[allele],
                                  gene->alleles[allele]);
        rolled = g_strdup_printf(
            " The game then rolls their sizes: about %.2f on average, "
            "and %.2f to %.2f for 8 in 10, founders and foals alike. A narrower range lasts only "
            "if it is wholly below 0.7 or above 1.3.",
            doubled.mean, doubled.usual.low, doubled.usual.high);
    }
    hs_answer_say(answer,
                  "Its size, about %.2f on average, would not breed true, so it is changed to the "
                  "nearest that does: %s.%s",
                  now.mean, nearest, rolled != NULL ? rolled : "");
    hs_answer_item(settings, "size, to breed true: %s", nearest);
}

static void
rule_out_dwarfs(const hs_facet_t *facet, GArray *targets)
{
    hs_target_t target = { g_new0(hs_selector_t, 1), HS_EXACTLY, 0 };
    *target.selector = (hs_selector_t){ g_strdup_printf("dwarfed by %s", facet->gene->key),
                                        g_strdup("are dwarfs, and so off-size"), g_ptr_array_new(),
                                        .rule = hs_rule_not(hs_facet_none(facet)) };
    g_array_append_val(targets, target);
}

bool
hs_make_size_last(hs_node_t *breed, const hs_assessment_t *assessment, const bool *locked,
                  GArray *targets, hs_answer_t *settings, hs_answer_t *answer, GError **error)
{
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, assessment->catalogue->size_class) {
        bool strays = false;
        HS_FOR_EACH (const hs_off_size_t, kind, assessment->off_sizes) {
            strays |= kind->size_class->facet == facet;
        }
        if (strays && locked[facet->gene->index]) {
            return hs_fail(error, "--true-size has to change %s, which is locked.",
                           facet->gene->key);
        }
        if (strays && facet->gene->kind == HS_KIND_BODY_STAT) {
            settle_size(breed, assessment, facet->gene, settings, answer);
        } else if (strays) {
            rule_out_dwarfs(facet, targets);
        }
    }
    return true;
}
