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

/* An entry of a dimension scale's REFERENCE_LIST. */
typedef struct {
    hobj_ref_t dataset;
    int dimension;
} scale_use_t;

/* HDF5 is slow to make types and property lists, so all datasets share these. */
typedef struct {
    hid_t text, dimensions, scale_use;
    hid_t links, written, filled_in_place, transfer;
} tools_t;

static tools_t
tools_new(void)
{
    tools_t self = { hs_h5_text_type(),
                     H5Tvlen_create(H5T_STD_REF_OBJ),
                     H5Tcreate(H5T_COMPOUND, sizeof(scale_use_t)),
                     H5Pcreate(H5P_LINK_CREATE),
                     H5Pcreate(H5P_DATASET_CREATE),
                     .transfer = hs_h5_text_transfer() };
    H5Tinsert(self.scale_use, "dataset", offsetof(scale_use_t, dataset), H5T_STD_REF_OBJ);
    H5Tinsert(self.scale_use, "dimension", offsetof(scale_use_t, dimension), H5T_NATIVE_INT);
    H5Pset_create_intermediate_group(self.links, true);
    H5Pset_obj_track_times(self.written, false);
    self.filled_in_place = H5Pcopy(self.written);
    H5Pset_alloc_time(self.filled_in_place, H5D_ALLOC_TIME_EARLY);
    H5Pset_fill_time(self.filled_in_place, H5D_FILL_TIME_NEVER);
    return self;
}

static void
tools_clear(tools_t *self)
{
    hid_t *ids[] = { &self->text,    &self->dimensions,      &self->scale_use, &self->links,
                     &self->written, &self->filled_in_place, &self->transfer };
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        hs_hid_clear(ids[i]);
    }
}

typedef struct {
    const tools_t *tools;
    hs_schema_t *schema;
    hid_t group;
    hid_t handles[HS_NUM_DATASETS];
    hobj_ref_t references[HS_NUM_DATASETS];
} point_t;

/* Borrowed. */
static hid_t
item_type(const point_t *self, hs_dataset_t dataset)
{
    size_t bytes = self->schema->item_bytes[dataset];
    switch (hs_datasets[dataset].item) {
    case HS_TEXT:
        return self->tools->text;
    case HS_REAL:
        return bytes == sizeof(float) ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
    default:
        return bytes == 1   ? H5T_NATIVE_UINT8
               : bytes == 2 ? H5T_NATIVE_UINT16
               : bytes == 4 ? H5T_NATIVE_UINT32
                            : H5T_NATIVE_UINT64;
    }
}

static bool
write_labels(const point_t *self, hs_dataset_t dataset)
{
    const hs_schema_t *schema = self->schema;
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
    return length == 0 || H5Dwrite(self->handles[dataset], item_type(self, dataset), H5S_ALL,
                                   H5S_ALL, self->tools->transfer, of_texts ? texts : numbers) >= 0;
}

/* These two write the attributes of HDF5's Dimension Scale Specification. H5DSattach_scale would
 * write both anew for every axis of every dataset. */
static bool
list_dimensions(point_t *self, hs_dataset_t dataset)
{
    const hs_dataset_info_t *info = &hs_datasets[dataset];
    hvl_t scales[HS_MAX_RANK];
    for (int level = 0; level < info->rank; level++) {
        scales[level] = (hvl_t){ 1, &self->references[info->axes[level]] };
    }
    return add_attribute(self->handles[dataset], DIMENSION_LIST, self->tools->dimensions,
                         &(hsize_t){ (hsize_t) info->rank }, scales);
}

static bool
list_uses(const point_t *self, hs_dataset_t axis)
{
    scale_use_t uses[HS_NUM_DATASETS * HS_MAX_RANK];
    memset(uses, 0, sizeof uses); /* the padding goes into the file */
    hsize_t count = 0;
    for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        for (int level = 0; level < hs_datasets[dataset].rank; level++) {
            if (self->handles[dataset] > 0 && dataset != axis &&
                hs_datasets[dataset].axes[level] == axis) {
                uses[count].dataset = self->references[dataset];
                uses[count++].dimension = level;
            }
        }
    }
    return count == 0 ||
           add_attribute(self->handles[axis], REFERENCE_LIST, self->tools->scale_use, &count, uses);
}

