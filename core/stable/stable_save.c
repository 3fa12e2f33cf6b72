/* A stable's horses from a world's save: the owner's living ones, and their ancestors. */
#include "core/game/game.h"
#include "core/stable/game_code.h"
#include "core/stable/gathering.h"
#include "core/stable/owners.h"
#include "core/text/words.h"

/* A horse that is kept, or a parent without a record. */
typedef struct {
    const char *id;
    const hs_saved_horse_t *record;
    bool owned;
    size_t foals[2];         /* of which it is the sire, and the dam */
    int stallion;            /* 1, 0, or -1 if not known */
    hs_genotype_t *genotype; /* NULL if it is not known */
} kept_t;

typedef struct {
    hs_gathering_t *gathering;
    const hs_save_t *save;
    hs_code_reader_t codes;
    GPtrArray *kept;
    GHashTable *by_id;
    GPtrArray *unseen, *stillborn, *uncoded, *misparented; /* names, for the warnings */
} picker_t;

static void
kept_free(gpointer kept)
{
    g_free(((kept_t *) kept)->genotype);
    g_free(kept);
}

/* A placeholder has an empty code, and a very early save has codes without keys. */
static void
read_genotype(picker_t *self, kept_t *kept)
{
    const hs_saved_horse_t *record = kept->record;
    if (strchr(record->code, '=') == NULL) {
        g_ptr_array_add(self->uncoded, (char *) record->name);
        kept->stallion =
            record->sex == NULL ? -1 : hs_among_names(record->sex, HS_NAMES("stallion", "male"));
        return;
    }
    bool stallion = false;
    kept->genotype = g_new0(hs_genotype_t, 1);
    hs_code_reader_read(&self->codes, record->code, kept->genotype, NULL);
    hs_code_reader_fit_sex(&self->codes, kept->genotype);
    hs_genotype_sex(kept->genotype, self->codes.catalogue, &stallion);
    kept->stallion = stallion;
}

static kept_t *
keep(picker_t *self, const char *id)
{
    kept_t *kept = g_hash_table_lookup(self->by_id, id);
    if (kept == NULL) {
        kept = g_new(kept_t, 1);
        *kept = (kept_t){ .id = id,
                          .record = g_hash_table_lookup(self->save->by_id, id),
                          .stallion = -1 };
        if (kept->record != NULL) {
            read_genotype(self, kept);
        }
        g_ptr_array_add(self->kept, kept);
        g_hash_table_insert(self->by_id, (char *) id, kept);
    }
    return kept;
}

/* A foal that died at birth has a record, and may never have been seen. */
static bool
is_stillborn(const kept_t *kept, const hs_catalogue_t *catalogue)
{
    hs_horse_t horse;
    return kept->record->whereabouts == HS_UNSEEN && kept->genotype != NULL &&
           hs_genotype_horse(kept->genotype, catalogue, false, &horse, NULL) &&
           hs_horse_fate(&horse, catalogue, HS_HEALTH_FULL, NULL) == HS_DIES_AT_BIRTH;
}

static bool
pick(picker_t *self, const GPtrArray *living, GError **error)
{
    if (!hs_gathering_has_room(self->gathering, living->len, error)) {
        return false;
    }
    HS_FOR_EACH_POINTER (const hs_saved_horse_t, record, living) {
        kept_t *kept = keep(self, record->id);
        kept->owned = !is_stillborn(kept, self->codes.catalogue);
        if (record->whereabouts == HS_UNSEEN) {
            g_ptr_array_add(kept->owned ? self->unseen : self->stillborn, (char *) record->name);
        }
    }
    for (size_t i = 0; i < self->kept->len; i++) {
        const hs_saved_horse_t *record = ((kept_t *) self->kept->pdata[i])->record;
        for (int side = HS_SIRE; record != NULL && side <= HS_DAM; side++) {
            if (record->parents[side] != NULL) {
                keep(self, record->parents[side])->foals[side]++;
            }
        }
        if (!hs_gathering_has_room(self->gathering, self->kept->len, error)) {
            return false;
        }
    }
    return true;
}

