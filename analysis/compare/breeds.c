#include "analysis/compare/compare.h"
#include "core/horse/phenotype.h"
#include "core/ranking.h"

enum { FOUNDERS = 12, MOST_LOOKS = 12 };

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

static void
add_notes(hs_difference_t *self, hs_profile_t *const breeds[2])
{
    self->none = "Nothing changes for players: the two are the same breed to the game.";
    if (breeds[1]->pool->rejection != NULL) {
        hs_answer_say(self->answer, "The game will not load the new file: %s.",
                      breeds[1]->pool->rejection);
    }
    const GPtrArray *unknown = breeds[breeds[1]->assessment->unknown->len > 0]->assessment->unknown;
    g_autofree char *doubt = hs_unknown_genes_text(unknown);
    if (doubt != NULL && self->changes->len > 0) {
        hs_answer_say(self->answer, "These figures go by the known genes alone: %s.", doubt);
    }
    hs_answer_say(self->notes,
                  "Compared: all that the files say but their notes; and the looks, stats, health "
                  "and behaviour of the founders, and of their first foals in a very large herd.%s",
                  breeds[1]->catalogue->game == NULL
                      ? " --game adds the breed's share of each biome's horses."
                      : " Shares of wild horses are among your game's breeds, with this one in the "
                        "place of any that has its id.");
}

void
hs_compare_breeds(hs_difference_t *self, hs_profile_t *const breeds[2])
{
    hs_changes_add(self->changes, breeds[0]->facts, breeds[1]->facts, NULL);
    add_notes(self, breeds);
    if (self->pictures != NULL) {
        picture_looks(self, breeds, 1);
        picture_looks(self, breeds, 0);
    }
    for (int side = 0; side < 2; side++) {
        hs_picture_founders(self, breeds[side]->catalogue, breeds[side]->pool,
                            side ? "new founders" : "old founders", FOUNDERS);
    }
}
