#include "analysis/pyramid/steps.h"

#include "analysis/pyramid/names.h"

#include <math.h>

/* A plan is shown whole if it takes no more lines than this. */
enum { MOST_LINES = 20, MOST_FIRST_KEEPS = 6 };

hs_phrase_t
hs_mean_count_text(hs_estimate_t count, const char *thing)
{
    hs_phrase_t number =
        hs_known_number_text(count, count.value < 10 && fmod(round(10 * count.value), 10) != 0);
    return hs_phrase("%s %s%s", number.text, thing, g_str_equal(number.text, "1") ? "" : "s");
}

static const hs_plan_step_t *
numbered_step(const hs_pyramid_t *plan, size_t place)
{
    return hs_policy_step(plan->policy, g_array_index(plan->names->order, size_t, place));
}

static bool
is_shown(const hs_keep_t *keep)
{
    return keep->chance.mean + keep->chance.sure > 0;
}

/* "Breed Willow with Rook", and their carrots. */
static GString *
breeding_text(const hs_pyramid_t *plan, const hs_plan_step_t *step)
{
    GString *text = g_string_new("Breed");
    for (int sire = 0; sire < 2; sire++) {
        g_string_append_printf(text, sire ? " with %s" : " %s",
                               hs_plan_horse_name(plan->names, &step->parents[sire]));
        g_auto(GStrv) carrots = hs_step_carrots(plan->makeups, step, sire, true);
        if (carrots[0] != NULL) {
            g_autofree char *list = hs_list_text((const char *const *) carrots, "and");
            g_string_append_printf(text, " (fed %s)", list);
        }
    }
    return text;
}

/* "a filly with extension E/E", or for `either_sex` "a foal with ...". */
static void
write_foal(GString *text, const hs_pyramid_t *plan, const hs_keep_t *keep, bool either_sex)
{
    if (keep->is_wanted) {
        g_string_append(text, "the foal that you want");
        return;
    }
    const char *sex = hs_makeup_is_stallion(plan->makeups, keep->makeup) ? "colt" : "filly";
    g_autofree char *genes = hs_plan_genes_text(plan->names, keep->makeup);
    g_string_append_printf(text, *genes != '\0' ? "a %s with %s" : "any %s%s",
                           either_sex ? "foal" : sex, genes);
}

/* Its name, and what follows it. */
static void
write_sequel(GString *text, const hs_pyramid_t *plan, const hs_keep_t *keep, bool names_step)
{
    if (keep->is_wanted) {
        return;
    }
    bool colt = hs_makeup_is_stallion(plan->makeups, keep->makeup);
    if (keep->next == HS_DONE) {
        g_string_append_printf(text, ": %s and %s breed true", colt ? "he" : "she",
                               hs_plan_horse_name(plan->names, &keep->mate));
        return;
    }
    g_string_append_printf(text, ": call %s %s", colt ? "him" : "her",
                           hs_plan_foal_name(plan->names, keep->makeup));
    if (names_step) {
        g_string_append_printf(text, " and go to step %zu", plan->names->numbers[keep->next]);
    }
}

static size_t
count_keeps(const hs_plan_step_t *step)
{
    size_t count = 0;
    HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
        count += is_shown(keep);
    }
    return count;
}

static hs_phrase_t
step_foals_text(const hs_plan_step_t *step)
{
    return hs_phrase("%s%s", step->foals.value > 1 + 1e-9 ? "about " : "",
                     hs_mean_count_text(step->foals, "foal").text);
}

/* With only its typical keep. */
static char *
short_step_text(const hs_pyramid_t *plan, const hs_plan_step_t *step, bool names_step)
{
    GString *text = breeding_text(plan, step);
    const hs_keep_t *keep = hs_typical_keep(step);
    g_string_append_printf(text,
                           count_keeps(step) > 1 ? " until a foal is worth keeping (%s). Say it is "
                                                 : " (%s) until you get ",
                           step_foals_text(step).text);
    write_foal(text, plan, keep, false);
    write_sequel(text, plan, keep, names_step);
    return g_string_free(g_string_append_c(text, '.'), false);
}

