/* What a scenario does with a herd, in words. */
#pragma once

#include "sim/scenario/study.h"

/* From this many times the game's rate of mutation, it is more than a rough guess at it. */
enum { HS_FAR_FASTER = 10 };

/* In the game, any one gene mutates once in so many foals. */
double hs_game_foals_for_gene(const hs_scenario_t *scenario);
double hs_times_game_mutation(const hs_scenario_t *scenario);

/* Its founders, and then a clause for each rule: "bred at random for 50 generations". */
GPtrArray *hs_programme_clauses(const hs_scenario_t *scenario, size_t index);
/* Those clauses that are `among` others, or are not, joined by commas. Free with g_free. */
char *hs_clauses_text(const GPtrArray *clauses, const GPtrArray *others, bool among);
/* "90% survival of foals that show grey and 50% of those that show dun". Free with g_free. */
char *hs_survival_text(const GArray *survival);
/* The clauses of its `prefer`. */
GPtrArray *hs_preference_clauses(const hs_regime_t *regime);
/* "dun set to 50% D/d2 and 50% d2/d2", for a gene that has its own table. Free with g_free. */
char *hs_own_table_text(const hs_herd_t *herd, const hs_gene_t *gene);
/* "health off" */
const char *hs_health_mode_text(hs_health_mode_t mode);
