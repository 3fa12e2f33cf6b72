#include "sim/results/results.h"

#include "sim/results/h5.h"
#include "sim/results/read_back.h"

void
hs_array_free(hs_array_t *self)
{
    if (self != NULL) {
        g_free(self->numbers);
        g_strfreev(self->texts);
        g_free(self);
    }
}

/* Takes the strings that HDF5 allocated. */
static void
adopt_texts(char **texts, size_t count, bool as_utf8)
{
    for (size_t i = 0; i < count; i++) {
        char *read = texts[i];
        texts[i] = read != NULL && as_utf8 ? g_utf8_make_valid(read, -1)
                                           : g_strdup(read != NULL ? read : "");
        H5free_memory(read);
    }
}

/* Empty if it is absent or not text. */
static char **
read_text_attribute(hid_t file, const char *name)
{
    g_auto(hs_hid_t) attribute = H5Aopen(file, name, H5P_DEFAULT);
    g_auto(hs_hid_t) space = H5Aget_space(attribute);
    g_auto(hs_hid_t) type = hs_h5_text_type();
    size_t count = (size_t) CLAMP(H5Sget_simple_extent_npoints(space), 0, UINT16_MAX);
    char **texts = g_new0(char *, count + 1);
    if (count > 0 && count < UINT16_MAX && H5Aread(attribute, type, texts) >= 0) {
        adopt_texts(texts, count, false);
    } else {
        texts[0] = NULL;
    }
    return texts;
}

static bool
read_number_attribute(hid_t file, const char *name, uint64_t *value)
{
    g_auto(hs_hid_t) attribute = H5Aopen(file, name, H5P_DEFAULT);
    g_auto(hs_hid_t) space = H5Aget_space(attribute);
    return H5Sget_simple_extent_npoints(space) == 1 &&
           H5Aread(attribute, H5T_NATIVE_UINT64, value) >= 0;
}

/* It counts too if the file goes on for just a checksum's length past the end that its superblock
 * states. That address is at byte 40 in version 0 of a superblock, and at 28 in versions 2 and 3.
 */
bool
hs_results_has_checksum(const char *path)
{
    enum { VERSION = 8 };
    uint64_t size = hs_path_size(path);
    g_auto(hs_fd_t) file = size > 0 ? hs_fd_open(path, HS_FD_READ) : -1;
    char version = 0;
    uint64_t end = 0;
    return hs_checksum_present(path) ||
           (hs_fd_read(file, &version, 1, VERSION) &&
            hs_fd_read(file, &end, sizeof end, version == 0 ? 40 : 28) &&
            size - HS_CHECKSUM_BYTES == GUINT64_FROM_LE(end));
}

/* A file that has no checksum is from 0.1.0, or was changed through HDF5, which cuts it off. */
static bool
verify(hs_results_t *self, GError **error)
{
    const char *path = self->path;
    if (!hs_path_allows(path, HS_TO_READ)) {
        return hs_fail(error, "%s: cannot read it: %s.", path, g_strerror(errno));
    }
    self->trusted = self->study != NULL || hs_checksum_right(path);
    return self->trusted || !hs_results_has_checksum(path) ||
           hs_fail(error,
                   "%s is damaged: it does not match its checksum. Copy it again, or repeat the "
                   "run.",
                   path);
}

static bool
open_file(hs_results_t *self, GError **error)
{
    const char *path = self->path;
    g_auto(hs_hid_t) access = hs_h5_start();
    bool is_hdf5 = g_file_test(path, G_FILE_TEST_IS_REGULAR) && H5Fis_hdf5(path) > 0;
    self->file = is_hdf5 ? H5Fopen(path, H5F_ACC_RDONLY, access) : H5I_INVALID_HID;
    if (is_hdf5 && self->file < 0) {
        return hs_fail(error,
                       "%s is cut short, damaged or held by a program that is writing it. "
                       "Copy it again, or repeat the run.",
                       path);
    }
    uint64_t format = 0;
    g_auto(GStrv) version = read_text_attribute(self->file, "herdsim_version");
    if (version[0] == NULL || !read_number_attribute(self->file, "format_version", &format)) {
        return hs_fail(error,
                       "%s is not a herdsim results file. Give the .h5 file that 'herdsim "
                       "run' wrote.",
                       path);
    }
    self->version = g_utf8_make_valid(version[0], -1);
    g_auto(GStrv) fingerprint = read_text_attribute(self->file, "fingerprint");
    self->fingerprint = g_strdup(fingerprint[0]);
    return format <= HS_FORMAT_VERSION ||
           hs_fail(error,
                   "%s has results format %" G_GUINT64_FORMAT ", and this herdsim reads up to "
                   "format %d. Open it with a newer herdsim.",
                   path, format, HS_FORMAT_VERSION);
}