static void
describe_whole_step(const hs_pyramid_t *plan, size_t place, hs_answer_t *answer)
{
    const hs_plan_step_t *step = numbered_step(plan, place);
    if (count_keeps(step) == 1) {
        int32_t next = hs_typical_keep(step)->next;
        g_autofree char *text =
            short_step_text(plan, step, next != HS_DONE && plan->names->numbers[next] != place + 2);
        hs_answer_say(answer, "%zu. %s", place + 1, text);
        return;
    }
    g_autoptr(GString) text = breeding_text(plan, step);
    hs_answer_say(answer,
                  "%zu. %s (%s) until you get one of these, and take the first line that fits:",
                  place + 1, text->str, step_foals_text(step).text);
    HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
        if (is_shown(keep)) {
            write_foal(g_string_truncate(text, 0), plan, keep, false);
            write_sequel(text, plan, keep, true);
            hs_answer_item(answer, "%s", text->str);
        }
    }
}

/* The keep of the other sex with the same genes, or NULL. */
static const hs_keep_t *
twin_keep(const hs_pyramid_t *plan, const hs_plan_step_t *step, const hs_keep_t *keep)
{
    const hs_plan_locus_t *sex = plan->makeups->loci;
    HS_FOR_EACH (hs_keep_t, other, step->keeps) {
        if (other != keep && !keep->is_wanted && !other->is_wanted &&
            hs_makeup_with(sex, other->makeup, 0) == hs_makeup_with(sex, keep->makeup, 0)) {
            return other;
        }
    }
    return NULL;
}

/* Whether every foal that fits the keep fits a broader one of the step too. */
static bool
is_within_another(const hs_pyramid_t *plan, const hs_plan_step_t *step, const hs_keep_t *keep)
{
    HS_FOR_EACH (hs_keep_t, other, step->keeps) {
        if (other != keep && !keep->is_wanted && !other->is_wanted &&
            hs_makeup_serves(plan->makeups, keep->makeup, other->makeup)) {
            return true;
        }
    }
    return false;
}

/* The step that can be begun today, in enough detail to do it. */
static void
list_first_keeps(const hs_pyramid_t *plan, hs_answer_t *answer)
{
    const hs_plan_step_t *step = numbered_step(plan, 0);
    size_t count = 0;
    HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
        const hs_keep_t *twin = twin_keep(plan, step, keep);
        twin = twin != NULL && !is_within_another(plan, step, twin) ? twin : NULL;
        if (is_shown(keep) && !is_within_another(plan, step, keep) &&
            (twin == NULL || twin > keep) && count++ < MOST_FIRST_KEEPS) {
            g_autoptr(GString) text = g_string_new("worth keeping: ");
            write_foal(text, plan, keep, twin != NULL);
            hs_answer_item(answer, "%s", text->str);
        }
    }
    if (count > MOST_FIRST_KEEPS) {
        hs_answer_item(answer, "and %zu more, which --all lists", count - MOST_FIRST_KEEPS);
    }
}

void
hs_describe_steps(const hs_pyramid_t *plan, hs_answer_t *answer)
{
    size_t lines = 0, num_steps = plan->policy->steps->len;
    HS_FOR_EACH (hs_plan_step_t, step, plan->policy->steps) {
        lines += 1 + count_keeps(step);
    }
    if (plan->problem.all || lines <= MOST_LINES) {
        for (size_t place = 0; place < num_steps; place++) {
            describe_whole_step(plan, place, answer);
        }
        return;
    }
    for (size_t place = 0; place < plan->way->len; place++) {
        hs_answer_say(answer, "%zu. %s", place + 1,
                      g_array_index(plan->way, hs_way_step_t, place).text);
        if (place == 0 && count_keeps(numbered_step(plan, 0)) > 1) {
            list_first_keeps(plan, answer);
        }
    }
    hs_answer_say(answer,
                  "That is a typical way; the next step depends on the foal that comes. Add each "
                  "foal that you keep to your horses and ask again, or list %s with --all.",
                  num_steps > 1 ? hs_phrase("all %zu branches", num_steps).text
                                : "every foal to keep");
}

