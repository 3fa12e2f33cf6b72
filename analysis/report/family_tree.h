/* A pedigree as a picture: a column for each generation, so that it grows down a narrow screen. */
#pragma once

#include "analysis/report/page.h"

/* Its texts are borrowed. */
typedef struct {
    const char *name, *note;
    bool stallion;
    bool marked;        /* it stands out */
    int32_t parents[2]; /* earlier places in the tree, or HS_NO_PARENT */
} hs_kin_t;

/* Draws an array of hs_kin_t, but for those with neither a parent nor a foal in it. `marked` says
 * in the key what the marked ones are. */
void hs_family_tree(hs_page_t *page, const char *title, const GArray *kin, const char *marked);
