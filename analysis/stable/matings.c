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
judge(const hs_matings_t *self, hs_pair_foals_t *foals, bool roughly, hs_pairing_t *pairing)
{
    if (!pairing->lost.exact) {
        pairing->lost = hs_pair_foals_lost(foals, pairing->parents, roughly, &pairing->lost_to);
    }
    if (self->want == NULL) {
        pairing->wanted = (hs_foal_chance_t){ 1 - pairing->lost.chance, pairing->lost.exact,
                                              pairing->lost.error };
    } else if (!pairing->wanted.exact) {
        pairing->wanted = hs_pair_foals_wanted(foals, pairing->parents, roughly);
        pairing->wanted.chance = isnan(pairing->wanted.chance) ? 0 : pairing->wanted.chance;
    }
}

/* Numbers that differ by a rounding error count as equal. */
static int
larger_first(double a, double b)
{
    return fabs(a - b) <= 1e-9 * MAX(a, b) ? 0 : a > b ? -1 : 1;
}

static int
best_first(const void *one, const void *other)
{
    const hs_pairing_t *a = one, *b = other;
    int order = larger_first(a->wanted.chance, b->wanted.chance);
    order = order ? order : larger_first(b->lost.chance, a->lost.chance);
    return order ? order : larger_first(b->inbreeding, a->inbreeding);
}

/* Sorts one sex by how each does with some mates: the first, and others from all over the list. */
static void
shortlist(const hs_matings_t *self, hs_pair_foals_t *foals, int side, GArray *const breeders[2])
{
    const GArray *mates = breeders[1 - side];
    size_t num_trials = MIN(mates->len, TRIAL_MATES);
    HS_FOR_EACH (hs_ranked_t, horse, breeders[side]) {
        horse->weight = 0;
        for (size_t i = 0; i < num_trials; i++) {
            hs_pairing_t pairing = { 0 };
            pairing.parents[side] = horse->index;
            pairing.parents[1 - side] =
                hs_ranked(mates, i < num_trials / 2 ? i : i * mates->len / num_trials);
            judge(self, foals, true, &pairing);
            horse->weight += pairing.wanted.chance;
        }
    }
    hs_ranking_sort(breeders[side]);
}

static void
pair_all(hs_matings_t *self, hs_pair_foals_t *foals, const hs_kinship_t *kinship,
         GArray *const breeders[2])
{
    g_autofree double *kinships = g_new(double, kinship->num_horses);
    HS_FOR_EACH (const hs_ranked_t, sire, breeders[HS_SIRE]) {
        hs_kinship_with(kinship, sire->index, kinship->num_horses, kinships);
        HS_FOR_EACH (const hs_ranked_t, dam, breeders[HS_DAM]) {
            hs_pairing_t pairing = { { sire->index, dam->index },
                                     .inbreeding = kinships[dam->index] };
            judge(self, foals, true, &pairing);
            g_array_append_val(self->pairings, pairing);
        }
    }
    g_array_sort(self->pairings, best_first);
    g_array_set_size(self->pairings, MIN(self->pairings->len, MOST_RECORDED));
    HS_FOR_EACH (hs_pairing_t, pairing, self->pairings) {
        judge(self, foals, false, pairing);
    }
    g_array_sort(self->pairings, best_first);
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
        if (hs_evidence_can_breed(self->posterior->evidence, h)) {
            g_array_append_val(all, h);
            hs_ranking_add(record_of(self, h)->stallion ? stallions : mares, h, 1);
        }
    }
    g_autoptr(hs_pair_foals_t) foals = hs_pair_foals_new(
        self->posterior, self->want != NULL ? self->want->rule : NULL, all, seed, error);
    if (foals == NULL) {
        return false;
    }
    self->shortlisted =
        (size_t) stallions->len * mares->len > (size_t) MOST_OF_A_SEX * MOST_OF_A_SEX;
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

/* Draws that all agree cannot tell how far they are from the truth. */
static hs_estimate_t
estimate_of(hs_foal_chance_t chance)
{
    return (hs_estimate_t){ chance.chance, chance.exact || chance.error > 0 ? chance.error : NAN };
}

static hs_phrase_t
chance_text(hs_foal_chance_t chance)
{
    if (!chance.exact && (chance.chance == 0 || chance.chance == 1)) {
        return hs_phrase("%s", chance.chance == 0 ? "hardly any" : "nearly all");
    }
    return hs_about_percent_text(estimate_of(chance));
}

static const hs_pairing_t *
pairing_at(const hs_matings_t *self, size_t place)
{
    return &g_array_index(self->pairings, hs_pairing_t, place);
}

/* Whether a reader could tell them apart by what is asked: the wish, or else the risks. */
static bool
read_alike(const hs_matings_t *self, const hs_pairing_t *a, const hs_pairing_t *b)
{
    if (self->want != NULL) {
        return g_str_equal(chance_text(a->wanted).text, chance_text(b->wanted).text);
    }
    return g_str_equal(chance_text(a->lost).text, chance_text(b->lost).text) &&
           larger_first(a->inbreeding, b->inbreeding) == 0;
}

