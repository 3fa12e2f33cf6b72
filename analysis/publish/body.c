/* Its stats, habits and health. */
#include "analysis/game_remarks.h"
#include "analysis/publish/leaflet.h"
#include "core/catalogue/gene_words.h"
#include "core/pool/breed_stats.h"

static hs_phrase_t
against_ordinary(hs_stat_t stat, double ratio)
{
    static const char *const words[HS_NUM_STATS][3] = {
        [HS_SIZE] = { "smaller", "larger", "large" },
        [HS_SPEED] = { "slower", "faster", "fast" },
        [HS_JUMP] = { "weaker", "stronger", "strong" },
        [HS_HEALTH] = { "lower", "higher", "high" },
    };
    double percent = round(100 * fabs(ratio - 1)), baseline = hs_stat_baseline(stat);
    /* Pull is a score, so twice as much is not twice as strong. */
    return percent == 0 ? hs_phrase("ordinary")
           : stat == HS_PULL
               ? hs_phrase("%g, against %g", round(10 * ratio * baseline) / 10, baseline)
           : ratio >= 2 ? hs_phrase("%.1f times as %s", ratio, words[stat][2])
                        : hs_phrase("%.0f%% %s", percent, words[stat][ratio > 1]);
}

void
hs_leaflet_add_stats(hs_leaflet_t *self)
{
    const hs_stat_t order[] = { HS_SIZE, HS_SPEED, HS_JUMP, HS_HEALTH, HS_PULL };
    hs_passage_t *passage = hs_leaflet_section(self, "stats", "Stats");
    hs_answer_say(passage->text, "The average of those that spawn, beside an ordinary horse.");
    hs_answer_table(passage->text, HS_NAMES("Stat", "Beside an ordinary horse"));
    HS_FOR_EACH_OF (const hs_stat_t, stat, order, G_N_ELEMENTS(order)) {
        double ratio = hs_founders_average(self->breed->catalogue, self->breed->pool, *stat) /
                       hs_founders_average(self->breed->catalogue, self->ordinary, *stat);
        double baseline = hs_stat_baseline(*stat);
        hs_answer_row(passage->text,
                      HS_NAMES(hs_stat_names[*stat], against_ordinary(*stat, ratio).text));
        /* On the game's scale of scores, with the ordinary horse in the middle. */
        double bar = hs_stat_score(*stat, ratio * baseline) / hs_stat_score(*stat, baseline) / 2;
        g_array_append_val(passage->bars, bar);
    }
}

/* The facts about founders that they or their foals have. */
static GPtrArray *
present(const hs_leaflet_t *self, hs_topic_t topic)
{
    GPtrArray *facts = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_fact_t, fact, self->breed->facts->list) {
        if (fact->topic == topic && fact->among == HS_AMONG_FOUNDERS && fact->rule != NULL &&
            (fact->value > 0 || hs_leaflet_foals(self, fact).value > 0)) {
            g_ptr_array_add(facts, fact);
        }
    }
    hs_leaflet_sort(self, facts);
    return facts;
}

/* If the gene has so many kinds that they would swamp the table, tells of them and takes them out.
 */
static void
describe_many_kinds(const hs_leaflet_t *self, const hs_gene_t *gene, GPtrArray *habits,
                    hs_answer_t *text)
{
    enum { MOST_KINDS = 4 };
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_fact_t, habit, habits) {
        if (habit->gene == gene) {
            g_ptr_array_add(kinds, habit);
        }
    }
    if (kinds->len <= MOST_KINDS) {
        return;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(hs_rule_t) any = hs_rule_constant(false);
    HS_FOR_EACH_POINTER (hs_fact_t, kind, kinds) {
        g_autofree char *name = hs_outcome_words(kind->outcome);
        g_string_append_printf(names, "%s%s", names->len > 0 ? "; " : "", name);
        any = hs_rule_or(any, hs_rule_ref(kind->rule));
        g_ptr_array_remove(habits, kind);
    }
    g_autofree char *words = hs_gene_words(gene);
    hs_chance_t founders = hs_odds_chance(self->breed->assessment->founders, any, NULL);
    hs_chance_t foals = hs_first_foals(self->breed->assessment, any);
    hs_answer_say(text,
                  "The gene for %s shows in %s of those that spawn, and in %s of their foals, as "
                  "one of %u kinds: %s.",
                  words, hs_player_estimate_text(hs_chance_estimate(founders)).text,
                  hs_player_estimate_text(hs_chance_estimate(foals)).text, kinds->len, names->str);
}