/* A scenario may leave their number to the herdsim that runs it, so the file has the last word. */
static void
read_replicates(hs_results_t *self)
{
    for (size_t point = 0; point < self->own_study->points->len; point++) {
        hs_scenario_t *scenario = self->own_study->points->pdata[point];
        g_autofree char *path = hs_h5_point_path(self->own_study, point);
        g_auto(hs_hid_t) group = H5Gopen2(self->file, path, H5P_DEFAULT);
        self->damaged |= !read_number_attribute(group, "replicates", &scenario->replicates) ||
                         scenario->replicates == 0;
    }
}

static void
read_game(hs_results_t *self)
{
    g_auto(GStrv) game = read_text_attribute(self->file, "game");
    if (game[0] == NULL) {
        return;
    }
    g_auto(GStrv) version = read_text_attribute(self->file, "game_version");
    g_auto(GStrv) roles = read_text_attribute(self->file, "game_file_roles");
    g_auto(GStrv) paths = read_text_attribute(self->file, "game_file_paths");
    g_auto(GStrv) texts = read_text_attribute(self->file, "game_file_texts");
    hs_game_files_t *files = self->sources->game_files = hs_game_files_new();
    self->sources->game = g_strdup(game[0]);
    files->version = version[0] != NULL ? g_utf8_make_valid(version[0], -1) : NULL;
    self->damaged |= g_strv_length(roles) != g_strv_length(paths) ||
                     g_strv_length(roles) != g_strv_length(texts);
    for (size_t i = 0; !self->damaged && roles[i] != NULL; i++) {
        hs_game_role_t role = 0;
        while (hs_game_role_names[role] != NULL &&
               !g_str_equal(hs_game_role_names[role], roles[i])) {
            role++;
        }
        hs_game_files_add(files, role, paths[i])->text = g_strdup(texts[i]);
        self->damaged = hs_game_role_names[role] == NULL || !g_utf8_validate(texts[i], -1, NULL);
    }
}

static bool
read_study(hs_results_t *self, GError **error)
{
    g_auto(GStrv) scenario_path = read_text_attribute(self->file, "scenario_path");
    g_auto(GStrv) paths = read_text_attribute(self->file, "file_paths");
    g_auto(GStrv) texts = read_text_attribute(self->file, "file_texts");
    g_auto(GStrv) gene_paths = read_text_attribute(self->file, "gene_paths");
    self->damaged = !read_number_attribute(self->file, "seed", &self->seed) ||
                    scenario_path[0] == NULL || g_strv_length(paths) != g_strv_length(texts);
    for (size_t i = 0; !self->damaged && paths[i] != NULL; i++) {
        hs_sources_add(self->sources, paths[i], texts[i]);
        self->damaged = !g_utf8_validate(texts[i], -1, NULL);
    }
    read_game(self);
    self->sources->sealed = true;
    self->sources->stored_in = self->path;
    self->sources->from_0_1_0 = self->fingerprint == NULL;
    if (self->study == NULL && !self->damaged) {
        self->study = self->own_study = hs_study_load(
            scenario_path[0], (const char *const *) gene_paths, self->sources, NULL, error);
        g_prefix_error(error, "%s: its stored scenario cannot be read: ", self->path);
        if (self->study == NULL) {
            return false;
        }
        read_replicates(self);
    }
    return hs_results_check(self, error);
}

