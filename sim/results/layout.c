#include "sim/results/layout.h"

#include <hdf5_hl.h>

#include "sim/results/h5.h"

/* One value if `count` is NULL. */
static bool
add_attribute(hid_t parent, const char *name, hid_t type, const hsize_t *count, const void *values)
{
    g_auto(hs_hid_t) space = H5Screate_simple(count != NULL, count, NULL);
    g_auto(hs_hid_t) attribute = H5Acreate2(parent, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    return H5Awrite(attribute, type, values) >= 0;
}

static bool
add_text(hid_t parent, const char *name, const char *text)
{
    g_auto(hs_hid_t) type = hs_h5_text_type();
    return add_attribute(parent, name, type, NULL, &text);
}

/* An empty list is left out. */
static bool
add_texts(hid_t parent, const char *name, void *texts, hsize_t count)
{
    g_auto(hs_hid_t) type = hs_h5_text_type();
    return count == 0 || add_attribute(parent, name, type, &count, texts);
}

static bool
add_game_attributes(hid_t file, const hs_sources_t *sources)
{
    const hs_game_files_t *game = sources->game_files;
    g_autoptr(GPtrArray) roles = g_ptr_array_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (size_t i = 0; i < game->list->len; i++) {
        const hs_game_file_t *entry = game->list->pdata[i];
        if (entry->used && entry->text != NULL) {
            g_ptr_array_add(roles, (char *) hs_game_role_names[entry->role]);
            g_ptr_array_add(paths, entry->path);
            g_ptr_array_add(texts, entry->text);
        }
    }
    return add_text(file, "game", sources->game) &&
           (game->version == NULL || add_text(file, "game_version", game->version)) &&
           add_texts(file, "game_file_roles", roles->pdata, roles->len) &&
           add_texts(file, "game_file_paths", paths->pdata, paths->len) &&
           add_texts(file, "game_file_texts", texts->pdata, texts->len);
}

static bool
add_root_attributes(hid_t file, const hs_study_t *study, const hs_sources_t *sources, uint64_t seed)
{
    unsigned scenario = 0;
    g_ptr_array_find_with_equal_func(sources->paths, study->path, g_str_equal, &scenario);
    return add_attribute(file, "format_version", H5T_NATIVE_INT, NULL,
                         &(int){ HS_FORMAT_VERSION }) &&
           add_text(file, "herdsim_version", HS_VERSION) &&
           add_attribute(file, "seed", H5T_NATIVE_UINT64, NULL, &seed) &&
           add_text(file, "name", study->name) && add_text(file, "scenario_path", study->path) &&
           add_text(file, "scenario", sources->texts->pdata[scenario]) &&
           add_texts(file, "file_paths", sources->paths->pdata, sources->paths->len) &&
           add_texts(file, "file_texts", sources->texts->pdata, sources->texts->len) &&
           add_texts(file, "gene_paths", study->gene_paths, g_strv_length(study->gene_paths)) &&
           (sources->game_files == NULL || add_game_attributes(file, sources));
}

static hid_t
item_type(const hs_schema_t *schema, hs_dataset_t dataset)
{
    size_t bytes = schema->item_bytes[dataset];
    switch (hs_datasets[dataset].item) {
    case HS_TEXT:
        return hs_h5_text_type();
    case HS_REAL:
        return H5Tcopy(bytes == sizeof(float) ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE);
    default:
        return H5Tcopy(bytes == 1   ? H5T_NATIVE_UINT8
                       : bytes == 2 ? H5T_NATIVE_UINT16
                       : bytes == 4 ? H5T_NATIVE_UINT32
                                    : H5T_NATIVE_UINT64);
    }
}

static bool
write_labels(hid_t handle, hid_t type, const hs_schema_t *schema, hs_dataset_t dataset)
{
    size_t length = schema->lengths[dataset];
    bool of_texts = hs_datasets[dataset].item == HS_TEXT;
    g_auto(GStrv) texts = of_texts ? g_new0(char *, length + 1) : NULL;
    g_autofree void *numbers = of_texts ? NULL : g_malloc_n(length, schema->item_bytes[dataset]);
    for (size_t i = 0; i < length; i++) {
        hs_axis_label_t label = hs_schema_label(schema, dataset, i);
        if (of_texts) {
            texts[i] = label.text;
        } else {
            hs_put_unsigned(numbers, schema->item_bytes[dataset], i, label.number);
        }
    }
    g_auto(hs_hid_t) transfer = hs_h5_text_transfer();
    return length == 0 ||
           H5Dwrite(handle, type, H5S_ALL, H5S_ALL, transfer, of_texts ? texts : numbers) >= 0;
}

/* `handles` holds those made so far, which must include its axes. */
static bool
add_dataset(hid_t group, hid_t links, hs_schema_t *schema, hs_dataset_t dataset, hid_t *handles)
{
    const hs_dataset_info_t *info = &hs_datasets[dataset];
    hsize_t shape[HS_MAX_RANK];
    for (int level = 0; level < info->rank; level++) {
        shape[level] = schema->lengths[info->axes[level]];
    }
    g_auto(hs_hid_t) space = H5Screate_simple(info->rank, shape, NULL);
    g_auto(hs_hid_t) type = item_type(schema, dataset);
    g_auto(hs_hid_t) creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_obj_track_times(creation, false);
    if (hs_filled_in_place(dataset)) {
        H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY);
        H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER);
    }
    hid_t handle = handles[dataset] =
        H5Dcreate2(group, info->name, type, space, links, creation, H5P_DEFAULT);
    bool added = handle >= 0 &&
                 (info->fill != HS_FILL_LABELS || write_labels(handle, type, schema, dataset));
    if (hs_filled_in_place(dataset)) {
        schema->offsets[dataset] = H5Dget_offset(handle);
    }
    if (hs_is_axis(dataset)) {
        g_autofree char *name = g_path_get_basename(info->name);
        return added && H5DSset_scale(handle, name) >= 0;
    }
    for (int level = 0; added && level < info->rank; level++) {
        added = H5DSattach_scale(handle, handles[info->axes[level]], (unsigned) level) >= 0;
    }
    return added;
}

