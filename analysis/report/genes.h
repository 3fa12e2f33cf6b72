/* Each gene that varies: its drift, its chance of loss and its table. */
#pragma once

#include "analysis/report/chapter.h"

void hs_show_genes(const hs_chapter_t *chapter);
