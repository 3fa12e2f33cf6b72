#include "core/spelling/gathered_horses.h"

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
    size_t num_pairs;
    kept_pair_t *pairs;
    GSList *tests; /* names in `texts` */
} kept_horse_t;

struct hs_gathering {
    GPtrArray *horses;
    GHashTable *by_name;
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

hs_gathering_t *
hs_gathering_new(void)
{
    hs_gathering_t self = { g_ptr_array_new_with_free_func(kept_horse_free),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            g_string_chunk_new(1 << 16), NULL };
    return g_memdup2(&self, sizeof self);
}

void
hs_gathering_free(hs_gathering_t *self)
{
    g_ptr_array_unref(self->horses);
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
    hs_reading_clear(&horse->reading);
    for (size_t i = 0; i < kept->num_pairs; i++) {
        const kept_pair_t *pair = &kept->pairs[i];
        hs_spelt_t spelt = { .gene = pair->gene,
                             .alleles = { pair->alleles[0], pair->alleles[1] },
                             .untested = pair->untested };
        hs_reading_add(&horse->reading, &spelt, NULL);
    }
}

static void
fill_name(hs_gathering_t *self, const char **kept, const char *name)
{
    if (*kept == NULL || **kept == '\0') {
        *kept = *name != '\0' ? g_string_chunk_insert(self->texts, name) : "";
    }
}

void
hs_gathering_recall(hs_gathering_t *self, hs_horse_row_t *horse)
{
    const char *name = *horse->names.name != '\0' ? horse->names.name : horse->names.id;
    if (*name != '\0' || self->latest == NULL) {
        g_autofree char *key = hs_horse_name_key(name);
        self->latest = g_hash_table_lookup(self->by_name, key);
        if (self->latest == NULL) {
            self->latest = g_new(kept_horse_t, 1);
            *self->latest = (kept_horse_t){ .line = horse->line, .count = 1 };
            g_ptr_array_add(self->horses, self->latest);
            g_hash_table_insert(self->by_name, g_steal_pointer(&key), self->latest);
        }
    }
    hs_parentage_t *names = &self->latest->names;
    fill_name(self, &names->name, horse->names.name);
    fill_name(self, &names->id, horse->names.id);
    for (size_t i = 0; i < HS_NUM_ANCESTORS; i++) {
        fill_name(self, &names->ancestors[i], horse->names.ancestors[i]);
    }
    unpack(self->latest, horse);
}

bool
hs_gathering_keep(hs_gathering_t *self, const hs_horse_row_t *horse, const char *test)
{
    kept_horse_t *kept = self->latest;
    const hs_reading_t *reading = &horse->reading;
    kept->count = horse->count;
    kept->gelded = horse->gelded;
    kept->num_pairs = reading->num_named;
    kept->pairs = g_renew(kept_pair_t, kept->pairs, kept->num_pairs);
    for (size_t i = 0; i < kept->num_pairs; i++) {
        size_t gene = reading->genes[i]->index;
        kept->pairs[i] = (kept_pair_t){ reading->genes[i],
                                        { reading->alleles[gene][0], reading->alleles[gene][1] },
                                        reading->untested[gene] };
    }
    char *name = g_string_chunk_insert_const(self->texts, test);
    if (g_slist_find(kept->tests, name) != NULL) {
        return false;
    }
    kept->tests = g_slist_prepend(kept->tests, name);
    return true;
}

bool
hs_gathering_at(const hs_gathering_t *self, size_t place, hs_horse_row_t *horse)
{
    if (place < self->horses->len) {
        unpack(self->horses->pdata[place], horse);
    }
    return place < self->horses->len;
}
