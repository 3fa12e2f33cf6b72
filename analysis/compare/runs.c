/* Two results files. Horses of one herd are relatives, so the replicate is the unit. */
#include "analysis/behaviour.h"
#include "analysis/compare/pictures.h"
#include "analysis/paint/herds.h"
#include "analysis/summary/bloodlines.h"
#include "analysis/summary/compare.h"
#include "analysis/summary/foals.h"
#include "analysis/summary/looks.h"
#include "core/catalogue/gene_words.h"

/* How large a change counts as, beside one of a share. */
static const double WHOLE = 1;

/* One herd of one file, at the generation that is compared. */
typedef struct {
    const hs_herd_view_t *view, *other;
    hs_facts_t *facts;
    const char *subject; /* "" or "herd cob: " */
    size_t record;
    const char *when;
    double herds;  /* living */
    double horses; /* the unrelated ones that they are worth */
    bool related;
} moment_t;

/* Wright's F among the replicates, over all alleles: how far a herd's horses are one family. It
 * tells how much a rare look can vary by luck, which the few herds that have it do not. */
static double
measured_drift(const hs_herd_view_t *view, size_t record)
{
    double between = 0, whole = 0;
    for (size_t allele = 0; allele < hs_view_labels(view, HS_ALLELES); allele++) {
        double share = hs_view_share(view, HS_ALLELES, record, allele);
        between += pow(hs_view_number(view, HS_DATA_ALLELE_SPREAD, record, allele), 2);
        whole += share * (1 - share);
    }
    return whole > 1e-9 ? between / whole : 1;
}

static void
go_to(moment_t *self, size_t record, const char *when)
{
    const hs_herd_view_t *view = self->view;
    self->record = record;
    self->when = when;
    self->herds = hs_view_number(view, HS_DATA_LIVING, record, 0);
    self->related = hs_view_generation(view, record) > 0 || view->own->packs != NULL;
    self->horses = hs_view_number(view, HS_DATA_TOTAL_HORSES, record, 0);
    if (self->related) {
        self->horses = fmin(self->horses, self->herds / measured_drift(view, record));
    }
}

/* Of the mean of so many herds, whose spread was taken about that mean. */
static double
mean_variance(double spread, double herds)
{
    return spread * spread / fmax(herds - 1, 1);
}

static hs_fact_t *
add_label(const moment_t *self, hs_topic_t topic, hs_label_kind_t kind, size_t label,
          const char *name)
{
    double spread = hs_view_number(self->view, hs_label_datasets[kind].spread, self->record, label);
    hs_fact_t *fact =
        hs_facts_share(self->facts, topic, hs_view_share(self->view, kind, self->record, label),
                       "%s%s, %s", self->subject, name, self->when);
    fact->variance = mean_variance(spread, self->herds);
    fact->horses = self->horses;
    fact->herds = self->related ? self->herds : 0;
    return fact;
}

static void
add_herd_share(const moment_t *self, hs_topic_t topic, double count, double herds, const char *what)
{
    hs_fact_t *fact =
        hs_facts_share(self->facts, topic, count / herds, "%s%s", self->subject, what);
    fact->horses = herds;
    fact->needs_both = true;
}

/* One name can stand for other horses in each run, as the starter's "usual-colour" does. */
static bool
means_the_same(const moment_t *self, const hs_herd_look_t *trait)
{
    g_autoptr(GArray) others = hs_view_looks(self->other, HS_TRAITS);
    HS_FOR_EACH (const hs_herd_look_t, other, others) {
        if (g_str_equal(other->name, trait->name)) {
            return g_str_equal(hs_view_trait(self->other, other)->words,
                               hs_view_trait(self->view, trait)->words);
        }
    }
    return false;
}

static void
add_looks(const moment_t *self, bool with_patterns)
{
    const hs_herd_view_t *view = self->view;
    const hs_topic_t topics[] = { HS_TOPIC_COLOUR, HS_TOPIC_MARKING, HS_TOPIC_TYPE };
    for (hs_look_group_t group = 0; group < HS_NUM_LOOK_GROUPS; group++) {
        g_autoptr(GArray) looks = hs_view_looks(view, group);
        HS_FOR_EACH (const hs_herd_look_t, look, looks) {
            g_autofree char *name =
                g_strconcat(group == HS_TRAITS ? "the trait " : "", look->name, NULL);
            if (group == HS_TRAITS ? means_the_same(self, look)
                                   : group != HS_PATTERNS || with_patterns) {
                add_label(self, topics[group], HS_OUTCOMES, look->label, name)->needs_both =
                    group == HS_TRAITS;
            }
        }
    }
    for (size_t k = 0; k < hs_view_labels(view, HS_OUTCOMES); k++) {
        hs_label_parts_t label = hs_view_label(view, HS_OUTCOMES, k);
        const hs_outcome_t *outcome = label.gene != NULL ? hs_view_outcome(view, k) : NULL;
        if (g_str_equal(label.text, HS_LOOK_KEY ":" HS_OFF_TYPE_ID)) {
            add_label(self, HS_TOPIC_TYPE, HS_OUTCOMES, k, "a look that no founder has")
                ->needs_both = true;
        } else if (outcome != NULL && outcome->shows && label.gene->kind == HS_KIND_DISORDER) {
            add_label(self, HS_TOPIC_HEALTH, HS_OUTCOMES, k, outcome->name);
        } else if (outcome != NULL && hs_is_behaviour(label.gene, outcome)) {
            add_label(self, HS_TOPIC_BEHAVIOUR, HS_OUTCOMES, k, outcome->name)->needs_both =
                !with_patterns;
        }
    }
}

