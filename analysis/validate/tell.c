/* One pool's breeding, in words and in data. */
#include <math.h>

#include "analysis/validate/review.h"
#include "core/text/words.h"

enum { MOST_ROWS = 12, MOST_NAMES = 6 };

static const hs_look_t *
look_at(const hs_review_t *self, size_t index)
{
    return &g_array_index(self->looks, hs_look_t, index);
}

const char *
hs_trueness_word(hs_trueness_t trueness)
{
    static const char *const words[] = { "yes", "no", "cannot tell" };
    return words[trueness];
}

static hs_phrase_t
chance_text(hs_chance_t chance)
{
    hs_phrase_t phrase;
    g_snprintf(phrase.text, sizeof(phrase.text), "%s%s", chance.exact ? "" : "about ",
               chance.probability == 0 ? "none" : hs_share_text(chance.probability).text);
    return phrase;
}

static char *
look_text(const hs_look_t *look)
{
    if (look->gene == NULL) {
        return g_strdup(look->name);
    }
    return g_str_equal(look->id, "not-shown")
               ? g_strdup_printf("no %s", look->gene->key)
               : g_strdup_printf("%s (%s)", look->name, look->gene->key);
}

static bool
comes_later(const hs_look_t *look)
{
    return look->off_type && look->foals.probability == 0;
}

static double
gap_of(const hs_look_t *look)
{
    return fabs(look->foals.probability - look->founders.probability);
}

static void
tell_trueness(const hs_review_t *self, hs_answer_t *answer)
{
    if (hs_odds_dies_out(self->foals)) {
        hs_answer_say(answer, "It does not breed true: none of the founders' foals lives.");
    } else if (self->off_type.probability > 0) {
        hs_answer_say(answer,
                      "It does not breed true: %s of the first foals are off-type, with a colour, "
                      "marking or condition that no founder has.",
                      chance_text(self->off_type).text);
    } else if (self->trueness == HS_THROWS_OFF_TYPES) {
        hs_answer_say(answer, "It does not breed true, though its first foals are all of the "
                              "founders' types.");
    } else if (self->trueness == HS_CANNOT_TELL) {
        hs_answer_say(answer, "herdsim cannot tell whether it breeds true. It does in colour and "
                              "in every gene that can be judged.");
    } else {
        hs_answer_say(answer, "It breeds true: no living foal, in any generation, has a colour, "
                              "marking or condition that the founders lack.");
    }
}

void
hs_review_tell_verdict(const hs_review_t *self, hs_answer_t *answer)
{
    if (self->pool->wild) {
        hs_answer_say(answer, "In the game only Feral Mixed horses are drawn from these tables; "
                              "wild herds take their breed's pools.");
    }
    tell_trueness(self, answer);
    g_autoptr(GPtrArray) later = g_ptr_array_new_with_free_func(g_free);
    const hs_look_t *largest = NULL;
    for (size_t i = 0; i < self->looks->len; i++) {
        const hs_look_t *look = look_at(self, i);
        if (comes_later(look)) {
            g_ptr_array_add(later, look_text(look));
        }
        if (look->gene == NULL && !look->off_type && gap_of(look) >= 0.05 &&
            (largest == NULL || gap_of(look) > gap_of(largest))) {
            largest = look;
        }
    }
    if (later->len > 0) {
        g_autofree char *names = hs_few_text(later, MOST_NAMES);
        hs_answer_item(answer, "Later generations can throw %s.", names);
    }
    if (largest != NULL && !hs_odds_dies_out(self->foals)) {
        hs_answer_item(answer, "Its mix of colours shifts: %s goes from %s to %s.", largest->name,
                       hs_percent_text(largest->founders.probability).text,
                       hs_percent_text(largest->foals.probability).text);
    }
    double lost = self->losses.at_conception + self->losses.at_birth;
    if (lost > 0) {
        hs_answer_item(answer, "%s of the first foals are lost to lethal pairs.",
                       hs_share_text(fmin(lost, 1)).text);
    } else {
        hs_answer_item(answer, "None of the first foals is lost to a lethal pair.");
    }
    if (self->unknown->len > 0) {
        g_autofree char *names = hs_few_text(self->unknown, MOST_NAMES);
        hs_answer_item(answer,
                       "Cannot tell for %s: the founders' alleles vary, and herdsim lacks "
                       "the outcomes.",
                       names);
    }
    if (self->withheld->len > 0) {
        g_autofree char *names = hs_few_text(self->withheld, MOST_NAMES);
        hs_answer_item(answer,
                       "Cannot tell for %s: the game lets %s overwrite eye genes, so their "
                       "results are withheld.",
                       names, self->eye_writer->key);
    }
}

