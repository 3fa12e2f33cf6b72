#include "core/pool/pool.h"

#include "core/horse/overwriting.h"

const char *const hs_spawn_time_names[] = { "any", "day", "night", NULL };

static void
count_group_clear(void *data)
{
    hs_count_group_t *self = data;
    for (size_t i = 0; i < self->num_loci; i++) {
        hs_table_unref(self->tables[i]);
    }
    g_free(self->genes);
    g_free(self->tables);
    g_free(self->counts);
}

hs_count_group_t *
hs_count_group_new(size_t capacity)
{
    hs_count_group_t *self = g_rc_box_new0(hs_count_group_t);
    self->genes = g_new0(const hs_gene_t *, capacity + 1);
    self->tables = g_new0(hs_pair_table_t *, capacity + 1);
    self->counts = g_new0(double, capacity + 1);
    return self;
}

void
hs_count_group_unref(hs_count_group_t *self)
{
    g_rc_box_release_full(self, count_group_clear);
}

/* The gene's place in the group, or the number of its loci. */
static size_t
find_locus(const hs_count_group_t *group, const hs_gene_t *gene)
{
    size_t place = 0;
    while (place < group->num_loci && group->genes[place] != gene) {
        place++;
    }
    return place;
}

static void
strain_free(void *data)
{
    hs_strain_t *self = data;
    for (size_t i = 0; i < HS_MAX_GENES; i++) {
        hs_table_unref(self->tables[i]);
    }
    g_ptr_array_unref(self->count_groups);
    g_array_unref(self->bands);
    g_free(self->name);
    g_free(self);
}

hs_pool_t *
hs_pool_new(const char *id, const char *name)
{
    hs_pool_t *self = g_new0(hs_pool_t, 1);
    self->id = g_strdup(id);
    self->name = g_strdup(name);
    self->strains = g_ptr_array_new_with_free_func(strain_free);
    self->biomes = g_new0(char *, 1);
    self->herd = (hs_herd_rules_t){
        .bachelor_chance = 0.3,
        .traditional = { .stallions = { .low = 1, .high = 1 }, .mares = { .high = 4 } },
        .bachelor = { .stallions = { .low = 1, .high = 64 } },
    };
    return self;
}

void
hs_pool_free(hs_pool_t *self)
{
    if (self != NULL) {
        g_ptr_array_unref(self->strains);
        g_strfreev(self->biomes);
        hs_node_free(self->file);
        g_free(self->rejection);
        g_free(self->short_key);
        g_free(self->unread);
        g_clear_pointer(&self->unknown, g_ptr_array_unref);
        g_free(self->id);
        g_free(self->name);
        g_free(self);
    }
}

hs_strain_t *
hs_pool_add_strain(hs_pool_t *self, const hs_strain_t *model, const char *name, double share)
{
    hs_strain_t *strain = model != NULL ? g_memdup2(model, sizeof(*model)) : g_new0(hs_strain_t, 1);
    strain->name = g_strdup(name);
    strain->share = share;
    strain->count_groups = g_ptr_array_new_with_free_func((GDestroyNotify) hs_count_group_unref);
    strain->bands =
        model != NULL ? g_array_copy(model->bands) : g_array_new(false, false, sizeof(hs_band_t));
    for (size_t i = 0; i < HS_MAX_GENES; i++) {
        hs_table_ref(strain->tables[i]);
    }
    for (size_t i = 0; model != NULL && i < model->count_groups->len; i++) {
        g_ptr_array_add(strain->count_groups, g_rc_box_acquire(model->count_groups->pdata[i]));
    }
    g_ptr_array_add(self->strains, strain);
    return strain;
}

static hs_pair_table_t *
wild_table(const hs_gene_t *gene)
{
    bool drawn =
        gene->kind != HS_KIND_SEX && gene->kind != HS_KIND_EYE && gene->kind != HS_KIND_PLAIN;
    return drawn ? gene->founders : NULL;
}

hs_pool_t *
hs_pool_wild(const hs_catalogue_t *catalogue)
{
    hs_pool_t *self = hs_pool_new("wild", "Wild (Feral Mixed)");
    self->wild = true;
    hs_strain_t *strain = hs_pool_add_strain(self, NULL, NULL, 1);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        strain->tables[gene->index] = hs_table_ref(wild_table(gene));
    }
    return self;
}

hs_pool_t *
hs_pool_plain(void)
{
    hs_pool_t *self = hs_pool_new("plain", "Plain");
    hs_pool_add_strain(self, NULL, NULL, 1);
    return self;
}

