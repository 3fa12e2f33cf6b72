#include "core/stable/gathering.h"
#include "core/stable/horse_file.h"
#include "core/stable/save.h"
#include "core/system/files.h"
#include "core/text/words.h"

static void
horse_free(gpointer data)
{
    hs_stable_horse_t *horse = data;
    if (horse != NULL) {
        g_free(horse->name);
        g_free(horse->where);
        g_free(horse->epigenome);
        hs_description_clear(&horse->description);
        g_free(horse);
    }
}

static hs_stable_horse_t *
horse_new(const char *name)
{
    hs_stable_horse_t *horse = g_new0(hs_stable_horse_t, 1);
    horse->name = g_strdup(name);
    horse->parents[HS_SIRE] = horse->parents[HS_DAM] = HS_NO_PARENT;
    return horse;
}

bool
hs_gathering_has_room(const hs_gathering_t *self, size_t more, GError **error)
{
    return self->horses->len + more <= HS_MAX_STABLE_HORSES ||
           hs_fail(error,
                   "The stable has more than %s horses with their ancestors, which is the limit.",
                   hs_count_text(HS_MAX_STABLE_HORSES).text);
}

hs_stable_horse_t *
hs_gathering_add(hs_gathering_t *self, const char *name, hs_pedigree_entry_t entry, GError **error)
{
    if (!hs_gathering_has_room(self, 1, error)) {
        return NULL;
    }
    hs_stable_horse_t *horse = horse_new(name);
    horse->where = hs_pedigree_entry_where(&entry);
    horse->stallion = entry.stallion == 1;
    horse->owned = entry.count > 0;
    horse->pool = self->reading->pool;
    hs_pedigree_add(self->pedigree, entry);
    g_ptr_array_add(self->horses, horse);
    return horse;
}

/* All entries are of one list, so the pedigree's first horses are the entries, in their order. */
static bool
link_parents(hs_gathering_t *self, GError **error)
{
    if (!hs_pedigree_link(self->pedigree, self->findings, error)) {
        return false;
    }
    /* That note is for founders, whose parents are listed nowhere else. */
    hs_findings_remove(self->findings, "shared-parent");
    const GArray *relatives = self->pedigree->horses;
    if (relatives != NULL &&
        !hs_gathering_has_room(self, relatives->len - self->horses->len, error)) {
        return false;
    }
    for (size_t i = 0; relatives != NULL && i < relatives->len; i++) {
        const hs_relative_t *relative = &g_array_index(relatives, hs_relative_t, i);
        if (i == self->horses->len) {
            bool unnamed = g_str_equal(relative->name, "?");
            g_ptr_array_add(self->horses, horse_new(unnamed ? "unnamed" : relative->name));
        }
        hs_stable_horse_t *horse = self->horses->pdata[i];
        memcpy(horse->parents, relative->parents, sizeof(horse->parents));
    }
    return true;
}

/* Appends the horse after its ancestors. `places` holds each one's new place, and 1. */
static int32_t
place_horse(hs_gathering_t *self, int32_t index, int32_t *places, GPtrArray *placed)
{
    if (places[index] == 0) {
        hs_stable_horse_t *horse = g_steal_pointer(&self->horses->pdata[index]);
        for (int side = HS_SIRE; side <= HS_DAM; side++) {
            if (horse->parents[side] != HS_NO_PARENT) {
                horse->parents[side] = place_horse(self, horse->parents[side], places, placed);
            }
        }
        g_ptr_array_add(placed, horse);
        places[index] = (int32_t) placed->len;
    }
    return places[index] - 1;
}