static hs_way_horse_t
way_horse(const hs_pyramid_t *plan, const hs_plan_horse_t *horse, bool is_wanted)
{
    const hs_makeups_t *makeups = plan->makeups;
    const hs_supply_t *supply = plan->supply;
    hs_way_horse_t result = {
        .name = g_strdup(is_wanted ? "Wanted foal" : hs_plan_horse_name(plan->names, horse)),
        .place = -1,
    };
    if (horse->breeder != HS_A_FOAL) {
        result.place = (int32_t) hs_supply_place(supply, (size_t) horse->breeder);
    } else if (!is_wanted) {
        result.genes = hs_plan_genes_text(plan->names, horse->makeup);
    }
    bool stallion =
        is_wanted ? supply->aims_at_stallion : hs_makeup_is_stallion(makeups, horse->makeup);
    hs_horse_init(&result.example, plan->problem.catalogue, stallion);
    for (size_t at = 1; at < supply->loci->len; at++) {
        const hs_supply_locus_t *locus = hs_supply_locus(supply, at);
        result.example.pairs[locus->lumped.gene->index] =
            hs_gene_fit_pair(locus->lumped.gene, hs_pair(locus->aim[0], locus->aim[1]), stallion);
    }
    for (size_t at = 1; at < makeups->num_loci && !is_wanted; at++) {
        const hs_plan_locus_t *locus = &makeups->loci[at];
        hs_pair_t pair = hs_makeup_pair(locus, horse->makeup);
        if (!hs_set_has(locus->living, pair)) {
            pair = (hs_pair_t) __builtin_ctzll(locus->as_good[pair] & locus->living);
        }
        hs_allele_t alleles[2];
        for (int slot = 0; slot < 2; slot++) {
            size_t k = hs_pair_allele(pair, slot);
            alleles[slot] = k == locus->aim[0] ? locus->supply->aim[0]
                            : k == locus->class_of[locus->gene->default_allele]
                                ? locus->gene->default_allele
                                : locus->allele_of[k];
        }
        result.example.pairs[locus->gene->index] = hs_pair(alleles[0], alleles[1]);
    }
    return result;
}

static void
clear_way_step(void *data)
{
    hs_way_step_t *step = data;
    hs_way_horse_t *horses[] = { &step->dam, &step->sire, &step->foal };
    for (size_t i = 0; i < G_N_ELEMENTS(horses); i++) {
        g_free(horses[i]->name);
        g_free(horses[i]->genes);
    }
    g_free(step->text);
}

GArray *
hs_typical_way(const hs_pyramid_t *plan)
{
    GArray *way = hs_owning_array(hs_way_step_t, clear_way_step);
    for (size_t place = 0; plan->status == HS_PLANNED && place < plan->names->way_length; place++) {
        const hs_plan_step_t *step = numbered_step(plan, place);
        const hs_keep_t *keep = hs_typical_keep(step);
        hs_plan_horse_t foal = hs_plan_foal(keep->makeup);
        hs_way_step_t added = { way_horse(plan, &step->parents[0], false),
                                way_horse(plan, &step->parents[1], false),
                                way_horse(plan, &foal, keep->is_wanted),
                                short_step_text(plan, step, false) };
        g_array_append_val(way, added);
    }
    return way;
}

static bool
can_occur(const hs_plan_locus_t *locus, size_t allele)
{
    const hs_supply_locus_t *supply = locus->supply;
    return locus->class_of[allele] != HS_STRAY &&
           (supply->possible[allele] || allele == supply->aim[0] || allele == supply->aim[1] ||
            allele == locus->gene->default_allele);
}