/* The default allele is what the others leave over. */
static void
add_alleles(const moment_t *self)
{
    for (size_t k = 0; k < hs_view_labels(self->view, HS_ALLELES); k++) {
        hs_label_parts_t label = hs_view_label(self->view, HS_ALLELES, k);
        int allele = label.gene != NULL ? hs_gene_allele(label.gene, label.name) : -1;
        if (allele < 0 || allele == label.gene->default_allele || label.gene->kind == HS_KIND_SEX) {
            continue;
        }
        g_autofree char *words = hs_allele_words(label.gene, (hs_allele_t) allele);
        g_autofree char *copies = g_strdup_printf("%s: copies that are %s", label.key, words);
        add_label(self, HS_TOPIC_GENES, HS_ALLELES, k, copies);
        g_autofree char *lost =
            g_strdup_printf("%s: herds with no %s, %s", label.key, words, self->when);
        if (self->record > self->view->first) {
            add_herd_share(self, HS_TOPIC_GENES,
                           hs_view_number(self->view, HS_DATA_ALLELE_LOST, self->record, k),
                           self->herds, lost);
        }
    }
}

static void
add_number(const moment_t *self, size_t number, hs_fact_kind_t kind, const char *name)
{
    double unit = hs_number_unit(number);
    double mean = hs_view_number(self->view, HS_DATA_NUMBER_MEAN, self->record, number) / unit;
    double spread = hs_view_number(self->view, HS_DATA_NUMBER_SPREAD, self->record, number) / unit;
    if (self->view->scenario->bloodlines && isfinite(mean)) {
        hs_fact_t *fact =
            hs_facts_add(self->facts, kind == HS_FACT_SHARE ? HS_TOPIC_HEALTH : HS_TOPIC_STATS,
                         kind, mean, "%s%s, %s", self->subject, name, self->when);
        fact->variance = mean_variance(spread, self->herds);
        fact->herds = self->herds;
        fact->needs_both = true;
    }
}

static void
add_moment(const moment_t *self, bool with_patterns)
{
    add_looks(self, with_patterns);
    add_alleles(self);
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        add_number(self, stat, HS_FACT_NUMBER,
                   hs_phrase("average %s (a plain horse has %g)", hs_stat_names[stat],
                             hs_stat_baseline(stat))
                       .text);
    }
    add_number(self, HS_NUMBER_INBREEDING, HS_FACT_SHARE, "inbreeding");
}

/* A share of all the run's foals, of which there are `total`. */
static void
add_foals(const moment_t *self, const hs_stored_foals_t *kept, hs_foal_kind_t part,
          hs_foal_kind_t whole, double total, const char *what)
{
    hs_estimate_t share = hs_foals_estimate(kept, part, whole);
    hs_fact_t *fact =
        hs_facts_share(self->facts, HS_TOPIC_HEALTH, share.value, "%s%s", self->subject, what);
    fact->variance = isnan(share.error) ? 0 : share.error * share.error;
    fact->herds = isnan(share.error) ? 1 : fmax((double) hs_stored_foals_herds(kept), 1);
    fact->horses = total;
    fact->needs_both = true;
}

static void
add_goal(const moment_t *self)
{
    const hs_herd_view_t *view = self->view;
    double replicates = (double) view->scenario->replicates;
    double reached = hs_view_goal_reached(view) * replicates, mean = 0, squares = 0;
    add_herd_share(self, HS_TOPIC_TYPE, reached, replicates, "herds that reach the goal");
    const hs_array_t *counts = hs_view_array(view, HS_DATA_GOAL_BY_GENERATION);
    for (size_t generation = 0; generation < counts->size; generation++) {
        mean += counts->numbers[generation] * (double) generation / reached;
        squares += counts->numbers[generation] * pow((double) generation, 2) / reached;
    }
    if (reached > 0) {
        hs_fact_t *fact =
            hs_facts_number(self->facts, HS_TOPIC_TYPE, mean,
                            "%sgenerations that those take, on average", self->subject);
        /* Whole generations can agree by luck, so rounding counts as spread. */
        fact->variance = mean_variance(sqrt(fmax(squares - mean * mean, 1.0 / 12)), reached);
        fact->herds = round(reached);
        fact->needs_both = true;
    }
}