static bool
place_horses(hs_gathering_t *self, GPtrArray *placed, GError **error)
{
    g_autofree bool *is_parent = g_new0(bool, self->horses->len);
    HS_FOR_EACH_POINTER (const hs_stable_horse_t, horse, self->horses) {
        for (int side = HS_SIRE; side <= HS_DAM; side++) {
            int32_t parent = horse->parents[side];
            if (parent != HS_NO_PARENT) {
                is_parent[parent] = true;
                ((hs_stable_horse_t *) self->horses->pdata[parent])->stallion = side == HS_SIRE;
            }
        }
    }
    g_autofree int32_t *places = g_new0(int32_t, self->horses->len);
    for (size_t i = 0; i < self->pedigree->entries->len; i++) {
        const hs_stable_horse_t *horse = self->horses->pdata[i];
        if (horse == NULL) {
            continue;
        }
        const hs_description_t *known = &horse->description;
        /* A game code without a sex is a mare's. */
        bool has_sex =
            g_array_index(self->pedigree->entries, hs_pedigree_entry_t, i).stallion >= 0 ||
            is_parent[i] || known->genotype.coded;
        if (has_sex) {
            place_horse(self, (int32_t) i, places, placed);
        } else if (horse->owned || known->look != NULL ||
                   hs_genotype_first_gene(&known->genotype, self->catalogue) != NULL) {
            return hs_fail(error, "%s: '%s' has no sex. Write mare or stallion in a 'sex' column.",
                           horse->where, hs_excerpt(horse->name).text);
        }
    }
    return true;
}

/* So that naming a horse's parents does not take its breed away, a parent that is only named has
 * the pool of its foals, if they agree. */
static void
hand_pools_up(const GPtrArray *horses, const hs_pool_t *fallback)
{
    for (size_t i = horses->len; i-- > 0;) {
        const hs_stable_horse_t *foal = horses->pdata[i];
        for (int side = HS_SIRE; side <= HS_DAM; side++) {
            hs_stable_horse_t *parent =
                foal->parents[side] != HS_NO_PARENT ? horses->pdata[foal->parents[side]] : NULL;
            if (parent != NULL && parent->where == NULL) {
                bool agreed = parent->pool == NULL || parent->pool == foal->pool;
                parent->pool = agreed ? foal->pool : fallback;
            }
        }
    }
}

static bool
complete_genotype(hs_stable_horse_t *horse, const hs_catalogue_t *catalogue, GError **error)
{
    hs_genotype_t *genotype = &horse->description.genotype;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        if (gene == catalogue->sex || (genotype->whole && !genotype->named[gene->index])) {
            hs_genotype_set(genotype, gene, hs_gene_default_pair(gene, horse->stallion));
        }
    }
    if (!hs_genotype_infer_sex(genotype, catalogue, error)) {
        g_prefix_error(error, "%s: ", horse->where);
        return false;
    }
    return true;
}

/* Owned horses have the first claim on a name; a namesake becomes "Rook (2)". */
static void
tell_namesakes_apart(const GPtrArray *horses)
{
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) namesakes = g_ptr_array_new();
    for (int owned = 1; owned >= 0; owned--) {
        HS_FOR_EACH_POINTER (hs_stable_horse_t, horse, horses) {
            if (horse->owned == owned &&
                !g_hash_table_insert(uses, hs_horse_name_key(horse->name), GINT_TO_POINTER(1))) {
                g_ptr_array_add(namesakes, horse);
            }
        }
    }
    HS_FOR_EACH_POINTER (hs_stable_horse_t, horse, namesakes) {
        g_autofree char *stem = horse->name;
        char *key = hs_horse_name_key(stem);
        int number = GPOINTER_TO_INT(g_hash_table_lookup(uses, key));
        horse->name = NULL;
        do {
            g_free(horse->name);
            horse->name = g_strdup_printf("%s (%d)", stem, ++number);
        } while (!g_hash_table_insert(uses, hs_horse_name_key(horse->name), GINT_TO_POINTER(1)));
        g_hash_table_insert(uses, key, GINT_TO_POINTER(number));
    }
}