static void
record_foal(const hs_pyramid_t *plan, hs_makeup_t makeup, hs_node_t *foals)
{
    hs_node_t *foal = hs_json_map(foals, hs_plan_foal_name(plan->names, makeup));
    hs_json_text(foal, "sex", hs_makeup_is_stallion(plan->makeups, makeup) ? "stallion" : "mare");
    hs_node_t *genes = hs_json_map(foal, "genes");
    for (size_t at = 1; at < plan->makeups->num_loci; at++) {
        const hs_plan_locus_t *locus = &plan->makeups->loci[at];
        if (!hs_makeup_asks(locus, makeup)) {
            continue;
        }
        hs_node_t *pairs = hs_json_list(genes, locus->gene->key);
        hs_pair_set_t fitting = locus->as_good[hs_makeup_pair(locus, makeup)] & locus->living;
        for (size_t pair = 0; pair < locus->gene->num_pairs; pair++) {
            size_t a = hs_pair_allele((hs_pair_t) pair, 0), b = hs_pair_allele((hs_pair_t) pair, 1);
            if (can_occur(locus, a) && can_occur(locus, b) &&
                hs_set_has(fitting, hs_pair(locus->class_of[a], locus->class_of[b]))) {
                g_autofree char *text = hs_gene_pair_text(locus->gene, (hs_pair_t) pair);
                hs_json_text(pairs, NULL, text);
            }
        }
    }
}

static void
record_step(const hs_pyramid_t *plan, size_t place, hs_node_t *steps)
{
    const hs_plan_step_t *step = numbered_step(plan, place);
    hs_node_t *entry = hs_json_map(steps, NULL);
    hs_json_count(entry, "step", place + 1);
    for (int sire = 0; sire < 2; sire++) {
        hs_json_text(entry, sire ? "sire" : "dam",
                     hs_plan_horse_name(plan->names, &step->parents[sire]));
        hs_node_t *list = hs_json_list(entry, sire ? "sire_carrots" : "dam_carrots");
        g_auto(GStrv) carrots = hs_step_carrots(plan->makeups, step, sire, false);
        for (char **token = carrots; *token != NULL; token++) {
            hs_json_text(list, NULL, *token);
        }
    }
    hs_json_estimate(entry, "reached", (hs_estimate_t){ step->reach, step->reach_error });
    hs_json_estimate(entry, "expected_foals", step->foals);
    hs_node_t *keeps = hs_json_list(entry, "keep");
    HS_FOR_EACH (hs_keep_t, keep, step->keeps) {
        hs_node_t *kept = hs_json_map(keeps, NULL);
        hs_json_text(kept, "foal",
                     keep->is_wanted ? NULL : hs_plan_foal_name(plan->names, keep->makeup));
        hs_json_estimate(kept, "probability", (hs_estimate_t){ keep->chance.mean, keep->error });
        hs_json_number(kept, "next",
                       keep->next == HS_DONE ? NAN : (double) plan->names->numbers[keep->next]);
        if (keep->next == HS_DONE && !keep->is_wanted) {
            hs_json_text(kept, "mate", hs_plan_horse_name(plan->names, &keep->mate));
        }
    }
}

static void
record_strays(const hs_plan_locus_t *locus, hs_node_t *map)
{
    hs_node_t *list = NULL;
    for (size_t allele = 0; allele < locus->gene->num_alleles; allele++) {
        if (locus->supply->possible[allele] && locus->class_of[allele] == HS_STRAY) {
            list = list != NULL ? list : hs_json_list(map, locus->gene->key);
            hs_json_text(list, NULL, locus->gene->alleles[allele]);
        }
    }
}

void
hs_record_steps(const hs_pyramid_t *plan, hs_node_t *map)
{
    hs_node_t *steps = hs_json_list(map, "steps"), *foals = hs_json_map(map, "foals");
    hs_node_t *strays = hs_json_map(map, "never_keep");
    if (plan->status != HS_PLANNED) {
        return;
    }
    for (size_t place = 0; place < plan->policy->steps->len; place++) {
        record_step(plan, place, steps);
    }
    HS_FOR_EACH (hs_makeup_t, makeup, plan->names->foals) {
        record_foal(plan, *makeup, foals);
    }
    for (size_t at = 1; at < plan->makeups->num_loci; at++) {
        record_strays(&plan->makeups->loci[at], strays);
    }
    HS_FOR_EACH (hs_plan_locus_t, locus, plan->makeups->fixed) {
        record_strays(locus, strays);
    }
}
