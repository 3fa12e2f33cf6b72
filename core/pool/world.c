#include "core/pool/world.h"

#include "core/text/share.h"

/* The weights of the game's two spawn entries. */
static const double PACK_WEIGHT = 10, LONER_WEIGHT = 1;

/* Every gene that a magical herd can get, with its pairs equally likely. */
static hs_count_group_t *
all_magic(const hs_catalogue_t *catalogue)
{
    hs_count_group_t *all = hs_count_group_new(catalogue->genes->len);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        g_autofree bool *pairs = g_new(bool, gene->num_pairs);
        size_t count = hs_gene_magical_herd_pairs(gene, pairs);
        g_autofree hs_pair_share_t *rows = g_new(hs_pair_share_t, count);
        for (size_t pair = 0, row = 0; row < count; pair++) {
            if (pairs[pair]) {
                rows[row++] = (hs_pair_share_t){ (hs_pair_t) pair, 1 };
            }
        }
        if (count > 0) {
            all->genes[all->num_loci] = gene;
            all->tables[all->num_loci++] = hs_table_new(gene, NULL, rows, count);
        }
    }
    return all;
}

/* Those that the breed does not name; NULL if there are none. */
static hs_count_group_t *
breed_magic(const hs_pool_t *breed, const hs_count_group_t *all, double chance)
{
    bool named[HS_MAX_GENES] = { false };
    for (size_t s = 0; s < breed->strains->len; s++) {
        const hs_strain_t *strain = hs_pool_strain(breed, s);
        for (size_t l = 0; l < all->num_loci; l++) {
            named[all->genes[l]->index] |= strain->tables[all->genes[l]->index] != NULL;
        }
        for (size_t i = 0; i < strain->count_groups->len; i++) {
            const hs_count_group_t *group = strain->count_groups->pdata[i];
            for (size_t l = 0; l < group->num_loci; l++) {
                named[group->genes[l]->index] = true;
            }
        }
    }
    g_autoptr(hs_count_group_t) magic = hs_count_group_new(all->num_loci + 1);
    for (size_t l = 0; l < all->num_loci; l++) {
        if (!named[all->genes[l]->index]) {
            magic->genes[magic->num_loci] = all->genes[l];
            magic->tables[magic->num_loci++] = hs_table_ref(all->tables[l]);
        }
    }
    magic->counts[0] = 1 - chance;
    magic->counts[1] = chance;
    return magic->num_loci > 0 ? g_steal_pointer(&magic) : NULL;
}

hs_world_t *
hs_world_new(const hs_catalogue_t *catalogue, GPtrArray *breeds, const hs_wild_settings_t *settings)
{
    hs_world_t *self = g_new0(hs_world_t, 1);
    self->breeds = g_ptr_array_ref(breeds);
    self->settings = *settings;
    self->feral = hs_pool_wild(catalogue);
    g_free(self->feral->id);
    g_free(self->feral->name);
    self->feral->id = g_strdup("feral_mixed");
    self->feral->name = g_strdup("Feral Mixed");
    self->num_spawns = breeds->len + 2;
    self->spawns = g_new0(hs_spawn_t, self->num_spawns);
    g_autoptr(hs_count_group_t) all = all_magic(catalogue);
    self->num_magical_genes = all->num_loci;
    for (size_t i = 0; i <= breeds->len; i++) {
        const hs_pool_t *pool = i < breeds->len ? breeds->pdata[i] : self->feral;
        self->spawns[i] = (hs_spawn_t){ pool, .fewest = HS_SMALLEST_PACK, .most = HS_LARGEST_PACK };
        if (pool->magical_variant && settings->magical_chance > 0) {
            self->spawns[i].magic = breed_magic(pool, all, settings->magical_chance);
        }
    }
    self->spawns[breeds->len + 1] = (hs_spawn_t){ self->feral, .fewest = 1, .most = 1 };
    return self;
}

void
hs_world_free(hs_world_t *self)
{
    if (self != NULL) {
        for (size_t i = 0; i < self->num_spawns; i++) {
            g_clear_pointer(&self->spawns[i].magic, hs_count_group_unref);
        }
        g_free(self->spawns);
        hs_pool_free(self->feral);
        g_ptr_array_unref(self->breeds);
        g_free(self->biome);
        g_free(self);
    }
}

bool
hs_breed_spawns_in(const hs_pool_t *breed, const hs_biome_t *biome)
{
    return breed->allows_wild && breed->spawn_weight > 0 &&
           hs_biome_is_listed(biome, breed->biomes);
}

