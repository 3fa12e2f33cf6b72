/* What the calls that write a PNG share. */
#pragma once

#include "analysis/api/call.h"

/* Pixels to the unit, for many horses in one picture. */
enum { HS_SHEET_SCALE = 5 };

/* As hs_call_can_write, for a name that must end in .png. */
bool hs_call_can_paint(hs_call_t *self, const char *path);
/* Takes the picture, which is NULL after an error. Records "file". */
bool hs_call_write_png(hs_call_t *self, const char *path, GBytes *png);
