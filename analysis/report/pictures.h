/* The herd in pictures, and its colours over the generations. */
#pragma once

#include "analysis/report/chapter.h"

void hs_show_pictures(const hs_chapter_t *chapter);
void hs_show_colours(const hs_chapter_t *chapter);
