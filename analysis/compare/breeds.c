#include "analysis/compare/pictures.h"
#include "core/horse/phenotype.h"

enum { FOUNDERS = 12 };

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
    hs_picture_looks(self, breeds);
    for (int side = 0; side < 2; side++) {
        hs_picture_founders(self, breeds[side]->catalogue, breeds[side]->pool,
                            side ? "new founders" : "old founders", FOUNDERS);
    }
}