/* The axes that readers index by what the scenario says. */
static void
check_axes(hs_results_t *self, size_t point)
{
    const hs_scenario_t *scenario = self->study->points->pdata[point];
    const size_t expected[][2] = {
        { HS_AXIS_HERD, scenario->num_herds },
        { HS_AXIS_CHECK, scenario->checks->len },
        { HS_AXIS_STAGE, 2 },
        { HS_AXIS_NUMBER, scenario->bloodlines ? HS_NUM_NUMBERS : 0 },
        { HS_AXIS_HUE, scenario->bloodlines ? HS_NUM_HUES : 0 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        self->damaged |=
            hs_results_array(self, point, (hs_dataset_t) expected[i][0])->size != expected[i][1];
    }
    size_t records = hs_results_array(self, point, HS_AXIS_GENERATION)->size;
    self->damaged |= records == 0;
    /* By default, 0.1.0 recorded every generation of even the longest run. */
    if (self->own_study != NULL && records > scenario->generations) {
        ((hs_scenario_t *) self->own_study->points->pdata[point])->record_every = 1;
    }
}

hs_results_t *
hs_results_load(const char *path, const hs_study_t *study, const hs_schema_t *schemas,
                GError **error)
{
    g_autoptr(hs_results_t) self = g_new(hs_results_t, 1);
    *self = (hs_results_t){ .path = g_strdup(path), .study = study, .sources = hs_sources_new() };
    self->schemas = schemas;
    self->bytes = schemas != NULL ? hs_fd_open(path, HS_FD_READ) : -1;
    self->keys = g_string_chunk_new(1024);
    self->blocks =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) hs_array_free);
    if (!verify(self, error) || !open_file(self, error) || !read_study(self, error)) {
        return NULL;
    }
    self->arrays = g_new0(hs_array_t *, self->study->points->len * HS_NUM_DATASETS);
    for (size_t point = 0; point < self->study->points->len; point++) {
        check_axes(self, point);
    }
    return hs_results_check(self, error) ? g_steal_pointer(&self) : NULL;
}

void
hs_results_free(hs_results_t *self)
{
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; self->arrays != NULL && i < self->study->points->len * HS_NUM_DATASETS;
         i++) {
        hs_array_free(self->arrays[i]);
    }
    g_free(self->arrays);
    g_string_chunk_free(self->keys);
    g_hash_table_unref(self->blocks);
    hs_hid_clear(&self->file);
    hs_fd_close(self->bytes);
    g_clear_pointer(&self->own_study, hs_study_free);
    hs_sources_free(self->sources);
    g_free(self->path);
    g_free(self->version);
    g_free(self->fingerprint);
    g_free(self);
}

static hid_t
open_dataset(const hs_results_t *self, size_t point, hs_dataset_t dataset)
{
    g_autofree char *group = hs_h5_point_path(self->study, point);
    g_autofree char *path = g_build_path("/", group, hs_datasets[dataset].name, NULL);
    return H5Dopen2(self->file, path, H5P_DEFAULT);
}

/* 0 if it is absent, or longer than the file could hold. */
static hsize_t
axis_length(const hs_results_t *self, size_t point, hs_dataset_t axis)
{
    const hs_array_t *known = self->arrays[point * HS_NUM_DATASETS + axis];
    if (known != NULL || self->schemas != NULL) {
        return known != NULL ? known->size : self->schemas[point].lengths[axis];
    }
    g_auto(hs_hid_t) handle = open_dataset(self, point, axis);
    g_auto(hs_hid_t) space = H5Dget_space(handle);
    hssize_t length = H5Sget_simple_extent_npoints(space);
    hsize_t file_bytes = 0;
    H5Fget_filesize(self->file, &file_bytes);
    return length > 0 && (hsize_t) length <= file_bytes ? (hsize_t) length : 0;
}

/* Reads the box of the array's shape that starts at `start`. */
static bool
read_items(hid_t handle, const hs_dataset_info_t *info, const hsize_t *lengths, const size_t *start,
           hs_array_t *array)
{
    g_auto(hs_hid_t) selection = H5Dget_space(handle);
    hsize_t shape[HS_MAX_RANK];
    if (H5Sget_simple_extent_ndims(selection) != info->rank ||
        H5Sget_simple_extent_dims(selection, shape, NULL) < 0 ||
        memcmp(shape, lengths, (size_t) info->rank * sizeof *shape) != 0) {
        return false;
    }
    if (array->size == 0) {
        return true;
    }
    hsize_t corner[HS_MAX_RANK];
    for (int level = 0; level < info->rank; level++) {
        corner[level] = start[level];
        shape[level] = array->shape[level];
    }
    g_auto(hs_hid_t) memory = H5Screate_simple(info->rank, shape, NULL);
    H5Sselect_hyperslab(selection, H5S_SELECT_SET, corner, NULL, shape, NULL);
    if (info->item != HS_TEXT) {
        return H5Dread(handle, H5T_NATIVE_DOUBLE, memory, selection, H5P_DEFAULT, array->numbers) >=
               0;
    }
    g_auto(hs_hid_t) type = hs_h5_text_type();
    g_auto(hs_hid_t) transfer = hs_h5_text_transfer();
    bool ok = H5Dread(handle, type, memory, selection, transfer, array->texts) >= 0;
    adopt_texts(array->texts, ok ? array->size : 0, true);
    return ok;
}

