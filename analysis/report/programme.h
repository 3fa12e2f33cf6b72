/* What only some scenarios have: hue lines, body numbers, goals, several herds and sweeps. */
#pragma once

#include "analysis/report/chapter.h"

void hs_show_bloodlines(const hs_chapter_t *chapter);
void hs_show_goal(const hs_chapter_t *chapter);
void hs_show_comparison(hs_report_t *report);
