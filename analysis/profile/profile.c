#include "analysis/profile/profile.h"

#include "analysis/breed/causes.h"
#include "core/catalogue/gene_words.h"
#include "core/game/game.h"

static hs_fact_t *
add_chance(hs_profile_t *self, hs_topic_t topic, hs_among_t among, const char *name,
           hs_chance_t chance)
{
    hs_fact_t *fact = hs_facts_share(self->facts, topic, chance.probability, "%s, among %s", name,
                                     among == HS_AMONG_FOALS ? "first foals" : "founders");
    fact->variance = isnan(chance.probability) ? 0 : chance.error * chance.error;
    fact->name = g_strdup(name);
    fact->among = among;
    return fact;
}

/* The founders' fact, and right after it the foals'. Both get the facet, outcome and gene of
 * `source`. */
static void
add_rule(hs_profile_t *self, hs_topic_t topic, const char *name, const hs_rule_t *rule,
         const hs_fact_t *source)
{
    hs_chance_t founders = hs_odds_chance(self->assessment->founders, rule, NULL);
    hs_chance_t foals = hs_first_foals(self->assessment, rule);
    for (hs_among_t among = HS_AMONG_FOUNDERS; among <= HS_AMONG_FOALS; among++) {
        hs_fact_t *fact =
            add_chance(self, topic, among, name, among == HS_AMONG_FOALS ? foals : founders);
        fact->rule = hs_rule_ref(rule);
        fact->facet = source->facet;
        fact->outcome = source->outcome;
        fact->gene = source->gene;
    }
}

bool
hs_is_middle_shade(const hs_catalogue_t *catalogue, const hs_feature_shares_t *look)
{
    return look->facet->kind == HS_FACET_SHADE &&
           hs_class_outcome(&catalogue->base, look->feature->outcome->id) != NULL;
}

static void
add_looks(hs_profile_t *self)
{
    HS_FOR_EACH (const hs_feature_shares_t, shares, self->assessment->looks) {
        hs_facet_kind_t kind = shares->facet->kind;
        if (shares->feature != NULL && !hs_is_middle_shade(self->catalogue, shares)) {
            add_rule(self, kind <= HS_FACET_SHADE ? HS_TOPIC_COLOUR : HS_TOPIC_MARKING,
                     shares->name, shares->rule,
                     &(hs_fact_t){ .facet = shares->facet, .outcome = shares->feature->outcome });
        }
    }
}

/* "Mixed brew" says little without its gene. */
static char *
behaviour_name(const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    g_autofree char *name = hs_outcome_words(outcome), *words = hs_gene_exact_words(gene);
    return g_str_match_string(words, name, false) ? g_steal_pointer(&name)
                                                  : g_strdup_printf("%s: %s", words, name);
}

static void
add_behaviour(hs_profile_t *self, const hs_gene_t *gene)
{
    HS_FOR_EACH_OF (const hs_outcome_t, outcome, gene->outcomes, gene->num_outcomes) {
        g_autoptr(hs_rule_t) rule = outcome->shows ? hs_rule_shows_outcome(gene, outcome) : NULL;
        if (rule != NULL && hs_possible_allows(self->assessment->living, rule)) {
            g_autofree char *name = behaviour_name(gene, outcome);
            add_rule(self, HS_TOPIC_BEHAVIOUR, name, rule,
                     &(hs_fact_t){ .outcome = outcome, .gene = gene });
        }
    }
}

static double
loss_variance(const hs_profile_t *self, double share)
{
    return pow(hs_loss_estimate(&self->assessment->losses, share).error, 2);
}

static void
add_health(hs_profile_t *self)
{
    const hs_assessment_t *assessment = self->assessment;
    const char *harmed = "any harmful condition";
    add_chance(self, HS_TOPIC_HEALTH, HS_AMONG_FOUNDERS, harmed, assessment->unhealthy_founders);
    add_chance(self, HS_TOPIC_HEALTH, HS_AMONG_FOALS, harmed, assessment->unhealthy);
    g_autoptr(GArray) loads = hs_harmful_loads(assessment);
    HS_FOR_EACH (const hs_genetic_load_t, load, loads) {
        g_autofree char *condition = hs_load_condition(load);
        add_rule(self, HS_TOPIC_HEALTH, condition, load->pairs,
                 &(hs_fact_t){ .gene = load->pairs->gene });
    }
    hs_facts_share(self->facts, HS_TOPIC_HEALTH, hs_breed_lost(assessment),
                   "foals lost, of the first conceived")
        ->variance = loss_variance(self, hs_breed_lost(assessment));
    HS_FOR_EACH (const hs_loss_t, loss, assessment->lost.causes) {
        g_autofree char *cause = hs_gene_exact_words(hs_catalogue_find(self->catalogue, loss->key));
        hs_facts_share(self->facts, HS_TOPIC_HEALTH, loss->share,
                       "foals lost to %s at %s, of the first conceived", cause,
                       loss->at_birth ? "birth" : "conception")
            ->variance = loss_variance(self, loss->share);
    }
    hs_facts_share(self->facts, HS_TOPIC_HEALTH, assessment->lost.not_conceived,
                   "matings of founders that do not take")
        ->variance = loss_variance(self, assessment->lost.not_conceived);
}

hs_profile_t *
hs_profile_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const GPtrArray *rivals)
{
    hs_assessment_t *assessment = hs_assessment_new(catalogue, pool, hs_game_health(catalogue));
    hs_profile_t *self = g_new(hs_profile_t, 1);
    *self = (hs_profile_t){ catalogue, pool, assessment, hs_facts_new() };
    g_autoptr(hs_world_t) world =
        rivals != NULL ? hs_world_with_breed(catalogue, rivals, pool) : NULL;
    hs_add_spawning_facts(self->facts, pool, world);
    add_looks(self);
    add_chance(self, HS_TOPIC_TYPE, HS_AMONG_FOALS, "a look that no founder has",
               assessment->off_type);
    add_chance(self, HS_TOPIC_TYPE, HS_AMONG_FOALS, "a size that no founder has",
               assessment->off_size);
    hs_add_stat_facts(self->facts, catalogue, pool);
    add_health(self);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        bool is_habit = gene->kind == HS_KIND_BEHAVIOUR || gene->kind == HS_KIND_CLIMATE ||
                        gene->kind == HS_KIND_DIET || gene->kind == HS_KIND_OTHER;
        if (is_habit && hs_breed_holds(assessment, gene)) {
            add_behaviour(self, gene);
        }
    }
    hs_add_gene_facts(self->facts, catalogue, pool);
    return self;
}

void
hs_profile_free(hs_profile_t *self)
{
    hs_facts_free(self->facts);
    hs_assessment_free(self->assessment);
    g_free(self);
}
