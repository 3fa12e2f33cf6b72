#include "analysis/compare/pictures.h"

#include "analysis/paint/herds.h"
#include "core/ranking.h"

enum { MOST_LOOKS = 12, SAMPLED = 12, MOST_SAMPLES = 12 };

void
hs_picture_founders(hs_difference_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *breed,
                    const char *which, size_t count)
{
    if (self->pictures != NULL) {
        hs_examples_t *examples =
            hs_examples_new(catalogue, self->seed, "%s: %s", breed->name, which);
        hs_examples_add_founders(examples, breed, count);
        g_ptr_array_add(self->pictures, examples);
    }
}

/* The looks that this side has more of than the other. */
static void
picture_looks(hs_difference_t *self, hs_profile_t *const breeds[2], int side)
{
    hs_examples_t *examples = hs_examples_new(breeds[side]->catalogue, self->seed, "%s",
                                              side ? "New or commoner" : "Rarer or gone");
    g_ptr_array_add(self->pictures, examples);
    g_autoptr(GArray) ranking = hs_ranking_new();
    for (size_t i = 0; i < self->changes->len; i++) {
        const hs_change_t *change = &g_array_index(self->changes, hs_change_t, i);
        hs_ranking_add(ranking, i, change->values[side] - change->values[!side]);
    }
    hs_ranking_sort(ranking);
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < ranking->len && g_hash_table_size(shown) < MOST_LOOKS; i++) {
        const hs_change_t *change =
            &g_array_index(self->changes, hs_change_t, hs_ranked(ranking, i));
        const hs_fact_t *look = hs_facts_find(breeds[side]->facts, change->what);
        if (look != NULL && look->facet != NULL && g_hash_table_add(shown, look->name)) {
            hs_phrase_t note = hs_phrase(
                "%s of %s", hs_span_text(change->values[0], " → ", change->values[1]).text,
                look->among == HS_AMONG_FOALS ? "foals" : "founders");
            hs_examples_add(examples, breeds[side], look, note.text);
        }
    }
}

void
hs_picture_looks(hs_difference_t *self, hs_profile_t *const breeds[2])
{
    if (self->pictures != NULL) {
        picture_looks(self, breeds, 1);
        picture_looks(self, breeds, 0);
    }
}

static void
picture_sample(hs_difference_t *self, const hs_herd_view_t *view, bool last, const char *run)
{
    g_auto(hs_sheet_t) sheet = hs_sheet();
    g_autoptr(GPtrArray) pools = g_ptr_array_new();
    /* The figures stand without a sample that cannot be read. */
    g_autoptr(GError) unread = NULL;
    hs_paint_sample(&(hs_herd_picture_t){ &sheet, pools, self->seed, SAMPLED }, view, last, NULL,
                    &unread);
    if (sheet.groups->len > 0) {
        hs_examples_t *examples =
            hs_examples_new(view->scenario->catalogue, self->seed, "%s: %s",
                            g_array_index(sheet.groups, hs_sheet_group_t, 0).title, run);
        hs_examples_take_sheet(examples, &sheet, pools);
        g_ptr_array_add(self->pictures, examples);
    }
}

void
hs_picture_herds(hs_difference_t *self, const hs_herd_view_t *const views[2])
{
    if (self->pictures == NULL || self->pictures->len >= MOST_SAMPLES) {
        return;
    }
    for (int last = 0; last < 2; last++) {
        for (int side = 0; side < 2; side++) {
            if (!last || views[side]->num_records > 1) {
                picture_sample(self, views[side], last, side ? "the new run" : "the old run");
            }
        }
    }
}