/* Adds the packs of one hour to the spawns' chances. `here` is by breed. */
static void
add_packs(hs_world_t *self, const bool *here, bool feral, hs_spawn_time_t time)
{
    size_t count = self->breeds->len;
    g_autofree double *weights = g_new0(double, count + 1);
    long double total = 0; /* which no sum of doubles overflows */
    for (size_t i = 0; i < count; i++) {
        const hs_pool_t *breed = self->spawns[i].pool;
        if (here[i] && (breed->spawn_time == HS_ANY_TIME || breed->spawn_time == time)) {
            total += weights[i] = breed->spawn_weight;
        }
    }
    if (feral) {
        total += weights[count] = total > 0 ? self->settings.feral_herd_weight : 1;
    }
    for (size_t i = 0; total > 0 && i <= count; i++) {
        self->spawns[i].chance += PACK_WEIGHT * (double) (weights[i] / total);
    }
}

static void
add_biome(hs_world_t *self, const hs_biome_t *biome)
{
    g_autofree bool *here = g_new0(bool, self->num_spawns);
    bool grass = biome->kind != HS_BIOME_NO_GRASS, packs = biome->kind == HS_BIOME_OF_PACKS;
    for (size_t i = 0; i < self->breeds->len; i++) {
        here[i] = hs_breed_spawns_in(self->spawns[i].pool, biome);
        packs |= here[i] && (grass || self->spawns[i].pool->has_spawn_ground);
    }
    char **allowed = self->settings.feral_biomes;
    bool feral = self->settings.feral_enabled &&
                 (allowed == NULL || *allowed == NULL || hs_biome_is_listed(biome, allowed));
    for (hs_spawn_time_t time = HS_DAY; time <= HS_NIGHT; time++) {
        if (self->place.time != HS_ANY_TIME && self->place.time != time) {
            continue;
        }
        if (packs) {
            add_packs(self, here, feral, time);
        }
        if (feral && grass && (packs || self->biome != NULL)) {
            self->spawns[self->num_spawns - 1].chance += LONER_WEIGHT;
        }
    }
}

/* From weights to chances, with the loners at the share that was asked for. */
static void
normalise(hs_world_t *self)
{
    hs_spawn_t *loners = &self->spawns[self->num_spawns - 1];
    double in_packs = 0, total = 0;
    for (const hs_spawn_t *spawn = self->spawns; spawn < loners; spawn++) {
        in_packs += spawn->chance * hs_spawn_mean_size(spawn);
    }
    if (self->place.feral_given && in_packs > 0) {
        for (hs_spawn_t *spawn = self->spawns; spawn < loners; spawn++) {
            spawn->chance *= 1 - self->place.feral;
        }
        loners->chance = self->place.feral * in_packs;
    }
    for (size_t i = 0; i < self->num_spawns; i++) {
        total += self->spawns[i].chance;
    }
    for (size_t i = 0; total > 0 && i < self->num_spawns; i++) {
        self->spawns[i].chance /= total;
    }
}

bool
hs_world_go(hs_world_t *self, const hs_place_t *place, GError **error)
{
    char *id = place->biome != NULL ? hs_biome_parse(place->biome, error) : NULL;
    if (place->biome != NULL && id == NULL) {
        return false;
    }
    self->place = *place;
    g_free(self->biome);
    self->place.biome = self->biome = id;
    for (size_t i = 0; i < self->num_spawns; i++) {
        self->spawns[i].chance = 0;
    }
    const hs_biome_t *known = id != NULL ? hs_biome_find(id) : NULL;
    self->unmapped = id != NULL && known == NULL;
    if (id != NULL) {
        add_biome(self, known != NULL ? known : &(hs_biome_t){ id, .kind = HS_BIOME_OF_LONERS });
    }
    for (const hs_biome_t *biome = hs_biomes; id == NULL && biome->id != NULL; biome++) {
        if (biome->analogues[0] == NULL) {
            add_biome(self, biome);
        }
    }
    normalise(self);
    return true;
}

bool
hs_world_check(const hs_world_t *self, GError **error)
{
    if (self->unmapped) {
        return hs_fail(error,
                       "cannot tell what spawns in %s: " HS_UNMAPPED_BIOME
                       ". Give the biome that is most like it.",
                       self->biome);
    }
    g_autofree char *place = hs_world_place_text(self);
    return hs_world_pack_size(self) > 0 ||
           hs_fail(error,
                   "no wild horse spawns %s: no breed can, and nor can Feral Mixed. 'herdsim "
                   "biome' lists the breeds by biome.",
                   place);
}

