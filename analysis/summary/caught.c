#include "analysis/summary/caught.h"

enum { MOST_NAMED = 4 };

/* Over the herds that were founded. */
static double
mean_of(const hs_herd_view_t *view, hs_dataset_t dataset)
{
    const hs_array_t *array = hs_view_array(view, dataset);
    return (view->herd < array->size ? array->numbers[view->herd] : NAN) /
           hs_view_number(view, HS_DATA_LIVING, 0, 0);
}

/* "Arabian (40%), ...", and the same by id in `shares`; a long list goes whole to `tables`. */
static char *
breeds_text(const hs_herd_view_t *view, hs_node_t *shares, hs_answer_t *tables)
{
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
        hs_json_number(shares, breed->id, ranked->weight);
        if (cut) {
            hs_answer_row(tables, HS_NAMES(breed->name, hs_share_text(ranked->weight).text));
        }
        g_ptr_array_add(
            texts, g_strdup_printf("%s (%s)", breed->name, hs_percent_text(ranked->weight).text));
    }
    return hs_few_text(texts, MOST_NAMED);
}

/* What no herd of a run shows may yet happen. */
static hs_phrase_t
herds_text(double share)
{
    return share == 0 || share == 1 ? hs_phrase("%s of these herds", share == 0 ? "none" : "all")
                                    : hs_phrase("%s of herds", hs_share_text(share).text);
}

void
hs_describe_caught(const hs_herd_view_t *view, hs_output_t to, hs_answer_t *tables)
{
    if (view->own->packs == NULL || hs_view_number(view, HS_DATA_LIVING, 0, 0) == 0) {
        return;
    }
    double packs = mean_of(view, HS_DATA_CAUGHT_PACKS);
    double breeds = mean_of(view, HS_DATA_CAUGHT_BREEDS);
    double one_breed = mean_of(view, HS_DATA_CAUGHT_ONE_BREED);
    double magical = mean_of(view, HS_DATA_CAUGHT_MAGICAL);
    hs_node_t *data = hs_json_map(to.data, "caught");
    hs_json_number(data, "packs_met", packs);
    hs_json_number(data, "breeds_per_herd", breeds);
    hs_json_number(data, "herds_of_one_breed", one_breed);
    hs_json_number(data, "herds_with_magical_pack", magical);
    g_autofree char *list = breeds_text(view, hs_json_map(data, "breeds"), tables);
    hs_phrase_t met = packs < 100 && view->scenario->replicates > 1
                          ? hs_phrase("%.1f", packs)
                          : hs_count_text((uint64_t) llround(packs));
    if (view->scenario->replicates == 1) {
        hs_answer_item(to.answer, "The founders caught are %s, from %s pack%s met. %s magical.",
                       list, met.text, hs_plural((uint64_t) packs),
                       magical > 0 ? "At least one of their packs was" : "None of their packs was");
        return;
    }
    hs_answer_item(to.answer,
                   "The founders caught are %s. On average a herd's are of %.1f breeds, and it "
                   "takes meeting %s packs to catch them. They are all of one breed in %s, "
                   "and include a magical pack's horses in %s.",
                   list, breeds, met.text, herds_text(one_breed).text, herds_text(magical).text);
}
