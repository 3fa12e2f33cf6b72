/* What the writer and the reader need of HDF5. Internal. */
#pragma once

#include <hdf5.h>

#include "sim/results/schema.h"

/* An id that closes itself: g_auto(hs_hid_t) file = H5Fopen(...). */
typedef hid_t hs_hid_t;

static inline void
hs_hid_clear(hs_hid_t *self)
{
    if (*self > 0) {
        H5Idec_ref(*self);
    }
    *self = H5I_INVALID_HID;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(hs_hid_t, hs_hid_clear)

/* Keeps HDF5 from printing its error stack, and from closing files at exit: after a failed write,
 * that crashes it. */
static inline void
hs_h5_start(void)
{
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

/* UTF-8 text of that many bytes, or H5T_VARIABLE. */
static inline hid_t
hs_h5_text_type(size_t bytes)
{
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, bytes);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

/* Where a scenario's datasets are: the root, or a point's group. Free with g_free. */
static inline char *
hs_h5_point_path(const hs_study_t *study, size_t point)
{
    return study->sweep_fields != NULL ? g_strdup_printf("/point/%zu", point) : g_strdup("/");
}
