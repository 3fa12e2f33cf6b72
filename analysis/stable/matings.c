#include "analysis/stable/matings.h"

#include "core/ranking.h"
#include "core/text/share.h"

#include <math.h>

enum {
    MOST_OF_A_SEX = 300,
    TRIAL_MATES = 24, /* on which a horse is judged, where there are more than that */
    MOST_RECORDED = 10000,
    MOST_LISTED = 5
};

static const hs_stable_horse_t *
record_of(const hs_matings_t *self, size_t horse)
{
    return self->posterior->evidence->horses[horse].record;
}

static void
judge(const hs_matings_t *self, hs_foals_t *foals, bool roughly, hs_pairing_t *pairing)
{
    if (!pairing->lost.exact) {
        pairing->lost = hs_foals_lost(foals, pairing->parents, roughly, &pairing->lost_to);
    }
    if (self->want == NULL) {
        pairing->wanted = (hs_foal_chance_t){ 1 - pairing->lost.chance, pairing->lost.exact };
    } else if (!pairing->wanted.exact) {
        pairing->wanted = hs_foals_wanted(foals, pairing->parents, roughly);
        pairing->wanted.chance = isnan(pairing->wanted.chance) ? 0 : pairing->wanted.chance;
    }
}

/* Numbers that differ by a rounding error count as equal. */
static int
larger_first(double a, double b)
{
    return fabs(a - b) <= 1e-12 * MAX(a, b) ? 0 : a > b ? -1 : 1;
}

/* Without a wish, a trace of risk does not outweigh inbreeding. */
static int
best_first(const void *one, const void *other, void *want)
{
    const hs_pairing_t *a = one, *b = other;
    int order = want != NULL ? larger_first(a->wanted.chance, b->wanted.chance) : 0;
    order = order ? order : larger_first(round(100 * b->lost.chance), round(100 * a->lost.chance));
    order = order ? order : larger_first(b->inbreeding, a->inbreeding);
    return order ? order : larger_first(b->lost.chance, a->lost.chance);
}

/* Sorts one sex by how each does with some mates: the first, and others from all over the list. */
static void
shortlist(const hs_matings_t *self, hs_foals_t *foals, int side, GArray *const breeders[2])
{
    const GArray *mates = breeders[1 - side];
    size_t num_trials = MIN(mates->len, TRIAL_MATES);
    HS_FOR_EACH (hs_ranked_t, horse, breeders[side]) {
        horse->weight = 0;
        for (size_t i = 0; i < num_trials; i++) {
            hs_pairing_t pairing = { 0 };
            pairing.parents[side] = horse->index;
            pairing.parents[1 - side] = hs_ranked(mates, i < num_trials / 2 ? i : i * mates->len / num_trials);
            judge(self, foals, true, &pairing);
            horse->weight += pairing.wanted.chance;
        }
    }
    hs_ranking_sort(breeders[side]);
}

static void
pair_all(hs_matings_t *self, hs_foals_t *foals, const hs_kinship_t *kinship,
         GArray *const breeders[2])
{
    g_autofree double *kinships = g_new(double, kinship->num_horses);
    HS_FOR_EACH (const hs_ranked_t, sire, breeders[HS_SIRE]) {
        hs_kinship_with(kinship, sire->index, kinship->num_horses, kinships);
        HS_FOR_EACH (const hs_ranked_t, dam, breeders[HS_DAM]) {
            hs_pairing_t pairing = { { sire->index, dam->index }, .inbreeding = kinships[dam->index] };
            judge(self, foals, true, &pairing);
            g_array_append_val(self->pairings, pairing);
        }
    }
    g_array_sort_with_data(self->pairings, best_first, (void *) self->want);
    g_array_set_size(self->pairings, MIN(self->pairings->len, MOST_RECORDED));
    HS_FOR_EACH (hs_pairing_t, pairing, self->pairings) {
        judge(self, foals, false, pairing);
    }
    g_array_sort_with_data(self->pairings, best_first, (void *) self->want);
}

bool
hs_matings_rank(hs_matings_t *self, const hs_kinship_t *kinship, uint64_t seed, GError **error)
{
    self->pairings = g_array_new(false, false, sizeof(hs_pairing_t));
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(size_t));
    g_autoptr(GArray) stallions = hs_ranking_new();
    g_autoptr(GArray) mares = hs_ranking_new();
    GArray *const breeders[2] = { stallions, mares };
    for (size_t h = 0; h < kinship->num_horses; h++) {
        if (record_of(self, h)->owned && !record_of(self, h)->gelded) {
            g_array_append_val(all, h);
            hs_ranking_add(record_of(self, h)->stallion ? stallions : mares, h, 1);
        }
    }
    g_autoptr(hs_foals_t) foals =
        hs_foals_new(self->posterior, self->want != NULL ? self->want->rule : NULL, all, seed, error);
    if (foals == NULL) {
        return false;
    }
    self->shortlisted = (size_t) stallions->len * mares->len > (size_t) MOST_OF_A_SEX * MOST_OF_A_SEX;
    /* The second round tries each horse with the best that the first found. */
    for (int round = 0; self->shortlisted && round < 4; round++) {
        shortlist(self, foals, round % 2, breeders);
    }
    for (int side = 0; side < 2; side++) {
        self->num_breeders[side] = breeders[side]->len;
        if (self->shortlisted) {
            g_array_set_size(breeders[side], MIN(breeders[side]->len, MOST_OF_A_SEX));
        }
    }
    pair_all(self, foals, kinship, breeders);
    return true;
}

