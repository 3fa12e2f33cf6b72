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
 * that crashes it. Returns the access list for a file, without HDF5's locks: the run's folder has a
 * lock of its own, and some file systems have none. */
static inline hid_t
hs_h5_start(void)
{
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_file_locking(access, false, true);
    return access;
}

/* UTF-8 of any length. Texts of a fixed length crash netCDF 4.9, and so xarray. */
static inline hid_t
hs_h5_text_type(void)
{
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

/* For each transfer of texts, HDF5 would otherwise clear a megabyte. */
static inline hid_t
hs_h5_text_transfer(void)
{
    hid_t transfer = H5Pcreate(H5P_DATASET_XFER);
    H5Pset_buffer(transfer, 16 << 10, NULL, NULL);
    return transfer;
}

/* Both are false if they set the error. The first takes an errno, and the second looks at it. */
bool hs_fail_to_write(int cause, GError **error);
bool hs_h5_close_written(hid_t file, bool written, GError **error);

static inline bool
hs_holds_labels(hs_dataset_t set)
{
    return set <= HS_DATA_CAUSE_STAGE;
}

static inline bool
hs_filled_in_place(hs_dataset_t set)
{
    return !hs_holds_labels(set) && hs_datasets[set].item != HS_TEXT;
}

/* Writes a file of attributes, labels and empty datasets. Sets the offsets of those that are filled
 * in place. */
bool hs_lay_out(const char *path, const hs_study_t *study, const hs_sources_t *sources,
                hs_schema_t *schemas, uint64_t seed, const char *fingerprint, GError **error);

/* Where a scenario's datasets are: the root, or a point's group. Free with g_free. */
static inline char *
hs_h5_point_path(const hs_study_t *study, size_t point)
{
    return study->sweep_fields != NULL ? g_strdup_printf("/point/%zu", point) : g_strdup("/");
}
