/* What a designer asks of a breed: "base is bay = 60%". */
#pragma once

#include "core/catalogue/selector.h"

typedef enum { HS_EXACTLY, HS_AT_MOST, HS_AT_LEAST } hs_relation_t;

typedef struct {
    hs_selector_t *selector; /* NULL for a cap on the founders' foals that are lost */
    hs_relation_t relation;
    double share;
} hs_target_t;

/* An empty array of hs_target_t that frees their selectors. */
GArray *hs_target_list_new(void);
bool hs_target_list_add(GArray *targets, const hs_catalogue_t *catalogue, const char *text,
                        GError **error);

/* Whether it allows no exception: all horses, or none. */
bool hs_target_is_absolute(const hs_target_t *self);
/* How far a share may be from it: 0.1 percentage points, or 2% of a rare share. */
double hs_target_tolerance(const hs_target_t *self);
/* How far the share is from meeting it, where up to 1 is near enough. */
double hs_target_error(const hs_target_t *self, double share);

/* "base is bay = 60%". Free with g_free. */
char *hs_target_text(const hs_target_t *self);
/* "=", "<=" or ">=". */
const char *hs_target_sign(const hs_target_t *self);