void
hs_matings_clear(hs_matings_t *self)
{
    g_clear_pointer(&self->pairings, g_array_unref);
}

static hs_phrase_t
chance_text(hs_foal_chance_t chance)
{
    if (!chance.exact && (chance.chance == 0 || chance.chance == 1)) {
        return hs_phrase("%s", chance.chance == 0 ? "hardly any" : "nearly all");
    }
    return hs_phrase("%s%s", chance.exact ? "" : "about ", hs_percent_text(chance.chance).text);
}

char *
hs_matings_headline(const hs_matings_t *self)
{
    if (self->pairings->len == 0) {
        bool no_sire = self->num_breeders[HS_SIRE] == 0, no_dam = self->num_breeders[HS_DAM] == 0;
        return g_strdup_printf("There is no pair to breed: the stable has no %s.",
                               no_sire && no_dam ? "mare and no stallion"
                               : no_dam          ? "mare"
                                                 : "stallion that can breed");
    }
    const hs_pairing_t *best = &g_array_index(self->pairings, hs_pairing_t, 0);
    const char *dam = record_of(self, best->parents[HS_DAM])->name;
    const char *sire = record_of(self, best->parents[HS_SIRE])->name;
    const char *found = self->shortlisted ? " found" : "";
    if (self->want == NULL) {
        return g_strdup_printf("The safest pair%s is %s and %s: %s of their foals would be lost, "
                               "and the foals would %s%s inbred.",
                               found, dam, sire, chance_text(best->lost).text,
                               best->inbreeding > 0 ? "be " : "not be",
                               best->inbreeding > 0 ? hs_percent_text(best->inbreeding).text : "");
    }
    if (best->wanted.chance == 0) {
        return g_strdup_printf("No pair%s %s foals that %s.", self->shortlisted ? " that was tried" : "",
                               best->wanted.exact ? "can have" : "is likely to have",
                               self->want->words);
    }
    return g_strdup_printf("The best pair%s for one foal is %s and %s: %s of their living foals %s.",
                           found, dam, sire, chance_text(best->wanted).text, self->want->words);
}

static void
add_data(const hs_matings_t *self, hs_node_t *list)
{
    HS_FOR_EACH (const hs_pairing_t, pairing, self->pairings) {
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "dam", record_of(self, pairing->parents[HS_DAM])->name);
        hs_json_text(entry, "sire", record_of(self, pairing->parents[HS_SIRE])->name);
        hs_json_number(entry, "probability", pairing->wanted.chance);
        hs_json_number(entry, "lost", pairing->lost.chance);
        hs_json_number(entry, "inbreeding", pairing->inbreeding);
        hs_json_bool(entry, "exact", pairing->wanted.exact && pairing->lost.exact);
    }
}

static void
add_row(const hs_matings_t *self, const hs_pairing_t *pairing, hs_answer_t *answer)
{
    hs_answer_row(answer, (const char *[]){ record_of(self, pairing->parents[HS_DAM])->name,
                                            record_of(self, pairing->parents[HS_SIRE])->name, NULL });
    if (self->want != NULL) {
        hs_answer_more_cells(answer, (const char *[]){ chance_text(pairing->wanted).text, NULL });
    }
    bool named = pairing->lost.chance >= 0.01 && pairing->lost_to != NULL;
    hs_answer_more_cells(answer, (const char *[]){ hs_percent_text(pairing->inbreeding).text,
                                                   chance_text(pairing->lost).text,
                                                   named ? pairing->lost_to->name : "", NULL });
}

void
hs_matings_describe(const hs_matings_t *self, bool all, hs_answer_t *answer)
{
    add_data(self, hs_json_list(answer->data, "matings"));
    const hs_pairing_t *pairings = (const void *) self->pairings->data;
    size_t listed = 0, total = self->num_breeders[HS_SIRE] * self->num_breeders[HS_DAM];
    while (listed < self->pairings->len &&
           (all || (listed < MOST_LISTED && pairings[listed].wanted.chance > 0))) {
        listed++;
    }
    if (self->want == NULL && listed == 0) {
        return;
    }
    hs_answer_heading(answer, "Whom to pair");
    if (self->want != NULL) {
        g_autofree char *headline = hs_matings_headline(self);
        hs_answer_say(answer, "%s", headline);
    }
    if (listed == 0) {
        return;
    }
    hs_answer_table(answer, (const char *[]){ "Mare", "Stallion", self->want ? "Wanted foals" : NULL, NULL });
    hs_answer_more_cells(answer, (const char *[]){ "Inbreeding", "Lost foals", "Mostly to", NULL });
    for (size_t i = 0; i < listed; i++) {
        add_row(self, &pairings[i], answer);
    }
    if (listed < total) {
        hs_answer_say(answer, "That is the best %s of %s pairs%s.", hs_count_text(listed).text,
                      hs_count_text(total).text, all ? "" : "; --all lists more");
    }
    if (self->shortlisted) {
        hs_answer_say(answer, "With so many, only the %d most promising of each sex were all paired.",
                      MOST_OF_A_SEX);
    }
}
