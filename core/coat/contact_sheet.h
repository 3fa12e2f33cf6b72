/* Many portraits in one picture, each to its size and with its coat's name beneath it. */
#pragma once

#include "core/coat/stack.h"
#include "core/progress.h"

enum { HS_MAX_SHEET_PIXELS = 80000000 };

/* Horses that start a new row, under a title. */
typedef struct {
    const char *title; /* or NULL */
    const hs_subject_t *subjects;
    size_t count;
    char *const *captions; /* in place of the coats' names and numbers; or NULL */
} hs_sheet_group_t;

/* The horses are numbered from 1. `columns` is 0 to choose. Fails if the picture is too large. */
GBytes *hs_contact_sheet_png(const hs_painter_t *painter, const hs_camera_t *camera,
                             const hs_sheet_group_t *groups, size_t num_groups, size_t columns,
                             hs_progress_t *progress, GError **error);