hs_pool_t *
hs_pool_mix(hs_pool_t *const *pools, const double *weights, size_t num_pools)
{
    hs_pool_t *self = hs_pool_new("mix", "Mixed breeds");
    double total = 0;
    for (size_t i = 0; i < num_pools; i++) {
        total += MAX(weights[i], 0);
        if (self->unread == NULL && weights[i] > 0) {
            self->unread = g_strdup(pools[i]->unread);
        }
        if (self->rejection == NULL && weights[i] > 0 && pools[i]->rejection != NULL) {
            self->rejection =
                num_pools > 1 ? g_strdup_printf("in %s, %s", pools[i]->name, pools[i]->rejection)
                              : g_strdup(pools[i]->rejection);
        }
    }
    for (size_t i = 0; i < num_pools; i++) {
        for (size_t s = 0; weights[i] > 0 && s < pools[i]->strains->len; s++) {
            const hs_strain_t *strain = hs_pool_strain(pools[i], s);
            g_autofree char *name = g_strjoin(": ", pools[i]->name, strain->name, NULL);
            hs_pool_add_strain(self, strain, name, strain->share * (weights[i] / total));
            self->wild = self->wild || pools[i]->wild;
        }
    }
    return self;
}

hs_pool_t *
hs_pool_copy(const hs_pool_t *self)
{
    return hs_pool_mix((hs_pool_t *const *) &self, &(double){ 1 }, 1);
}

/* The other loci keep their joint odds: k of them are set when k were and this one was not, or
 * when k + 1 were and it was. Returns the chance of the ways that are kept. */
static double
leave_count_groups(hs_strain_t *strain, const hs_gene_t *gene, bool if_unset, bool if_set)
{
    for (unsigned i = 0; i < strain->count_groups->len; i++) {
        const hs_count_group_t *group = g_ptr_array_index(strain->count_groups, i);
        size_t place = find_locus(group, gene), size = group->num_loci;
        if (place == size) {
            continue;
        }
        g_autoptr(hs_count_group_t) rest = hs_count_group_new(size - 1);
        double chance = 0;
        for (size_t k = 0; k < size; k++) {
            rest->counts[k] = (if_unset * group->counts[k] * (double) (size - k) +
                               if_set * group->counts[k + 1] * (double) (k + 1)) /
                              (double) size;
            chance += rest->counts[k];
            if (k != place) {
                rest->genes[rest->num_loci] = group->genes[k];
                rest->tables[rest->num_loci++] = hs_table_ref(group->tables[k]);
            }
        }
        for (size_t k = 0; k < size && if_set != if_unset && chance > 0; k++) {
            rest->counts[k] /= chance;
        }
        if (!if_unset) {
            strain->tables[gene->index] = hs_table_ref(group->tables[place]);
        }
        if (size > 1) {
            g_ptr_array_add(strain->count_groups, g_steal_pointer(&rest));
        }
        g_ptr_array_remove_index(strain->count_groups, i);
        return chance;
    }
    return if_unset;
}

void
hs_strain_settle_group(hs_strain_t *self, const hs_gene_t *gene, bool set)
{
    self->share *= leave_count_groups(self, gene, !set, set);
}

void
hs_pool_set_table(hs_pool_t *self, const hs_gene_t *gene, hs_pair_table_t *table)
{
    HS_FOR_EACH_POINTER (hs_strain_t, strain, self->strains) {
        hs_pair_table_t *earlier = strain->tables[gene->index];
        strain->tables[gene->index] = hs_table_ref(table);
        g_clear_pointer(&earlier, hs_table_unref);
        leave_count_groups(strain, gene, true, true);
        if (gene->kind == HS_KIND_BODY_STAT) {
            strain->stats[gene->stat].given = false;
        }
    }
}

static void
add_rows(const GArray *rows, double weight, double *shares)
{
    HS_FOR_EACH (const hs_pair_share_t, row, rows) {
        shares[row->pair] += weight * row->share;
    }
}

static void
add_strain_shares(const hs_strain_t *self, const hs_gene_t *gene, bool stallion, double weight,
                  double *shares)
{
    const hs_pair_table_t *table = self->tables[gene->index];
    double set = table != NULL;
    double unset = 1 - set;
    for (size_t i = 0; table == NULL && i < self->count_groups->len; i++) {
        const hs_count_group_t *group = g_ptr_array_index(self->count_groups, i);
        size_t place = find_locus(group, gene);
        if (place < group->num_loci) {
            table = group->tables[place];
            unset = 0; /* summed too, so that a locus that is always set leaves exactly nothing */
            for (size_t k = 0; k <= group->num_loci; k++) {
                if (group->counts[k] > 0) {
                    double part = (double) k / (double) group->num_loci;
                    set += group->counts[k] * part;
                    unset += group->counts[k] * (1 - part);
                }
            }
        }
    }
    const hs_gene_t *earlier = table != NULL ? hs_table_depends_on(table) : NULL;
    if (earlier != NULL) {
        g_autofree double *given = g_new0(double, earlier->num_pairs);
        add_strain_shares(self, earlier, stallion, weight * set, given);
        for (size_t pair = 0; pair < earlier->num_pairs; pair++) {
            add_rows(hs_table_rows(table, (hs_pair_t) pair), given[pair], shares);
        }
    } else if (table != NULL) {
        add_rows(hs_table_rows(table, 0), weight * set, shares);
    }
    shares[hs_gene_default_pair(gene, stallion)] += weight * unset;
}

