/* What the writer and the reader need of HDF5. Internal. */
#pragma once

#include <hdf5.h>

#include "sim/results/checksum.h"
#include "sim/scenario/study.h"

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
    /* We visit each dataset once, and a cache that grows to hold them all only slows HDF5 down. */
    H5AC_cache_config_t cache = { .version = H5AC__CURR_CACHE_CONFIG_VERSION };
    H5Pget_mdc_config(access, &cache);
    cache.initial_size = cache.min_size = cache.max_size = 256 << 10;
    H5Pset_mdc_config(access, &cache);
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

/* If it was not `written`, errno says why. */
static inline bool
hs_h5_close_written(hid_t file, bool written, GError **error)
{
    int cause = errno;
    bool closed = H5Fclose(file) >= 0;
    return (written && closed) || hs_fail_to_write(written ? errno : cause, error);
}

/* Where a scenario's datasets are: the root, or a point's group. Free with g_free. */
static inline char *
hs_h5_point_path(const hs_study_t *study, size_t point)
{
    return study->sweep_fields != NULL ? g_strdup_printf("/point/%zu", point) : g_strdup("/");
}
