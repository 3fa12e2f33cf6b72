/* What the calls that write pictures share. A path that ends in a slash names a folder, which gets
 * a PNG for each horse. */
#pragma once

#include "analysis/api/call.h"
#include "analysis/paint/sheet.h"

bool hs_names_folder(const char *path);
/* As hs_call_can_write, for a folder or a name that ends in .png. */
bool hs_call_can_paint(hs_call_t *self, const char *path);
/* Takes the picture or page, which is NULL after an error. Records "file". */
bool hs_call_write_file(hs_call_t *self, const char *path, GBytes *bytes);
/* Makes the folder, and writes none of the hs_portrait_t unless all may be written. Records
 * "pictures". */
bool hs_call_write_portraits(hs_call_t *self, const char *folder, const GArray *portraits);
/* hs_camera_portrait or hs_camera_flat. */
typedef hs_camera_t *hs_camera_maker_t(const hs_mesh_t *body, int scale);
/* As a contact sheet, or to a folder. A `scale` of 0 is the usual one, or the largest below it at
 * which the sheet is within the limit on pixels. */
bool hs_call_write_sheet(hs_call_t *self, const char *path, const hs_sheet_t *sheet,
                         const hs_painter_t *painter, hs_camera_maker_t *make_camera, int scale,
                         size_t columns);
/* What was written for so many horses: "herd.png", "1.png to 8.png in herd/". Free with g_free. */
char *hs_pictures_text(const char *path, size_t count);