void
hs_pool_pair_shares(const hs_pool_t *self, const hs_gene_t *gene, bool stallion, double *shares)
{
    memset(shares, 0, gene->num_pairs * sizeof(*shares));
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, self->strains) {
        add_strain_shares(strain, gene, stallion, strain->share, shares);
    }
}

void
hs_wild_mare_shares(const hs_gene_t *gene, double *shares)
{
    g_autoptr(hs_pool_t) wild = hs_pool_plain();
    for (const hs_gene_t *read = gene; read != NULL && wild_table(read) != NULL;
         read = hs_table_depends_on(read->founders)) {
        hs_pool_set_table(wild, read, read->founders);
    }
    hs_pool_pair_shares(wild, gene, false, shares);
}

GPtrArray *
hs_pool_possible_pairs(const hs_pool_t *self, const hs_catalogue_t *catalogue, const bool *wanted,
                       bool stallion)
{
    GPtrArray *possible = g_ptr_array_new_with_free_func(g_free);
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        g_ptr_array_add(possible, wanted[g] ? g_new(bool, gene->num_pairs) : NULL);
        if (wanted[g]) {
            g_autofree double *shares = g_new(double, gene->num_pairs);
            hs_pool_pair_shares(self, gene, stallion, shares);
            for (size_t pair = 0; pair < gene->num_pairs; pair++) {
                ((bool *) possible->pdata[g])[pair] = shares[pair] > 0;
            }
        }
    }
    return possible;
}

static void
draw_pair(const hs_gene_t *gene, const hs_pair_table_t *table, hs_random_t *random,
          hs_horse_t *horse)
{
    const hs_gene_t *earlier = hs_table_depends_on(table);
    const GArray *rows = hs_table_rows(table, earlier != NULL ? horse->pairs[earlier->index] : 0);
    double left = hs_random_uniform(random);
    for (size_t i = 0; i < rows->len && left >= 0; i++) {
        const hs_pair_share_t *row = &g_array_index(rows, hs_pair_share_t, i);
        horse->pairs[gene->index] = row->pair;
        left -= row->share;
    }
}

static void
draw_count_group(const hs_count_group_t *group, hs_random_t *random, hs_horse_t *horse)
{
    size_t wanted = 0;
    double left = hs_random_uniform(random);
    for (size_t k = 0; k <= group->num_loci && left >= 0; k++) {
        wanted = group->counts[k] > 0 ? k : wanted;
        left -= group->counts[k];
    }
    /* Taking each locus with the chance wanted / remaining makes every choice equally likely. */
    for (size_t i = 0; wanted > 0; i++) {
        if (hs_random_below(random, group->num_loci - i) < wanted) {
            draw_pair(group->genes[i], group->tables[i], random, horse);
            wanted--;
        }
    }
}

uint32_t
hs_pool_draw_strain(const hs_pool_t *self, hs_random_t *random)
{
    uint32_t place = 0;
    double left = hs_random_uniform(random) - hs_pool_strain(self, 0)->share;
    while (place + 1 < self->strains->len && left >= 0) {
        left -= hs_pool_strain(self, ++place)->share;
    }
    return place;
}

const hs_strain_t *
hs_pool_draw_pairs(const hs_pool_t *self, const hs_catalogue_t *catalogue, bool stallion,
                   hs_random_t *random, hs_horse_t *horse)
{
    const hs_strain_t *strain = hs_pool_strain(self, hs_pool_draw_strain(self, random));
    hs_horse_init(horse, catalogue, stallion);
    for (size_t i = 0; i < strain->count_groups->len; i++) {
        draw_count_group(g_ptr_array_index(strain->count_groups, i), random, horse);
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (strain->tables[gene->index] != NULL) {
            draw_pair(gene, strain->tables[gene->index], random, horse);
        }
    }
    return strain;
}

const hs_strain_t *
hs_pool_found(const hs_pool_t *self, const hs_catalogue_t *catalogue, bool stallion,
              hs_random_t *random, hs_horse_t *horse)
{
    const hs_strain_t *strain = hs_pool_draw_pairs(self, catalogue, stallion, random, horse);
    hs_horse_found_eyes(horse, catalogue->eyes, strain, random);
    return strain;
}
