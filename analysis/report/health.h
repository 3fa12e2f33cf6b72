/* Hidden carriers, lost foals, ended herds, and what becomes of the herd's variety. */
#pragma once

#include "analysis/report/chapter.h"

void hs_show_carriers(const hs_chapter_t *chapter);
void hs_show_foals(const hs_chapter_t *chapter);
void hs_show_survival(const hs_chapter_t *chapter);
void hs_show_diversity(const hs_chapter_t *chapter);