static bool
add_point(hid_t file, const hs_study_t *study, size_t point, hs_schema_t *schema)
{
    g_auto(hs_hid_t) links = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_create_intermediate_group(links, true);
    g_autofree char *path = hs_h5_point_path(study, point);
    bool swept = study->sweep_fields != NULL;
    g_auto(hs_hid_t) group = swept ? H5Gcreate2(file, path, links, H5P_DEFAULT, H5P_DEFAULT)
                                   : H5Gopen2(file, path, H5P_DEFAULT);
    hsize_t num_fields = swept ? g_strv_length(study->sweep_fields) : 0;
    bool added = add_attribute(group, "replicates", H5T_NATIVE_UINT64, NULL,
                               &schema->model->scenario->replicates) &&
                 add_texts(group, "sweep_fields", study->sweep_fields, num_fields) &&
                 add_texts(group, "sweep_values", study->sweep_values->pdata[point], num_fields);
    hid_t handles[HS_NUM_DATASETS] = { 0 };
    for (int axes = 1; axes >= 0; axes--) {
        for (hs_dataset_t dataset = 0; added && dataset < HS_NUM_DATASETS; dataset++) {
            added = hs_is_axis(dataset) != axes || schema->item_bytes[dataset] == 0 ||
                    add_dataset(group, links, schema, dataset, handles);
        }
    }
    for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        hs_hid_clear(&handles[dataset]);
    }
    return added;
}

bool
hs_lay_out(const char *path, const hs_study_t *study, const hs_sources_t *sources,
           hs_schema_t *schemas, uint64_t seed, const char *fingerprint, GError **error)
{
    g_auto(hs_hid_t) access = hs_h5_start();
    errno = 0;
    hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, access);
    bool made = file >= 0 && add_root_attributes(file, study, sources, seed) &&
                add_text(file, "fingerprint", fingerprint);
    for (size_t point = 0; made && point < study->points->len; point++) {
        made = add_point(file, study, point, &schemas[point]);
    }
    return hs_h5_close_written(file, made, error);
}
