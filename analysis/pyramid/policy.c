#include "analysis/pyramid/policy.h"

#include <inttypes.h>
#include <math.h>

/* The least by which a step is dearer than its sure way on. */
static const double SOME_PROGRESS = 1e-3;

static void
clear_step(void *step)
{
    g_array_unref(((hs_plan_step_t *) step)->keeps);
}

hs_policy_t *
hs_policy_new(void)
{
    hs_policy_t *self = g_new0(hs_policy_t, 1);
    self->steps = hs_owning_array(hs_plan_step_t, clear_step);
    self->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

void
hs_policy_free(hs_policy_t *self)
{
    g_array_unref(self->steps);
    g_hash_table_unref(self->known);
    g_free(self);
}

/* The best first. Of two as good, the broader, which may make the other needless. */
static int
compare_keeps(const void *one, const void *other, void *makeups)
{
    const hs_keep_t *a = one, *b = other;
    double gap = round(a->foals * 1e7) - round(b->foals * 1e7);
    if (gap != 0) {
        return gap < 0 ? -1 : 1;
    }
    return (int) hs_makeup_breadth(makeups, b->makeup) -
           (int) hs_makeup_breadth(makeups, a->makeup);
}

static GArray *
tidy_keeps(const hs_makeups_t *makeups, GArray *keeps)
{
    g_array_sort_with_data(keeps, compare_keeps, (void *) makeups);
    GArray *tidy = g_array_new(false, false, sizeof(hs_keep_t));
    bool one_horse = !makeups->supply->problem->true_breeding;
    if (one_horse) {
        hs_keep_t wanted = { .is_wanted = true, .next = HS_DONE };
        g_array_append_val(tidy, wanted);
    }
    HS_FOR_EACH (hs_keep_t, keep, keeps) {
        hs_keep_t *taker = NULL;
        HS_FOR_EACH (hs_keep_t, earlier, tidy) {
            if (earlier->is_wanted ? keep->next == HS_DONE
                                   : hs_makeup_serves(makeups, keep->makeup, earlier->makeup)) {
                taker = earlier;
                break;
            }
        }
        if (taker != NULL) {
            hs_add_chances(&taker->chance, keep->chance);
        } else {
            g_array_append_val(tidy, *keep);
        }
    }
    g_array_unref(keeps);
    return tidy;
}

static void
write_horse(GString *text, const hs_plan_horse_t *horse)
{
    g_string_append_printf(text, "%" PRIx64 " %" PRId32 " ", horse->makeup, horse->breeder);
}

int32_t
hs_policy_add(hs_policy_t *self, const hs_makeups_t *makeups, hs_plan_step_t step)
{
    step.keeps = tidy_keeps(makeups, step.keeps);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int sex = 0; sex < 2; sex++) {
        write_horse(text, &step.parents[sex]);
        g_string_append_printf(text, "%d %d ", step.feeds[sex].aim, (int) step.feeds[sex].bias);
    }
    HS_FOR_EACH (hs_keep_t, keep, step.keeps) {
        g_string_append_printf(text, "%" PRIx64 " %" PRId32 " ", keep->makeup, keep->next);
        write_horse(text, &keep->mate);
    }
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->known, text->str));
    if (number != 0) {
        clear_step(&step);
        return (int32_t) number - 1;
    }
    g_array_append_val(self->steps, step);
    g_hash_table_insert(self->known, g_strdup(text->str), GUINT_TO_POINTER(self->steps->len));
    return (int32_t) self->steps->len - 1;
}

void
hs_policy_drop_orphans(hs_policy_t *self)
{
    guint count = self->steps->len;
    g_autofree bool *is_led_to = g_new0(bool, count);
    for (guint i = count; i-- > 0;) {
        is_led_to[i] |= i + 1 == count;
        HS_FOR_EACH (hs_keep_t, keep, hs_policy_step(self, i)->keeps) {
            if (is_led_to[i] && keep->next != HS_DONE) {
                is_led_to[keep->next] = true;
            }
        }
    }
    g_autofree int32_t *places = g_new0(int32_t, count);
    for (guint i = 0, place = 0; i < count; i++) {
        if (!is_led_to[i]) {
            g_array_remove_index(self->steps, place);
            continue;
        }
        HS_FOR_EACH (hs_keep_t, keep, hs_policy_step(self, place)->keeps) {
            keep->next = keep->next == HS_DONE ? HS_DONE : places[keep->next];
        }
        places[i] = (int32_t) place++;
    }
}

bool
hs_policy_uses(const hs_policy_t *self, size_t breeder)
{
    bool used = false;
    HS_FOR_EACH (hs_plan_step_t, step, self->steps) {
        used |= step->parents[0].breeder == (int32_t) breeder ||
                step->parents[1].breeder == (int32_t) breeder;
        HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
            used |= keep->next == HS_DONE && !keep->is_wanted &&
                    keep->mate.breeder == (int32_t) breeder;
        }
    }
    return used;
}

hs_two_chances_t
hs_plan_step_chance(const hs_plan_step_t *step)
{
    hs_two_chances_t sum = { 0 };
    HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
        hs_add_chances(&sum, keep->chance);
    }
    return sum;
}

void
hs_policy_find_reach(hs_policy_t *self)
{
    for (size_t i = 0; i < self->steps->len; i++) {
        hs_policy_step(self, i)->reach = i + 1 == self->steps->len;
    }
    for (size_t i = self->steps->len; i-- > 0;) {
        const hs_plan_step_t *step = hs_policy_step(self, i);
        double kept = hs_plan_step_chance(step).mean;
        HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
            if (keep->next != HS_DONE && kept > 0) {
                hs_policy_step(self, (size_t) keep->next)->reach +=
                    step->reach * keep->chance.mean / kept;
            }
        }
    }
}

double
hs_foals_from(const hs_candidate_foal_t *candidates, size_t count)
{
    double surest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].chance.sure > 0 && candidates[i].foals < surest) {
            surest = candidates[i].foals;
        }
    }
    /* Keeping just the foals that beat the last estimate gives a better one, until it is the best.
     */
    double foals = INFINITY;
    while (surest < INFINITY) {
        double kept = 0, sum = 1;
        for (size_t i = 0; i < count; i++) {
            if (candidates[i].foals < foals) {
                kept += candidates[i].chance.mean;
                sum += candidates[i].chance.mean * candidates[i].foals;
            }
        }
        if (kept == 0 || sum / kept >= foals) {
            break;
        }
        foals = sum / kept;
    }
    return fmax(foals, surest + SOME_PROGRESS);
}