void
hs_leaflet_add_habits(hs_leaflet_t *self)
{
    g_autoptr(GPtrArray) habits = present(self, HS_TOPIC_BEHAVIOUR);
    if (habits->len == 0) {
        return;
    }
    hs_answer_t *table = hs_leaflet_section(self, "habits", "Habits and gifts")->text;
    hs_answer_t *text = hs_leaflet_passage(self, "")->text;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->breed->catalogue->code_order) {
        describe_many_kinds(self, gene, habits, text);
    }
    hs_leaflet_table(self, "Trait", habits, table);
}

static void
describe_losses(const hs_profile_t *breed, hs_answer_t *text)
{
    const hs_lost_foals_t *lost = &breed->assessment->lost;
    const hs_losses_t *losses = &breed->assessment->losses;
    if (lost->causes->len > 0) {
        hs_answer_say(text, "Some foals do not live. Of those conceived, these are lost:");
    }
    HS_FOR_EACH (const hs_loss_t, loss, lost->causes) {
        g_autofree char *cause = hs_gene_words(hs_catalogue_find(breed->catalogue, loss->key));
        hs_answer_item(text, "%s %s birth (%s)",
                       hs_player_estimate_text(hs_loss_estimate(losses, loss->share)).text,
                       loss->at_birth ? "at" : "before", cause);
    }
    if (lost->not_conceived > 0) {
        hs_answer_say(text, "Low fertility stops %s of the matings.",
                      hs_player_estimate_text(hs_loss_estimate(losses, lost->not_conceived)).text);
    }
}

/* A condition that comes with a coat has no name of its own that a player would know. */
static void
describe_conditions(const hs_leaflet_t *self, hs_answer_t *text)
{
    g_autoptr(GPtrArray) conditions = present(self, HS_TOPIC_HEALTH);
    hs_leaflet_table(self, "Condition", conditions, text);
    for (size_t i = 0; i < conditions->len; i++) {
        const hs_gene_t *gene = ((hs_fact_t *) conditions->pdata[i])->gene;
        if (gene->kind != HS_KIND_DISORDER) {
            char **cells = hs_answer_part(text, text->parts->len - 1)->rows->pdata[i + 1];
            g_autofree char *name = cells[0], *cause = hs_gene_words(gene);
            cells[0] = g_strdup_printf("a side effect of %s: %s", cause, name);
        }
    }
}

void
hs_leaflet_add_health(hs_leaflet_t *self)
{
    const hs_profile_t *breed = self->breed;
    const hs_assessment_t *assessment = breed->assessment;
    hs_answer_t *text = hs_leaflet_section(self, "health", "Health")->text;
    hs_estimate_t ill = hs_chance_estimate(assessment->unhealthy_founders);
    bool foals_well = assessment->unhealthy.probability == 0 && hs_breed_lost(assessment) == 0;
    const char *doubt =
        assessment->unknown->len > 0 ? " That is without the genes that this page leaves out." : "";
    if (ill.value > 0) {
        hs_answer_say(text, "Of those that spawn, %s will have a harmful condition.%s",
                      hs_player_estimate_text(ill).text, doubt);
    } else {
        hs_answer_say(text, "%s spawns with a harmful condition%s.",
                      *doubt ? "Apart from the genes that this page leaves out, none" : "None",
                      foals_well ? ", and no foal of theirs is born with one or lost to one" : "");
    }
    describe_conditions(self, text);
    describe_losses(breed, text);
    if (breed->catalogue->game != NULL && hs_health_spares_pool(breed->catalogue, breed->pool)) {
        hs_answer_say(text, "This is with some of the game's health rules turned off.");
    }
}