static bool
has_the_same_goal(const moment_t *self)
{
    hs_goal_t own = self->view->scenario->goal, other = self->other->scenario->goal;
    return own.selector != NULL && other.selector != NULL && own.herd == self->view->herd &&
           own.reach == other.reach && g_str_equal(own.selector->words, other.selector->words);
}

static void
add_whole_run(const moment_t *self)
{
    const hs_herd_view_t *view = self->view;
    size_t end = view->num_records - 1;
    add_herd_share(self, HS_TOPIC_HEALTH,
                   hs_view_number(view, HS_DATA_DIED_OUT, end, 0) +
                       hs_view_number(view, HS_DATA_GAVE_UP, end, 0),
                   (double) view->scenario->replicates, "herds that die out or give up");
    hs_foals_t foals = hs_view_foals(view);
    if (foals.born > 0) {
        g_autoptr(hs_stored_foals_t) kept = hs_stored_foals_new(view);
        add_foals(self, kept, HS_AT_CONCEPTION, HS_CONCEPTIONS, foals.conceived,
                  "foals lost at conception, of all conceived");
        add_foals(self, kept, HS_AT_BIRTH, HS_CONCEPTIONS, foals.conceived,
                  "foals lost at birth, of all conceived");
        add_foals(self, kept, HS_SOLD_FOALS, HS_BORN_FOALS, foals.born, "foals sold, of all born");
    }
    if (has_the_same_goal(self)) {
        add_goal(self);
    }
}

/* The last record that is not after that generation. */
static size_t
record_until(const hs_herd_view_t *view, uint32_t generation)
{
    size_t record = view->last;
    while (record > view->first && hs_view_generation(view, record) > generation) {
        record--;
    }
    return record;
}

/* Each run's own end; but where herds die out, the last generation that both have. */
static void
find_ends(const hs_herd_view_t *const views[2], size_t ends[2])
{
    bool cut_short = false;
    for (int side = 0; side < 2; side++) {
        ends[side] = views[side]->last;
        cut_short |= ends[side] + 1 < views[side]->num_records;
    }
    for (bool moved = cut_short; moved;) {
        moved = false;
        for (int side = 0; side < 2; side++) {
            size_t end = record_until(views[side], hs_view_generation(views[!side], ends[!side]));
            moved |= end < ends[side];
            ends[side] = MIN(ends[side], end);
        }
    }
}

static void
add_herd(hs_facts_t *const facts[2], const hs_herd_view_t *const views[2], const char *subject)
{
    size_t ends[2];
    find_ends(views, ends);
    uint32_t generation = hs_view_generation(views[0], ends[0]);
    hs_phrase_t when = generation == hs_view_generation(views[1], ends[1])
                           ? hs_phrase("in generation %u", generation)
                           : hs_phrase("at the end");
    bool alike = hs_view_has_key(views[0], HS_LOOK_KEY) == hs_view_has_key(views[1], HS_LOOK_KEY) ||
                 (views[0]->results->fingerprint != NULL && views[1]->results->fingerprint != NULL);
    bool both_live = hs_view_has_horses(views[0]) && hs_view_has_horses(views[1]);
    for (int side = 0; side < 2; side++) {
        moment_t moment = { views[side], views[!side], facts[side], .subject = subject };
        if (both_live) {
            go_to(&moment, views[side]->first, "among founders");
            add_moment(&moment, alike);
        }
        if (both_live && (ends[0] > views[0]->first || ends[1] > views[1]->first)) {
            go_to(&moment, ends[side], when.text);
            add_moment(&moment, alike);
        }
        add_whole_run(&moment);
    }
}

/* What a run does not count, or counts only with bloodlines, follows from its breed's file. */
static void
compare_pools(GArray *changes, const hs_herd_view_t *const views[2], const char *subject)
{
    g_autoptr(hs_facts_t) old = hs_facts_new(), new = hs_facts_new();
    bool counted = views[0]->scenario->bloodlines && views[1]->scenario->bloodlines;
    bool any_founder = true;
    for (int side = 0; side < 2; side++) {
        const hs_herd_t *herd = views[side]->own;
        if (herd->pool == NULL) {
            return;
        }
        any_founder &= g_array_index(herd->regimes, hs_regime_t, 0).keep == NULL;
    }
    bool of_files = views[0]->own->pool->file != NULL && views[1]->own->pool->file != NULL;
    for (int side = 0; side < 2; side++) {
        const hs_pool_t *pool = views[side]->own->pool;
        if (of_files) {
            hs_add_spawning_facts(side ? new : old, pool, NULL);
        }
        if (!counted && any_founder) {
            hs_add_stat_facts(side ? new : old, views[side]->scenario->catalogue, pool);
        }
    }
    hs_changes_add(changes, old, new, subject);
}

