#include "analysis/cross/tries.h"

#include "analysis/cross/couples.h"
#include "analysis/odds/wording.h"

#include <math.h>

/* Rounding must not ask for one more foal when the chance is met exactly. */
static const double rounding = 1e-12;

typedef struct {
    double weight, chance;
} couple_t;

typedef struct {
    GArray *able;        /* couple_t: those that can throw the foal */
    double total, never; /* the weight of all couples, and of those that cannot */
} census_t;

static void
count_couple(G_GNUC_UNUSED const hs_horse_t *const horses[2], double weight, double chance,
             void *data)
{
    census_t *census = data;
    census->total += weight;
    if (chance > 0) {
        g_array_append_vals(census->able, &(couple_t){ weight, chance }, 1);
    } else {
        census->never += weight;
    }
}

static bool
suffices(const census_t *census, double foals, double chance)
{
    double succeed = 0;
    for (size_t i = 0; i < census->able->len; i++) {
        couple_t couple = g_array_index(census->able, couple_t, i);
        succeed -= couple.weight * expm1(foals * log1p(-couple.chance));
    }
    return succeed / census->total >= chance - rounding;
}

/* Infinite if no number will do. */
static double
foals_needed(const census_t *census, double chance)
{
    if (suffices(census, 1, chance)) {
        return 1;
    }
    if (1 - census->never / census->total <= chance + rounding) {
        return INFINITY;
    }
    double too_few = 1, enough = 2;
    while (!suffices(census, enough, chance)) {
        too_few = enough;
        enough *= 2;
    }
    while (enough - too_few > fmax(1, enough * rounding)) {
        double middle = floor((too_few + enough) / 2);
        *(suffices(census, middle, chance) ? &enough : &too_few) = middle;
    }
    return enough;
}

static void
say_foals_needed(double even, double sure, double never, bool exact, hs_answer_t *answer)
{
    const char *about = exact || sure == 1 ? "" : "about ";
    g_autoptr(GString) text = g_string_new("No number of foals gives an even chance of one");
    if (isfinite(even)) {
        g_string_printf(text, "It takes %s%s living foal%s for an even chance of at least one, ",
                        about, hs_tries_text(even).text, even == 1 ? "" : "s");
    }
    if (isfinite(sure)) {
        g_string_append_printf(text, "and %s%s for a 95%% chance", about, hs_tries_text(sure).text);
    } else if (isfinite(even)) {
        g_string_append(text, "and no number gives a 95% chance");
    }
    if (never > 0) {
        /* A sample of couples is too small to show the last one in a hundred. */
        hs_chance_t share = { exact || never <= 0.99 ? never : 1, 0.99, 1, exact };
        g_string_append_printf(text, "%s %s of such couples can never throw it",
                               isfinite(sure) ? ", though" : ":", hs_chance_text(share).text);
    }
    hs_answer_say(answer, "%s.", text->str);
}

void
hs_describe_foals_needed(const hs_mating_t *mating, const hs_rule_t *rule, double share,
                         hs_answer_t *answer)
{
    bool varies =
        share > 0 && share < 1 && (mating->parents[0].hidden || mating->parents[1].hidden);
    if (!varies) {
        hs_describe_tries(answer, share, "It takes", "living foal");
        hs_json_number(answer->data, "never", isnan(share) ? NAN : share == 0);
        hs_json_bool(answer->data, "needed_exact", true);
        return;
    }
    g_autoptr(GArray) able = g_array_new(false, false, sizeof(couple_t));
    census_t census = { .able = able };
    bool exact = hs_each_couple(mating, rule, count_couple, &census);
    double even = foals_needed(&census, 0.5), sure = foals_needed(&census, 0.95);
    hs_record_tries(answer, share, even, sure);
    hs_json_number(answer->data, "never", census.never / census.total);
    hs_json_bool(answer->data, "needed_exact", exact);
    say_foals_needed(even, sure, census.never / census.total, exact, answer);
}
