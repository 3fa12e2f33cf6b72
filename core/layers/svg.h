/* An SVG path and its transform, flattened as the game does. */
#pragma once

#include "core/layers/outline.h"

/* SVG's matrix(a b c d e f). */
typedef struct {
    double a, b, c, d, e, f;
} hs_affine_t;

bool hs_svg_transform(const char *text, hs_affine_t *transform, GError **error);
hs_outline_t *hs_svg_path(const char *text, const hs_affine_t *transform, GError **error);

/* Moves past spaces and commas, and returns the letter after them. */
char hs_svg_skip(const char **text);
/* Moves past the next number. `10-5` and `1.5.5` are two each. */
bool hs_svg_number(const char **text, double *number, GError **error);
