/* The sections of a run's report. One that does not apply adds nothing. */
#pragma once

#include "analysis/report/chapter.h"
#include "analysis/summary/compare.h"

/* pictures.c: the herd in pictures, and its colours over the generations. */
void hs_show_pictures(const hs_chapter_t *chapter);
void hs_show_colours(const hs_chapter_t *chapter);
/* new_looks.c: each thing that foals bring, painted. */
void hs_show_new_looks(const hs_chapter_t *chapter);
/* genes.c: each gene that varies, with its drift, its chance of loss and its table. */
void hs_show_genes(const hs_chapter_t *chapter);
/* health.c: hidden carriers, lost foals, ended herds, and what becomes of the herd's variety. */
void hs_show_carriers(const hs_chapter_t *chapter);
void hs_show_foals(const hs_chapter_t *chapter);
void hs_show_survival(const hs_chapter_t *chapter);
void hs_show_diversity(const hs_chapter_t *chapter);
/* programme.c: hue lines, body numbers, goals, several herds and sweeps. */
void hs_show_bloodlines(const hs_chapter_t *chapter);
void hs_show_goal(const hs_chapter_t *chapter);
void hs_show_comparison(const hs_chapter_t *first, const hs_comparison_t *table);