double
hs_world_pack_size(const hs_world_t *self)
{
    double size = 0;
    for (size_t i = 0; i < self->num_spawns; i++) {
        size += self->spawns[i].chance * hs_spawn_mean_size(&self->spawns[i]);
    }
    return size;
}

double
hs_world_horse_share(const hs_world_t *self, size_t spawn)
{
    double horses = self->spawns[spawn].chance * hs_spawn_mean_size(&self->spawns[spawn]);
    return horses > 0 ? horses / hs_world_pack_size(self) : 0;
}

double
hs_world_breed_share(const hs_world_t *self, size_t breed)
{
    double loners = breed == self->breeds->len ? hs_world_horse_share(self, breed + 1) : 0;
    return hs_summed_share(hs_world_horse_share(self, breed) + loners);
}

char *
hs_world_assumptions(const hs_world_t *self)
{
    bool timed = false, magical = false;
    for (const hs_spawn_t *spawn = self->spawns; spawn < self->spawns + self->num_spawns; spawn++) {
        timed |= spawn->chance > 0 && spawn->pool->spawn_time != HS_ANY_TIME;
        magical |= spawn->chance > 0 && spawn->magic != NULL;
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "This assumes %sthe mod's own spawns, each with ground to stand on",
                    self->of_folder ? "no breeds but these, and " : "");
    double loners = hs_world_horse_share(self, self->num_spawns - 1);
    if (loners == 1) {
        return g_string_free(g_string_append(text, ": lone Feral Mixed horses only."), false);
    }
    g_string_append_printf(text, ": packs of %d to %d, with %s of horses lone Feral Mixed",
                           HS_SMALLEST_PACK, HS_LARGEST_PACK, hs_percent_text(loners).text);
    if (magical) {
        g_string_append_printf(text,
                               "; %s of a breed's herds magical, by one of the %zu genes "
                               "loaded",
                               hs_percent_text(self->settings.magical_chance).text,
                               self->num_magical_genes);
    }
    if (timed && self->place.time == HS_ANY_TIME) {
        g_string_append(text, "; as many packs by night as by day");
    }
    for (size_t i = 0; i < self->breeds->len; i++) {
        const hs_pool_t *breed = self->breeds->pdata[i];
        if (breed->rejection != NULL && self->spawns[i].chance > 0) {
            g_string_append_printf(
                text, "; %s mended, as the game will not load its file as written", breed->name);
        }
    }
    if (self->biome == NULL) {
        g_string_append(text, "; each of Minecraft's biomes with packs visited equally");
    }
    return g_string_free(g_string_append_c(text, '.'), false);
}

char *
hs_world_place_text(const hs_world_t *self)
{
    bool timed = self->place.time != HS_ANY_TIME;
    return g_strconcat(self->biome != NULL ? "in " : "over all biomes",
                       self->biome != NULL ? hs_biome_name(self->biome) : "", timed ? " by " : NULL,
                       hs_spawn_time_names[self->place.time], NULL);
}

hs_pool_t *
hs_world_pool(const hs_world_t *self)
{
    g_autofree char *place = hs_world_place_text(self);
    g_autofree char *name = g_strconcat("Wild horses ", place, NULL);
    hs_pool_t *pool = hs_pool_new("world", name);
    for (size_t i = 0; i < self->num_spawns; i++) {
        const hs_spawn_t *spawn = &self->spawns[i];
        double share = hs_world_horse_share(self, i);
        for (size_t s = 0; share > 0 && s < spawn->pool->strains->len; s++) {
            const hs_strain_t *model = hs_pool_strain(spawn->pool, s);
            g_autofree char *label = g_strjoin(": ", spawn->pool->name, model->name, NULL);
            hs_strain_t *strain = hs_pool_add_strain(pool, model, label, model->share * share);
            pool->unread = pool->unread != NULL ? pool->unread : g_strdup(spawn->pool->unread);
            if (spawn->magic != NULL) {
                g_ptr_array_add(strain->count_groups, g_rc_box_acquire(spawn->magic));
            }
        }
    }
    return pool;
}

hs_pack_t
hs_world_draw_pack(const hs_world_t *self, hs_random_t *random)
{
    const hs_spawn_t *spawn = self->spawns;
    double left = hs_random_uniform(random);
    for (size_t i = 0; i < self->num_spawns && left >= 0; i++) {
        spawn = self->spawns[i].chance > 0 ? &self->spawns[i] : spawn;
        left -= self->spawns[i].chance;
    }
    return hs_spawn_draw(spawn, random);
}