/* Its axes must have been added. */
static bool
add_dataset(point_t *self, hs_dataset_t dataset)
{
    const hs_dataset_info_t *info = &hs_datasets[dataset];
    const tools_t *tools = self->tools;
    hsize_t shape[HS_MAX_RANK];
    for (int level = 0; level < info->rank; level++) {
        shape[level] = self->schema->lengths[info->axes[level]];
    }
    g_auto(hs_hid_t) space = H5Screate_simple(info->rank, shape, NULL);
    hid_t handle = self->handles[dataset] = H5Dcreate2(
        self->group, info->name, item_type(self, dataset), space, tools->links,
        hs_filled_in_place(dataset) ? tools->filled_in_place : tools->written, H5P_DEFAULT);
    if (hs_filled_in_place(dataset)) {
        self->schema->offsets[dataset] = H5Dget_offset(handle);
    }
    g_autofree char *name = g_path_get_basename(info->name);
    return H5Rcreate(&self->references[dataset], handle, ".", H5R_OBJECT, -1) >= 0 &&
           (info->fill != HS_FILL_LABELS || write_labels(self, dataset)) &&
           (hs_is_axis(dataset) ? H5DSset_scale(handle, name) >= 0
                                : list_dimensions(self, dataset));
}

static bool
add_point(hid_t file, const tools_t *tools, const hs_study_t *study, size_t point,
          hs_schema_t *schema)
{
    g_autofree char *path = hs_h5_point_path(study, point);
    bool swept = study->sweep_fields != NULL;
    g_auto(hs_hid_t) group = swept ? H5Gcreate2(file, path, tools->links, H5P_DEFAULT, H5P_DEFAULT)
                                   : H5Gopen2(file, path, H5P_DEFAULT);
    hsize_t num_fields = swept ? g_strv_length(study->sweep_fields) : 0;
    bool added = add_attribute(group, "replicates", H5T_NATIVE_UINT64, NULL,
                               &schema->model->scenario->replicates) &&
                 add_texts(group, "sweep_fields", study->sweep_fields, num_fields) &&
                 add_texts(group, "sweep_values", study->sweep_values->pdata[point], num_fields);
    point_t self = { tools, schema, .group = group };
    for (int axes = 1; axes >= 0; axes--) {
        for (hs_dataset_t dataset = 0; added && dataset < HS_NUM_DATASETS; dataset++) {
            added = hs_is_axis(dataset) != axes || schema->item_bytes[dataset] == 0 ||
                    add_dataset(&self, dataset);
        }
    }
    for (hs_dataset_t axis = 0; added && axis < HS_NUM_DATASETS; axis++) {
        added = !hs_is_axis(axis) || list_uses(&self, axis);
    }
    for (hs_dataset_t dataset = 0; dataset < HS_NUM_DATASETS; dataset++) {
        hs_hid_clear(&self.handles[dataset]);
    }
    return added;
}

bool
hs_lay_out(const char *path, const hs_study_t *study, const hs_sources_t *sources,
           hs_schema_t *schemas, uint64_t seed, const char *fingerprint,
           void (*placed)(void *data, size_t point), void *data, GError **error)
{
    g_auto(hs_hid_t) access = hs_h5_start();
    tools_t tools = tools_new();
    errno = 0;
    hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, access);
    bool made = file >= 0 && add_root_attributes(file, study, sources, seed) &&
                add_text(file, "fingerprint", fingerprint);
    for (size_t point = 0; made && point < study->points->len; point++) {
        made = add_point(file, &tools, study, point, &schemas[point]);
        if (made) {
            placed(data, point);
        }
    }
    made = hs_h5_close_written(file, made, error);
    tools_clear(&tools);
    return made;
}