/* One without a record only matters as what relates its foals. */
static bool
matters(const kept_t *kept)
{
    return kept->record != NULL || kept->foals[HS_SIRE] + kept->foals[HS_DAM] > 1;
}

static bool
is_stallion(const kept_t *kept)
{
    return kept->stallion >= 0 ? kept->stallion : kept->foals[HS_SIRE] > kept->foals[HS_DAM];
}

static bool
add_horse(const picker_t *self, kept_t *kept, GError **error)
{
    const hs_saved_horse_t *record = kept->record;
    hs_pedigree_entry_t entry = { .names = hs_no_parentage(),
                                  .path = self->save->path,
                                  .stallion = is_stallion(kept),
                                  .count = kept->owned };
    entry.names.id = kept->id;
    entry.shown_as = record != NULL ? record->name : NULL;
    for (int side = HS_SIRE; record != NULL && side <= HS_DAM; side++) {
        const char *id = record->parents[side];
        const kept_t *parent = id != NULL ? g_hash_table_lookup(self->by_id, id) : NULL;
        if (parent != NULL && is_stallion(parent) != (side == HS_SIRE)) {
            g_ptr_array_add(self->misparented, (char *) record->name);
        } else if (parent != NULL && matters(parent)) {
            entry.names.ancestors[side] = id;
        }
    }
    g_autofree char *stand_in = record == NULL ? hs_name_by_id("unrecorded", kept->id) : NULL;
    hs_stable_horse_t *horse =
        hs_gathering_add(self->gathering, record != NULL ? record->name : stand_in, entry, error);
    if (horse != NULL && record != NULL) {
        horse->gelded = record->gelded;
        horse->epigenome = g_strdup(record->epigenome);
    }
    if (horse != NULL && kept->genotype != NULL) {
        horse->description.genotype = *kept->genotype;
        g_clear_pointer(&kept->genotype, g_free);
    }
    return horse != NULL;
}

static void
warn_of(const picker_t *self, const char *code, const char *what, const GPtrArray *names)
{
    hs_warn_of_names(self->gathering->findings, code, self->save->path, what, names);
}

bool
hs_gather_save(hs_gathering_t *self, const char *path, GError **error)
{
    g_autoptr(hs_save_t) save = hs_save_read(path, self->sources, self->findings, error);
    g_autoptr(GPtrArray) living =
        save != NULL ? hs_save_horses_of(save, self->reading->owner, self->findings, error) : NULL;
    if (living == NULL) {
        return false;
    }
    g_autofree char *world = hs_save_world(save);
    if (world != NULL) {
        hs_game_enter_world(self->catalogue, world, self->sources, self->findings);
    }
    g_auto(hs_code_reader_t) codes = hs_code_reader(self->catalogue, true);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(kept_free);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) unseen = g_ptr_array_new();
    g_autoptr(GPtrArray) stillborn = g_ptr_array_new();
    g_autoptr(GPtrArray) uncoded = g_ptr_array_new();
    g_autoptr(GPtrArray) misparented = g_ptr_array_new();
    picker_t picker = { self, save, codes, all, by_id, unseen, stillborn, uncoded, misparented };
    bool added = pick(&picker, living, error);
    for (size_t i = 0; added && i < all->len; i++) {
        added = !matters(all->pdata[i]) || add_horse(&picker, all->pdata[i], error);
    }
    if (!added) {
        g_prefix_error(error, "%s: ", save->path);
        return false;
    }
    hs_code_reader_report(&codes, save->path, self->findings);
    warn_of(&picker, "unseen-horse",
            "The save does not say whether these live, so they are taken to", unseen);
    warn_of(&picker, "unseen-horse",
            "These have a lethal pair and were never seen, so they are taken to have died at birth",
            stillborn);
    warn_of(&picker, "uncoded-horse",
            "These have no code that today's game reads, so nothing is known of their genes",
            uncoded);
    warn_of(&picker, "parent-of-wrong-sex",
            "These have a parent on record of the wrong sex, who is left out", misparented);
    return true;
}