static bool
gather_horse_file(hs_gathering_t *self, const char *path, GError **error)
{
    g_auto(hs_horse_file_t) file = { 0 };
    if (!hs_horse_file_read(self->catalogue, path, self->sources, self->findings, &file, error)) {
        return false;
    }
    bool stallion = false;
    hs_genotype_sex(&file.genotype, self->catalogue, &stallion);
    hs_pedigree_entry_t entry = {
        .names = hs_no_parentage(), .path = path, .stallion = stallion, .count = 1
    };
    entry.names.name = file.name;
    hs_stable_horse_t *horse = hs_gathering_add(self, file.name, entry, error);
    if (horse != NULL) {
        horse->description.genotype = file.genotype;
        horse->epigenome = g_steal_pointer(&file.epigenome);
    }
    return horse != NULL;
}

static bool
gather_folder(hs_gathering_t *self, const char *folder, GError **error)
{
    g_autofree char *world = g_build_filename(folder, "world", NULL);
    if (hs_is_save(world)) {
        return hs_fail(error, "%s: this folder only holds a save. Name its world: %s.", folder,
                       world);
    }
    g_autofree char *saves = g_build_filename(folder, "saves", NULL);
    g_auto(GStrv) paths = hs_sources_list(self->sources, folder, ".json", error);
    if (paths != NULL && (paths[0] == NULL || g_file_test(saves, G_FILE_TEST_IS_DIR))) {
        return hs_fail(error,
                       "%s: this is no world, and no folder of horse files (.json). A world's "
                       "folder holds level.dat, and lies in the game's 'saves'.",
                       folder);
    }
    bool read = paths != NULL;
    for (size_t i = 0; read && paths[i] != NULL; i++) {
        read = gather_horse_file(self, paths[i], error);
    }
    return read;
}

static bool
gather(hs_gathering_t *self, const char *const *paths, GError **error)
{
    size_t num_saves = 0;
    for (const char *const *path = paths; *path != NULL; path++) {
        for (const char *const *earlier = paths; earlier < path; earlier++) {
            if (hs_paths_alias(*earlier, *path)) {
                return hs_fail(error, "%s is given twice. Name each file once.", *path);
            }
        }
        bool is_save = hs_is_save(*path);
        if (is_save && num_saves++ > 0) {
            return hs_fail(error, "%s: horses of two worlds cannot meet. Name one save.", *path);
        }
        if (!(is_save                                      ? hs_gather_save
              : hs_sources_is_folder(self->sources, *path) ? gather_folder
              : hs_is_horse_file(*path)                    ? gather_horse_file
                                                           : hs_gather_table)(self, *path, error)) {
            return false;
        }
    }
    return self->reading->owner == NULL || num_saves > 0 ||
           hs_fail(error, "--owner picks a player's horses from a world's save, and this is none. "
                          "Leave it out.");
}

hs_stable_t *
hs_stable_read(hs_catalogue_t *catalogue, const char *const *paths,
               const hs_stable_reading_t *reading, hs_sources_t *sources, GPtrArray *findings,
               GError **error)
{
    g_autoptr(hs_stable_t) self = g_new(hs_stable_t, 1);
    self->horses = g_ptr_array_new_with_free_func(horse_free);
    self->pools = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free);
    g_autoptr(hs_pedigree_t) pedigree = hs_pedigree_new();
    g_autoptr(GPtrArray) unplaced = g_ptr_array_new_with_free_func(horse_free);
    hs_gathering_t gathering = { catalogue, reading,  sources,    findings,
                                 pedigree,  unplaced, self->pools };
    if (!gather(&gathering, paths, error) || !link_parents(&gathering, error) ||
        !place_horses(&gathering, self->horses, error)) {
        return NULL;
    }
    hand_pools_up(self->horses, reading->pool);
    HS_FOR_EACH_POINTER (hs_stable_horse_t, horse, self->horses) {
        if (!complete_genotype(horse, catalogue, error)) {
            return NULL;
        }
    }
    tell_namesakes_apart(self->horses);
    return g_steal_pointer(&self);
}

void
hs_stable_free(hs_stable_t *self)
{
    g_ptr_array_unref(self->horses);
    g_ptr_array_unref(self->pools);
    g_free(self);
}
