#include "analysis/odds/caveats.h"

#include "analysis/odds/spawns.h"
#include "analysis/odds/wording.h"

static void
describe_mix(const hs_odds_question_t *self, hs_answer_t *answer)
{
    hs_json_add(answer->data, "breeds", hs_node_copy(self->breeds));
    hs_answer_say(
        answer, "The breeds are mixed by spawn weight alone. Add --biome for what a player meets, "
                "with packs, loners and magical herds.");
    hs_answer_table(answer, HS_NAMES("Breed", "Share of herds"));
    for (size_t i = 0; i < hs_node_size(self->breeds); i++) {
        const hs_node_t *breed = hs_node_at(self->breeds, i);
        double share = 0;
        hs_node_number(breed, &share, NULL);
        hs_answer_row(answer, HS_NAMES(breed->key, hs_percent_text(share).text));
    }
}

static void
describe_wild_breeds(const hs_odds_question_t *self, hs_answer_t *answer)
{
    enum { MOST_BREEDS = 5 };
    const hs_world_t *world = self->world;
    g_autoptr(GArray) ranking = hs_rank_breeds(world);
    hs_record_breeds(answer->data, world, ranking);
    g_autofree char *list = hs_breeds_text(world, ranking, MOST_BREEDS);
    hs_answer_say(answer, "The wild horses by breed: %s.", list);
    hs_describe_world(answer, world);
    if (self->generation > 0 || self->closed_herd.mares > 0) {
        hs_answer_say(answer, "Each founder is taken from a different pack. A scenario can catch "
                              "whole packs, which are more alike.");
    }
}

static void
describe_survival(const hs_odds_question_t *self, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) said = g_ptr_array_new();
    g_ptr_array_extend(said, self->selector->notes, NULL, NULL);
    if (self->given) {
        g_ptr_array_extend(said, self->given->notes, NULL, NULL);
    }
    hs_node_t *list = hs_json_list(answer->data, "survival");
    HS_FOR_EACH (const hs_survival_t, entry, self->survival) {
        hs_node_t *map = hs_json_map(list, NULL);
        hs_json_text(map, "text", entry->selector->text);
        hs_json_text(map, "words", entry->selector->words);
        hs_json_number(map, "share", entry->share);
        HS_FOR_EACH_POINTER (char, note, entry->selector->notes) {
            if (!g_ptr_array_find_with_equal_func(said, note, g_str_equal, NULL)) {
                hs_answer_say(answer, "%s", note);
                g_ptr_array_add(said, note);
            }
        }
    }
}

void
hs_describe_odds_caveats(const hs_odds_question_t *self, hs_answer_t *answer)
{
    bool reads[HS_MAX_GENES] = { false }, magical = false;
    hs_describe_selector(answer, "selector", self->selector);
    hs_rule_genes(self->selector->rule, reads);
    if (self->given) {
        hs_describe_selector(answer, "given", self->given);
        hs_rule_genes(self->given->rule, reads);
    }
    if (self->survival != NULL) {
        describe_survival(self, answer);
        hs_survival_genes(self->survival, reads);
    }
    hs_describe_plain_loci(answer, self->catalogue, reads);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
        magical |= reads[gene->index] && gene->phase == HS_MAGICAL;
    }
    if (magical && (self->breeds || self->pool->file)) {
        hs_answer_say(answer, "The game's magical herds and its mutation are left out. Both can "
                              "bring in a magical gene that a breed does not name.");
    } else if (magical && self->generation > 0) {
        hs_answer_say(answer, "The game's mutation of magical genes is left out.");
    }
    if (self->pool->wild) {
        hs_answer_say(answer, "The pool 'wild' is Feral Mixed, not what a player meets: for that, "
                              "ask about 'world'.");
    }
    if (self->world) {
        describe_wild_breeds(self, answer);
    }
    if (self->breeds) {
        describe_mix(self, answer);
    }
}