/* By name, but a lone herd matches a lone herd. SIZE_MAX for none. */
static size_t
find_match(const hs_comparison_t *herds, const hs_comparison_t *others, const char *name)
{
    for (size_t i = 0; i < others->rows->len; i++) {
        const char *other = hs_comparison_row(others, i)->name;
        if (g_str_equal(name, other) || herds->rows->len * others->rows->len == 1) {
            return i;
        }
    }
    return SIZE_MAX;
}

static void
add_notes(hs_difference_t *self, hs_results_t *const runs[2])
{
    const hs_scenario_t *old = runs[0]->study->points->pdata[0];
    const hs_scenario_t *new = runs[1]->study->points->pdata[0];
    hs_answer_say(
        self->notes,
        "Compared: looks, traits, health and genes, among the founders and at the end; "
        "and foals lost or sold, and any goal that both have, over the whole run. The old "
        "run has %s replicate%s and the new %s. A difference counts only if luck among "
        "those cannot explain it, so more replicates find smaller ones.",
        hs_count_text(old->replicates).text, hs_plural(old->replicates),
        hs_count_text(new->replicates).text);
    self->none = "No difference between the two runs is more than luck could explain.";
    if (MIN(old->replicates, new->replicates) == 1) {
        self->none = "Cannot tell whether the foals differ, from a run of one replicate. The "
                     "founders differ by no more than luck could explain.";
        hs_answer_say(self->notes, "One replicate cannot tell luck from change after the founders. "
                                   "Run it again with 'replicates: 100'.");
    }
    if (!old->bloodlines || !new->bloodlines) {
        hs_answer_say(self->notes,
                      "The foals' size, speed and inbreeding are compared only if both "
                      "scenarios have 'bloodlines: true'.");
    }
    if (self->pictures != NULL) {
        hs_answer_say(self->notes, "%s", hs_unkept_values_text(old->bloodlines && new->bloodlines));
    }
    if ((runs[0]->fingerprint == NULL) != (runs[1]->fingerprint == NULL)) {
        hs_answer_say(self->notes, "One file is from herdsim 0.1.0, which counted markings in "
                                   "another way, so those are compared by their genes alone.");
    }
}

bool
hs_compare_runs(hs_difference_t *self, hs_results_t *const runs[2], GError **error)
{
    g_autoptr(hs_comparison_t) old_herds = hs_compare(runs[0]), new_herds = hs_compare(runs[1]);
    g_autoptr(hs_facts_t) old = hs_facts_new(), new = hs_facts_new();
    const hs_comparison_t *const herds[] = { old_herds, new_herds };
    hs_facts_t *const facts[] = { old, new };
    size_t matched = 0;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < herds[side]->rows->len; i++) {
            const char *name = hs_comparison_row(herds[side], i)->name;
            size_t match = find_match(herds[side], herds[!side], name);
            if (match == SIZE_MAX) {
                hs_facts_text(facts[side], HS_TOPIC_GENERAL, WHOLE, "yes", "the run has %s", name)
                    ->otherwise = "no";
                continue;
            }
            const hs_herd_view_t *view = &g_array_index(herds[side]->rows, hs_compared_t, i).view;
            g_autofree char *subject =
                herds[side]->rows->len > 1 ? g_strconcat(name, ": ", NULL) : g_strdup("");
            hs_facts_number(facts[side], HS_TOPIC_GENERAL, view->scenario->generations,
                            "%sgenerations bred", subject);
            if (side == 1) {
                const hs_herd_view_t *views[] = {
                    &g_array_index(old_herds->rows, hs_compared_t, match).view, view
                };
                add_herd(facts, views, subject);
                compare_pools(self->changes, views, *subject != '\0' ? name : NULL);
                hs_picture_herds(self, views);
                matched++;
            }
        }
    }
    hs_changes_add(self->changes, old, new, NULL);
    add_notes(self, runs);
    return hs_results_check(runs[0], error) && hs_results_check(runs[1], error) &&
           (matched > 0 ||
            hs_fail(error,
                    "%s and %s have no herd or variant of the same name, so there is nothing "
                    "to compare. Give them the same herds and sweep.",
                    runs[0]->path, runs[1]->path));
}
