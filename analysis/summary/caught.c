#include "analysis/summary/caught.h"

enum { MOST_NAMED = 4 };

/* Over the herds that were founded, from item `index` of the sums and of the sums of squares. */
static hs_estimate_t
mean_of(const hs_herd_view_t *view, hs_dataset_t dataset, hs_dataset_t of_squares, size_t index)
{
    const hs_array_t *sums = hs_view_array(view, dataset),
                     *squares = hs_view_array(view, of_squares);
    hs_estimate_t mean = hs_summed_estimate(index < sums->size ? sums->numbers[index] : NAN,
                                            index < squares->size ? squares->numbers[index] : 0,
                                            hs_view_number(view, HS_DATA_LIVING, 0, 0));
    return (hs_estimate_t){ mean.value, index < squares->size ? mean.error : NAN };
}

static hs_estimate_t
herds_with(const hs_herd_view_t *view, hs_dataset_t dataset)
{
    const hs_array_t *counts = hs_view_array(view, dataset);
    return hs_binomial_estimate(view->herd < counts->size ? counts->numbers[view->herd] : NAN,
                                hs_view_number(view, HS_DATA_LIVING, 0, 0));
}

/* "Arabian (40%), ...", and the same by id in `data`; a long list goes whole to `tables`. */
static char *
breeds_text(const hs_herd_view_t *view, hs_node_t *data, hs_answer_t *tables)
{
    hs_node_t *shares = hs_json_map(data, "breeds"),
              *errors = hs_json_map(data, "breeds_standard_error");
    const GPtrArray *breeds = view->scenario->wild_breeds;
    const hs_array_t *horses = hs_view_array(view, HS_DATA_CAUGHT_HORSES);
    double all = hs_view_number(view, HS_DATA_TOTAL_HORSES, 0, 0);
    g_autoptr(GArray) ranking = hs_ranking_new();
    for (size_t i = 0; i < breeds->len && view->herd * breeds->len + i < horses->size; i++) {
        hs_ranking_add(ranking, i, horses->numbers[view->herd * breeds->len + i] / all);
    }
    hs_ranking_sort(ranking);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    bool cut = ranking->len > MOST_NAMED + 1;
    if (cut) {
        hs_answer_table(tables, HS_NAMES("Breed caught", "Founders"));
    }
    HS_FOR_EACH (const hs_ranked_t, ranked, ranking) {
        const hs_pool_t *breed = breeds->pdata[ranked->index];
        hs_estimate_t each = mean_of(view, HS_DATA_CAUGHT_HORSES, HS_DATA_CAUGHT_HORSES_SQUARED,
                                     view->herd * breeds->len + ranked->index);
        hs_estimate_t share = { ranked->weight, ranked->weight * each.error / each.value };
        hs_json_number(shares, breed->id, share.value);
        hs_json_number(errors, breed->id, share.error);
        if (cut) {
            hs_answer_row(tables, HS_NAMES(breed->name, hs_known_share_text(share).text));
        }
        g_ptr_array_add(texts,
                        g_strdup_printf("%s (%s)", breed->name, hs_known_percent_text(share).text));
    }
    return hs_few_text(texts, MOST_NAMED);
}

/* What no herd of a run shows may yet happen. */
static hs_phrase_t
herds_text(hs_estimate_t share)
{
    return share.value == 0 || share.value == 1
               ? hs_phrase("%s of these herds", share.value == 0 ? "none" : "all")
               : hs_phrase("%s of herds", hs_known_share_text(share).text);
}

void
hs_describe_caught(const hs_herd_view_t *view, hs_output_t to, hs_answer_t *tables)
{
    if (view->own->packs == NULL || hs_view_number(view, HS_DATA_LIVING, 0, 0) == 0) {
        return;
    }
    hs_estimate_t packs =
        mean_of(view, HS_DATA_CAUGHT_PACKS, HS_DATA_CAUGHT_PACKS_SQUARED, view->herd);
    hs_estimate_t breeds =
        mean_of(view, HS_DATA_CAUGHT_BREEDS, HS_DATA_CAUGHT_BREEDS_SQUARED, view->herd);
    hs_estimate_t one_breed = herds_with(view, HS_DATA_CAUGHT_ONE_BREED);
    hs_estimate_t magical = herds_with(view, HS_DATA_CAUGHT_MAGICAL);
    hs_node_t *data = hs_json_map(to.data, "caught");
    hs_json_estimate(data, "packs_met", packs);
    hs_json_estimate(data, "breeds_per_herd", breeds);
    hs_json_estimate(data, "herds_of_one_breed", one_breed);
    hs_json_estimate(data, "herds_with_magical_pack", magical);
    g_autofree char *list = breeds_text(view, data, tables);
    hs_phrase_t met = hs_average_text(view, packs);
    if (view->scenario->replicates == 1) {
        hs_answer_item(to.answer, "The founders caught are %s, from %s pack%s met. %s magical.",
                       list, met.text, hs_plural((uint64_t) packs.value),
                       magical.value > 0 ? "At least one of their packs was"
                                         : "None of their packs was");
        return;
    }
    hs_answer_item(to.answer,
                   "The founders caught are %s. On average a herd's are of %s breeds, and it "
                   "takes meeting %s packs to catch them. They are all of one breed in %s, "
                   "and include a magical pack's horses in %s.",
                   list, hs_average_text(view, breeds).text, met.text, herds_text(one_breed).text,
                   herds_text(magical).text);
}