static int
likeliest_first(const void *left, const void *right)
{
    double gap = (*(const hs_look_t *const *) right)->foals.probability -
                 (*(const hs_look_t *const *) left)->foals.probability;
    return (gap > 0) - (gap < 0);
}

static void
tell_rest(hs_answer_t *answer, size_t count, const char *what)
{
    if (count > 0) {
        hs_answer_say(answer, "--all lists %zu %s%s as well.", count, what, hs_plural(count));
    }
}

static void
tell_off_types(const hs_review_t *self, bool all, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) looks = g_ptr_array_new();
    for (size_t i = 0; i < self->looks->len; i++) {
        if (look_at(self, i)->cause != NULL && !look_at(self, i)->told_by_colour) {
            g_ptr_array_add(looks, (void *) look_at(self, i));
        }
    }
    if (looks->len == 0) {
        return;
    }
    g_ptr_array_sort(looks, likeliest_first);
    hs_answer_heading(answer, "Off-type foals");
    hs_answer_table(answer, HS_NAMES("Foal", "How often", "Comes from"));
    size_t shown = all ? looks->len : MIN(looks->len, MOST_ROWS);
    for (size_t i = 0; i < shown; i++) {
        const hs_look_t *look = g_ptr_array_index(looks, i);
        g_autofree char *name = look_text(look);
        hs_answer_row(answer, HS_NAMES(name, chance_text(look->foals).text, look->cause));
    }
    tell_rest(answer, looks->len - shown, "rarer one");
}

static char *
lethal_carriers(const hs_review_t *self, const hs_gene_t *gene, hs_fate_t fate)
{
    g_autofree bool *pairs = g_new(bool, gene->num_pairs);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        pairs[pair] = self->possible[gene->index][pair] && gene->facts[pair].fate == fate;
    }
    return hs_review_carriers(self, gene, pairs);
}

static double
lost_to(const hs_review_t *self, const hs_gene_t *gene, hs_fate_t fate)
{
    return fate == HS_DIES_AT_BIRTH ? self->losses.at_birth_by_gene[gene->index]
                                    : self->losses.at_conception_by_gene[gene->index];
}

static void
tell_losses(const hs_review_t *self, hs_answer_t *answer)
{
    if (self->losses.at_conception + self->losses.at_birth == 0) {
        return;
    }
    hs_answer_heading(answer, "Lost foals");
    hs_answer_table(answer, HS_NAMES("Lost at", "Of conceptions", "Comes from"));
    for (size_t i = 0; i < self->catalogue->code_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, i);
        for (hs_fate_t fate = HS_DIES_AT_BIRTH; fate <= HS_LOST_AT_CONCEPTION; fate++) {
            hs_chance_t lost = { lost_to(self, gene, fate), .exact = self->losses.exact };
            if (lost.probability > 0) {
                g_autofree char *carriers = lethal_carriers(self, gene, fate);
                hs_answer_row(answer, HS_NAMES(fate == HS_DIES_AT_BIRTH ? "birth" : "conception",
                                               chance_text(lost).text, carriers));
            }
        }
    }
}

static void
tell_colours(const hs_review_t *self, bool all, hs_answer_t *answer)
{
    hs_answer_heading(answer, "Colours");
    hs_answer_table(answer, HS_NAMES("Colour", "Founders", "First foals"));
    size_t count = 0;
    for (size_t i = 0; i < self->looks->len && look_at(self, i)->gene == NULL; i++) {
        const hs_look_t *look = look_at(self, i);
        if (look->founders.probability + look->foals.probability > 0 &&
            (count++ < MOST_ROWS || all)) {
            hs_answer_row(answer, HS_NAMES(look->name, chance_text(look->founders).text,
                                           chance_text(look->foals).text));
        }
    }
    tell_rest(answer, all ? 0 : count - MIN(count, MOST_ROWS), "rarer colour");
}