static char *
best_text(const hs_matings_t *self)
{
    const hs_pairing_t *best = pairing_at(self, 0);
    size_t equals = 0, total = self->num_breeders[HS_SIRE] * self->num_breeders[HS_DAM];
    HS_FOR_EACH (const hs_pairing_t, pairing, self->pairings) {
        equals += read_alike(self, best, pairing);
    }
    hs_phrase_t inbred = best->inbreeding > 0
                             ? hs_phrase("be %s", hs_percent_text(best->inbreeding).text)
                             : hs_phrase("not be");
    g_autofree char *foals =
        self->want != NULL
            ? g_strdup_printf("%s of their living foals %s", chance_text(best->wanted).text,
                              self->want->words)
            : g_strdup_printf("%s of their foals would be lost, and the foals would %s inbred",
                              chance_text(best->lost).text, inbred.text);
    const char *dam = record_of(self, best->parents[HS_DAM])->name;
    const char *sire = record_of(self, best->parents[HS_SIRE])->name;
    if (total == 1) {
        return g_strdup_printf("The only pair is %s and %s: %s.", dam, sire, foals);
    }
    if (equals == total) {
        return g_strdup_printf("No pair is %s than another: %s.",
                               self->want != NULL ? "better" : "safer", foals);
    }
    const char *kind = self->want != NULL ? "best" : "safest";
    const char *found = self->shortlisted ? " found" : "";
    const char *aim = self->want != NULL ? " for one foal" : "";
    if (equals == 1) {
        return g_strdup_printf("The %s pair%s%s is %s and %s: %s.", kind, found, aim, dam, sire,
                               foals);
    }
    return g_strdup_printf("%s and %s are one of %s%s %s pairs%s%s: %s.", dam, sire,
                           self->pairings->len < total ? "at least " : "",
                           hs_count_text(equals).text, kind, found, aim, foals);
}

char *
hs_matings_headline(const hs_matings_t *self)
{
    if (self->pairings->len == 0) {
        bool no_sire = self->num_breeders[HS_SIRE] == 0, no_dam = self->num_breeders[HS_DAM] == 0;
        return g_strdup_printf("There is no pair to breed: the stable has no %s.",
                               no_sire && no_dam ? "mare and no stallion that can breed"
                               : no_dam          ? "mare that can breed"
                                                 : "stallion that can breed");
    }
    hs_foal_chance_t wanted = pairing_at(self, 0)->wanted;
    if (self->want != NULL && wanted.chance == 0) {
        return g_strdup_printf("No pair%s %s foals that %s.",
                               self->shortlisted ? " that was tried" : "",
                               wanted.exact ? "can have" : "is likely to have", self->want->words);
    }
    return best_text(self);
}

static void
add_data(const hs_matings_t *self, hs_node_t *list)
{
    HS_FOR_EACH (const hs_pairing_t, pairing, self->pairings) {
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "dam", record_of(self, pairing->parents[HS_DAM])->name);
        hs_json_text(entry, "sire", record_of(self, pairing->parents[HS_SIRE])->name);
        hs_json_estimate(entry, "probability", estimate_of(pairing->wanted));
        hs_json_estimate(entry, "lost", estimate_of(pairing->lost));
        hs_json_number(entry, "inbreeding", pairing->inbreeding);
        hs_json_bool(entry, "exact", pairing->wanted.exact && pairing->lost.exact);
    }
}

/* Smaller losses are those that any two wild horses risk. */
static bool
names_cause(const hs_pairing_t *pairing)
{
    return pairing->lost.chance >= 0.01 && pairing->lost_to != NULL;
}

static void
add_row(const hs_matings_t *self, const hs_pairing_t *pairing, bool with_cause, hs_answer_t *answer)
{
    hs_answer_row(answer,
                  (const char *[]){ record_of(self, pairing->parents[HS_DAM])->name,
                                    record_of(self, pairing->parents[HS_SIRE])->name, NULL });
    if (self->want != NULL) {
        hs_answer_more_cells(answer, (const char *[]){ chance_text(pairing->wanted).text, NULL });
    }
    const char *cause = names_cause(pairing) ? pairing->lost_to->name : "";
    hs_answer_more_cells(answer, (const char *[]){ hs_percent_text(pairing->inbreeding).text,
                                                   chance_text(pairing->lost).text,
                                                   with_cause ? cause : NULL, NULL });
}

void
hs_matings_describe(const hs_matings_t *self, bool all, hs_answer_t *answer)
{
    add_data(self, hs_json_list(answer->data, "matings"));
    size_t listed = 0, total = self->num_breeders[HS_SIRE] * self->num_breeders[HS_DAM];
    while (listed < self->pairings->len &&
           (all || (listed < MOST_LISTED && pairing_at(self, listed)->wanted.chance > 0))) {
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
    hs_answer_table(
        answer, (const char *[]){ "Mare", "Stallion", self->want ? "Wanted foals" : NULL, NULL });
    bool with_cause = false;
    for (size_t i = 0; i < listed; i++) {
        with_cause |= names_cause(pairing_at(self, i));
    }
    hs_answer_more_cells(answer,
                         HS_NAMES("Inbreeding", "Lost foals", with_cause ? "Mostly to" : NULL));
    for (size_t i = 0; i < listed; i++) {
        add_row(self, pairing_at(self, i), with_cause, answer);
    }
    if (listed < total) {
        hs_answer_say(answer, "That is the first %s of %s pairs%s.", hs_count_text(listed).text,
                      hs_count_text(total).text, all ? "" : "; --all lists more");
    }
    if (self->shortlisted) {
        hs_answer_say(answer,
                      "With so many, only the %d most promising of each sex were all paired.",
                      MOST_OF_A_SEX);
    }
}
