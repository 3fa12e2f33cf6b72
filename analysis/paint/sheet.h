/* The horses of one picture, gathered group by group. */
#pragma once

#include "analysis/answer.h"
#include "core/coat/contact_sheet.h"
#include "core/text/words.h"

typedef struct {
    GArray *groups;      /* hs_sheet_group_t, which own their titles and point to no horses yet */
    GArray *subjects;    /* hs_subject_t */
    GPtrArray *captions; /* for every subject, or for none */
    GPtrArray *codes;    /* the hs_epigenome_code_t that subjects borrow */
} hs_sheet_t;

hs_sheet_t hs_sheet(void);
void hs_sheet_clear(hs_sheet_t *self);

void hs_sheet_start_group(hs_sheet_t *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds a copy to the last group. `caption` is NULL for its number and look. */
void hs_sheet_add(hs_sheet_t *self, const hs_subject_t *subject, const char *caption);

/* As hs_contact_sheet_png. */
GBytes *hs_sheet_png(const hs_sheet_t *self, const hs_painter_t *painter, const hs_camera_t *camera,
                     size_t columns, hs_progress_t *progress, GError **error);

/* One horse in a picture of its own. */
typedef struct {
    GBytes *png;
    char *look;
    const char *caption, *group; /* borrowed; a horse without a caption has its look */
} hs_portrait_t;

/* An hs_portrait_t for each horse, which borrows from the sheet. */
GArray *hs_sheet_portraits(const hs_sheet_t *self, const hs_painter_t *painter,
                           const hs_camera_t *camera);
/* Its name in a folder of them. */
hs_phrase_t hs_portrait_file(size_t index);

/* Records the horse's look and code in `entry`, and returns whether all its genes are drawn. */
bool hs_record_painted(const hs_painter_t *painter, const hs_horse_t *horse, hs_node_t *entry);
/* Says and records the genes of all its horses that are not drawn, after `mark`. */
void hs_describe_undrawn(const hs_sheet_t *self, const hs_painter_t *painter, const char *mark,
                         hs_answer_t *answer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_sheet_t, hs_sheet_clear)