/* By a point, or by a tenth of itself. Fertility, which a breed leaves to the game unless it names
 * it, shifts alike in all of them. */
static bool
is_worth_telling(const hs_review_t *self, const hs_look_t *look)
{
    double smaller = fmin(look->founders.probability, look->foals.probability);
    bool left_to_game =
        !self->pool->wild &&
        hs_pool_strain(self->pool, 0)->tables[look->gene->index] == look->gene->founders;
    return !left_to_game && (gap_of(look) >= 0.01 || gap_of(look) > 0.1 * smaller);
}

static void
tell_shifts(const hs_review_t *self, bool all, hs_answer_t *answer)
{
    const hs_gene_t *last = NULL;
    size_t untold = 0;
    hs_answer_heading(answer, all ? "Gene by gene" : "What shifts, gene by gene");
    for (size_t i = 0; i < self->looks->len; i++) {
        const hs_look_t *look = look_at(self, i);
        if (look->gene == NULL || look->founders.probability + look->foals.probability == 0) {
            continue;
        }
        if (!all && !is_worth_telling(self, look)) {
            untold++;
            continue;
        }
        if (last == NULL) {
            hs_answer_table(answer, HS_NAMES("Gene", "Outcome", "Founders", "First foals"));
        }
        hs_answer_row(answer,
                      HS_NAMES(look->gene != last ? look->gene->key : "", look->name,
                               chance_text(look->founders).text, chance_text(look->foals).text));
        last = look->gene;
    }
    if (last == NULL) {
        hs_answer_say(answer, "No gene that the pool sets shifts by much.");
    }
    tell_rest(answer, untold, "other outcome");
}

void
hs_review_tell_breeding(const hs_review_t *self, bool all, hs_answer_t *answer)
{
    tell_off_types(self, all, answer);
    tell_losses(self, answer);
    tell_colours(self, all, answer);
    tell_shifts(self, all, answer);
}

static void
add_look_data(const hs_look_t *look, hs_node_t *list)
{
    hs_node_t *entry = hs_json_map(list, NULL);
    hs_json_text(entry, "gene", look->gene != NULL ? look->gene->key : "colour");
    hs_json_text(entry, "outcome", look->id);
    hs_json_number(entry, "founders", look->founders.probability);
    hs_json_number(entry, "foals", look->foals.probability);
    hs_json_bool(entry, "exact", look->founders.exact && look->foals.exact);
    if (look->cause != NULL) {
        hs_json_text(entry, "cause", look->cause);
    }
}

static void
add_keys(hs_node_t *list, const GPtrArray *keys)
{
    for (size_t i = 0; i < keys->len; i++) {
        hs_json_text(list, NULL, keys->pdata[i]);
    }
}

void
hs_review_add_data(const hs_review_t *self, hs_node_t *entry)
{
    hs_json_text(entry, "breeds_true", hs_trueness_word(self->trueness));
    hs_json_number(entry, "off_type", self->off_type.probability);
    hs_json_bool(entry, "exact", self->off_type.exact && self->losses.exact);
    hs_json_number(entry, "lost_at_conception", self->losses.at_conception);
    hs_json_number(entry, "lost_at_birth", self->losses.at_birth);
    hs_node_t *by_gene = hs_json_map(entry, "lost_by_gene");
    for (size_t i = 0; i < self->catalogue->code_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, i);
        double lost =
            lost_to(self, gene, HS_DIES_AT_BIRTH) + lost_to(self, gene, HS_LOST_AT_CONCEPTION);
        if (lost > 0) {
            hs_json_number(by_gene, gene->key, lost);
        }
    }
    add_keys(hs_json_list(entry, "cannot_tell"), self->unknown);
    add_keys(hs_json_list(entry, "withheld"), self->withheld);
    hs_node_t *off_types = hs_json_list(entry, "off_types");
    hs_node_t *outcomes = hs_json_list(entry, "outcomes");
    for (size_t i = 0; i < self->looks->len; i++) {
        const hs_look_t *look = look_at(self, i);
        if (look->off_type) {
            add_look_data(look, off_types);
        }
        if (look->founders.probability + look->foals.probability > 0) {
            add_look_data(look, outcomes);
        }
    }
}
