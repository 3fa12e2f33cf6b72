/* Which of the game's gene files a results file must store to stand alone. */
#pragma once

#include "sim/model/model.h"
#include "sim/scenario/study.h"

/* Marks them among the game's files. `models` has one for each point of the study. */
void hs_mark_used_genes(const hs_study_t *study, hs_model_t *const *models,
                        const hs_sources_t *sources);
