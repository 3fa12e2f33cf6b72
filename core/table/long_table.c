#include "core/table/long_table.h"

#include "core/text/words.h"

typedef struct {
    const hs_gene_t *gene;
    hs_allele_t alleles[2];
    hs_allele_bits_t untested;
} kept_pair_t;

typedef struct {
    int line;
    hs_parentage_t names;
    uint64_t count;
    bool gelded;
    const hs_rule_t *look;
    const char *look_name, *breed, *group;
    bool has_namesake;
    size_t num_pairs;
    kept_pair_t *pairs;
    GSList *tests; /* names in `texts` */
} kept_horse_t;

struct hs_long_table {
    GPtrArray *horses;
    GHashTable *by_id, *by_name; /* a name leads to the last horse that a row gave it */
    GStringChunk *texts;
    kept_horse_t *latest;
};

static void
kept_horse_free(gpointer data)
{
    kept_horse_t *horse = data;
    g_free(horse->pairs);
    g_slist_free(horse->tests);
    g_free(horse);
}

hs_long_table_t *
hs_long_table_new(void)
{
    hs_long_table_t self = { g_ptr_array_new_with_free_func(kept_horse_free),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             g_string_chunk_new(1 << 16), NULL };
    return g_memdup2(&self, sizeof self);
}

void
hs_long_table_free(hs_long_table_t *self)
{
    g_ptr_array_unref(self->horses);
    g_hash_table_unref(self->by_id);
    g_hash_table_unref(self->by_name);
    g_string_chunk_free(self->texts);
    g_free(self);
}

static void
unpack(const kept_horse_t *kept, hs_horse_row_t *horse)
{
    horse->line = kept->line;
    horse->names = kept->names;
    horse->count = kept->count;
    horse->gelded = kept->gelded;
    horse->look = kept->look;
    horse->look_name = kept->look_name;
    horse->breed = kept->breed;
    horse->group = kept->group;
    hs_genotype_clear(&horse->genotype);
    HS_FOR_EACH_OF (const kept_pair_t, pair, kept->pairs, kept->num_pairs) {
        hs_parsed_pair_t parsed = { .gene = pair->gene,
                                    .alleles = { pair->alleles[0], pair->alleles[1] },
                                    .untested = pair->untested };
        hs_genotype_add(&horse->genotype, &parsed, NULL);
    }
}

static void
fill_name(hs_long_table_t *self, const char **kept, const char *name)
{
    if (**kept == '\0' && *name != '\0') {
        *kept = g_string_chunk_insert(self->texts, name);
    }
}

static bool
find_horse(hs_long_table_t *self, const hs_horse_row_t *row, GError **error)
{
    g_autofree char *id = *row->names.id != '\0' ? hs_horse_name_key(row->names.id) : NULL;
    g_autofree char *name = *row->names.name != '\0' ? hs_horse_name_key(row->names.name) : NULL;
    kept_horse_t *named = name != NULL ? g_hash_table_lookup(self->by_name, name) : NULL;
    kept_horse_t *horse = id != NULL     ? g_hash_table_lookup(self->by_id, id)
                          : name != NULL ? named
                                         : self->latest;
    if (id == NULL && named != NULL && named->has_namesake && named != self->latest) {
        return hs_fail(error, "Several horses are named '%s'. Give this row its ID.",
                       hs_excerpt(row->names.name).text);
    }
    if (horse == NULL && named != NULL && *named->names.id == '\0') {
        horse = named;
    } else if (horse == NULL) {
        horse = g_new(kept_horse_t, 1);
        *horse = (kept_horse_t){
            .line = row->line, .names = hs_no_parentage(), .count = 1, .breed = "", .group = ""
        };
        g_ptr_array_add(self->horses, horse);
    }
    if (name != NULL && horse != named) {
        g_autofree char *earlier = hs_horse_name_key(horse->names.name);
        if (*earlier != '\0' && !g_str_equal(earlier, name)) {
            return hs_fail(error,
                           "The ID '%s' is '%s' here, but '%s' in an earlier row. Give "
                           "each horse an ID of its own, or ignore that column.",
                           hs_excerpt(row->names.id).text, hs_excerpt(row->names.name).text,
                           hs_excerpt(horse->names.name).text);
        }
        horse->has_namesake |= named != NULL;
        g_hash_table_insert(self->by_name, g_steal_pointer(&name), horse);
    }
    if (id != NULL && *horse->names.id == '\0') {
        g_hash_table_insert(self->by_id, g_steal_pointer(&id), horse);
    }
    self->latest = horse;
    return true;
}

bool
hs_long_table_has_namesake(const hs_long_table_t *self)
{
    return self->latest->has_namesake;
}

bool
hs_long_table_recall(hs_long_table_t *self, hs_horse_row_t *horse, GError **error)
{
    if (!find_horse(self, horse, error)) {
        return false;
    }
    hs_parentage_t *names = &self->latest->names;
    fill_name(self, &names->name, horse->names.name);
    fill_name(self, &names->id, horse->names.id);
    for (size_t i = 0; i < HS_MAX_ALIASES; i++) {
        fill_name(self, &names->aliases[i], horse->names.aliases[i]);
    }
    for (size_t i = 0; i < HS_NUM_ANCESTORS; i++) {
        fill_name(self, &names->ancestors[i], horse->names.ancestors[i]);
    }
    fill_name(self, &self->latest->breed, horse->breed);
    fill_name(self, &self->latest->group, horse->group);
    unpack(self->latest, horse);
    return true;
}

bool
hs_long_table_keep(hs_long_table_t *self, const hs_horse_row_t *horse, const char *test)
{
    kept_horse_t *kept = self->latest;
    const hs_genotype_t *genotype = &horse->genotype;
    kept->count = horse->count;
    kept->gelded = horse->gelded;
    kept->look = horse->look;
    kept->look_name = horse->look_name;
    kept->num_pairs = genotype->num_named;
    kept->pairs = g_renew(kept_pair_t, kept->pairs, kept->num_pairs);
    for (size_t i = 0; i < kept->num_pairs; i++) {
        size_t gene = genotype->genes[i]->index;
        kept->pairs[i] = (kept_pair_t){ genotype->genes[i],
                                        { genotype->alleles[gene][0], genotype->alleles[gene][1] },
                                        genotype->untested[gene] };
    }
    char *name = g_string_chunk_insert_const(self->texts, test);
    if (g_slist_find(kept->tests, name) != NULL) {
        return false;
    }
    kept->tests = g_slist_prepend(kept->tests, name);
    return true;
}

bool
hs_long_table_at(const hs_long_table_t *self, size_t place, hs_horse_row_t *horse)
{
    if (place < self->horses->len) {
        unpack(self->horses->pdata[place], horse);
    }
    return place < self->horses->len;
}