/* A last defence for a file without a checksum. */
static bool
are_possible(hs_dataset_t dataset, const hs_array_t *array, const hs_scenario_t *scenario)
{
    const double *numbers = array->numbers;
    double most = hs_dataset_highest(dataset, scenario);
    double least = isinf(most) ? -INFINITY : 0;
    bool may_be_nan = hs_datasets[dataset].item == HS_REAL;
    for (size_t i = 0; i < array->size; i++) {
        bool rises = !hs_is_axis(dataset) || i == 0 || numbers[i] > numbers[i - 1];
        if (isnan(numbers[i]) ? !may_be_nan : !rises || numbers[i] < least || numbers[i] > most) {
            return false;
        }
    }
    return true;
}

static void
read_box(hs_results_t *self, size_t point, hs_dataset_t dataset, const hsize_t *lengths,
         const size_t *start, hs_array_t *array)
{
    const hs_dataset_info_t *info = &hs_datasets[dataset];
    g_auto(hs_hid_t) handle = open_dataset(self, point, dataset);
    if (handle < 0 && info->presence != HS_PRESENT_ALWAYS) {
        array->size = 0;
    } else if (!read_items(handle, info, lengths, start, array) ||
               !(self->trusted || info->item == HS_TEXT ||
                 are_possible(dataset, array, self->study->points->pdata[point]))) {
        self->damaged = true;
        for (size_t i = 0; i < array->size; i++) {
            if (info->item == HS_TEXT) {
                array->texts[i] = g_strdup("");
            } else {
                array->numbers[i] = 0;
            }
        }
    }
}

hs_array_t *
hs_results_box(hs_results_t *self, size_t point, hs_dataset_t dataset,
               const size_t start[HS_MAX_RANK], const size_t counts[HS_MAX_RANK])
{
    const hs_dataset_info_t *info = &hs_datasets[dataset];
    hs_array_t *array = g_new0(hs_array_t, 1);
    hsize_t lengths[HS_MAX_RANK];
    double size = 1;
    for (int level = 0; level < HS_MAX_RANK; level++) {
        lengths[level] = level < info->rank ? axis_length(self, point, info->axes[level]) : 1;
        array->shape[level] =
            (size_t) MIN(counts[level], lengths[level] - MIN(start[level], lengths[level]));
        size *= (double) array->shape[level];
    }
    /* What a size_t cannot hold must fail to be allocated, not wrap round. */
    array->size = (size_t) fmin(size, (double) PTRDIFF_MAX);
    if (info->item == HS_TEXT) {
        array->texts = g_new0(char *, array->size + 1);
    } else {
        array->numbers = g_new0(double, array->size + 1);
    }
    if (self->schemas != NULL &&
        hs_read_back(&self->schemas[point], self->bytes, dataset, start, array)) {
        return array;
    }
#pragma omp critical(hs_hdf5)
    read_box(self, point, dataset, lengths, start, array);
    return array;
}

hs_array_t *
hs_results_slice(hs_results_t *self, size_t point, hs_dataset_t dataset, size_t first, size_t count)
{
    return hs_results_box(self, point, dataset, (size_t[HS_MAX_RANK]){ first },
                          (size_t[]){ count, SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX });
}

const hs_array_t *
hs_results_array(hs_results_t *self, size_t point, hs_dataset_t dataset)
{
    hs_array_t **array = &self->arrays[point * HS_NUM_DATASETS + dataset];
    if (*array == NULL) {
        *array = hs_results_slice(self, point, dataset, 0, SIZE_MAX);
    }
    return *array;
}

bool
hs_results_readable(hs_results_t *self)
{
    for (size_t point = 0; point < self->study->points->len; point++) {
        for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS && !self->damaged; dataset++) {
            g_auto(hs_hid_t) handle = open_dataset(self, point, dataset);
            if (handle >= 0 && (hs_is_axis(dataset) || hs_datasets[dataset].item == HS_TEXT)) {
                hs_results_array(self, point, dataset);
            } else if (handle >= 0) {
                hs_array_free(hs_results_box(self, point, dataset, (size_t[HS_MAX_RANK]){ 0 },
                                             (size_t[]){ 1, 1, 1, 1, 1 }));
            }
        }
    }
    return !self->damaged;
}

bool
hs_results_fail_damaged(const char *path, GError **error)
{
    return hs_fail(error,
                   "%s is damaged: part of it is missing, cannot be read or cannot be right. Copy "
                   "it again, or repeat the run.",
                   path);
}

bool
hs_results_check(const hs_results_t *self, GError **error)
{
    return !self->damaged || hs_results_fail_damaged(self->path, error);
}
