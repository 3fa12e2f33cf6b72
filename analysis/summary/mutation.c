#include "analysis/summary/mutation.h"

/* Whether mutation is the only way in for an allele that no founder has. */
static bool
is_closed(const hs_herd_view_t *view)
{
    bool closed = view->own->migrations->len == 0 && view->own->feedings->len == 0;
    HS_FOR_EACH (const hs_regime_t, regime, view->own->regimes) {
        closed &= regime->sires_from == view->herd && regime->dams_from == view->herd;
    }
    return closed;
}

void
hs_describe_mutation_headline(const hs_herd_view_t *view, hs_output_t to)
{
    if (view->scenario->mutation == 0 || view->last == view->first || !is_closed(view)) {
        return;
    }
    double horses = hs_view_number(view, HS_DATA_TOTAL_HORSES, view->last, 0) /
                    hs_view_number(view, HS_DATA_LIVING, view->last, 0);
    double alleles = 0, copies = 0;
    for (size_t k = 0; k < hs_view_labels(view, HS_ALLELES); k++) {
        if (hs_view_share(view, HS_ALLELES, view->first, k) == 0) {
            alleles += 1 - hs_view_lost(view, view->last, k);
            copies += 2 * horses * hs_view_share(view, HS_ALLELES, view->last, k);
        }
    }
    hs_node_t *data = hs_json_map(to.data, "mutation");
    hs_json_number(data, "alleles", alleles);
    hs_json_number(data, "copies", copies);
    hs_phrase_t of_alleles = hs_average_text(view, alleles),
                of_copies = hs_average_text(view, copies);
    hs_answer_item(to.answer,
                   "By generation %s, mutation has left %s of %s with %s allele%s that no founder "
                   "had, in %s cop%s.",
                   hs_count_text(hs_view_generation(view, view->last)).text,
                   view->scenario->replicates > 1 ? "the average herd" : "this one herd",
                   hs_count_text((uint64_t) llround(horses)).text, of_alleles.text,
                   g_str_equal(of_alleles.text, "1") ? "" : "s", of_copies.text,
                   g_str_equal(of_copies.text, "1") ? "y" : "ies");
}
