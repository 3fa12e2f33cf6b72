#include "analysis/odds/founders.h"

/* One gene's draw. */
typedef struct {
    const hs_gene_t *gene;
    hs_origin_t origin;
    const hs_lumped_locus_t *locus; /* NULL if it is only drawn because a table reads it */
    size_t offset;
    int reads;    /* the draw that its table depends on, or -1 */
    bool is_read; /* so each of its pairs is a component of its own */
    /* On the branch being walked. */
    bool chosen;
    hs_pair_t pair;
} draw_t;

typedef struct {
    const hs_gene_t *sex;
    bool stallions;
    GArray *draws;
    double *component;
    hs_mixture_t *mixture;
} walk_t;

static draw_t *
draw_at(const walk_t *walk, size_t index)
{
    return &g_array_index(walk->draws, draw_t, index);
}

/* Lists the gene after the one that its table reads, and returns its place. */
static int
plan_draw(walk_t *walk, const hs_strain_t *strain, const hs_gene_t *gene)
{
    for (size_t i = 0; i < walk->draws->len; i++) {
        if (draw_at(walk, i)->gene == gene) {
            return (int) i;
        }
    }
    draw_t draw = { .gene = gene, .origin = hs_strain_origin(strain, gene), .reads = -1 };
    const hs_gene_t *read = draw.origin.table ? hs_table_depends_on(draw.origin.table) : NULL;
    if (read && read != walk->sex) {
        draw.reads = plan_draw(walk, strain, read);
        draw_at(walk, draw.reads)->is_read = true;
    }
    g_array_append_val(walk->draws, draw);
    return (int) walk->draws->len - 1;
}

/* The chance that some given loci of a group are chosen and some given others are not. */
static double
pattern_chance(const hs_count_group_t *group, size_t chosen, size_t passed)
{
    size_t size = group->num_loci;
    double total = 0;
    for (size_t count = chosen; count + passed <= size; count++) {
        double chance = group->counts[count];
        for (size_t i = 0; i < chosen + passed && chance > 0; i++) {
            size_t ways = i < chosen ? count - i : size - count - (i - chosen);
            chance *= (double) ways / (double) (size - i);
        }
        total += chance;
    }
    return total;
}

/* The chance that a draw is, or is not, from its table, given the draws before it. */
static double
choice_chance(const walk_t *walk, size_t index, bool chosen)
{
    hs_origin_t origin = draw_at(walk, index)->origin;
    if (!origin.group) {
        return chosen == (origin.table != NULL);
    }
    size_t counts[2] = { 0, 0 };
    for (size_t i = 0; i < index; i++) {
        counts[draw_at(walk, i)->chosen] += draw_at(walk, i)->origin.group == origin.group;
    }
    return pattern_chance(origin.group, counts[1] + chosen, counts[0] + !chosen) /
           pattern_chance(origin.group, counts[1], counts[0]);
}

static void
set_shares(walk_t *walk, const draw_t *draw, const hs_pair_share_t *rows, size_t num_rows)
{
    if (!draw->locus) {
        return;
    }
    double *shares = walk->component + draw->offset;
    memset(shares, 0, hs_lumped_num_pairs(draw->locus) * sizeof(*shares));
    for (size_t i = 0; i < num_rows; i++) {
        shares[hs_lumped_pair_of(draw->locus, rows[i].pair)] += rows[i].share;
    }
}

static bool walk_from(walk_t *walk, size_t index, double weight);

static bool
walk_rows(walk_t *walk, size_t index, double weight)
{
    draw_t *draw = draw_at(walk, index);
    const hs_pair_share_t plain = { hs_gene_default_pair(draw->gene, walk->stallions), 1 };
    const hs_pair_share_t *rows = &plain;
    size_t num_rows = 1;
    if (draw->chosen) {
        hs_pair_t read = draw->reads < 0 ? hs_gene_default_pair(walk->sex, walk->stallions)
                                         : draw_at(walk, draw->reads)->pair;
        const GArray *table = hs_table_rows(draw->origin.table, read);
        rows = &g_array_index(table, hs_pair_share_t, 0);
        num_rows = table->len;
    }
    if (!draw->is_read) {
        set_shares(walk, draw, rows, num_rows);
        return walk_from(walk, index + 1, weight);
    }
    for (size_t i = 0; i < num_rows; i++) {
        draw->pair = rows[i].pair;
        set_shares(walk, draw, &(hs_pair_share_t){ draw->pair, 1 }, 1);
        if (!walk_from(walk, index + 1, weight * rows[i].share)) {
            return false;
        }
    }
    return true;
}

/* False once the mixture is too large. */
static bool
walk_from(walk_t *walk, size_t index, double weight)
{
    if (index == walk->draws->len) {
        walk->component[0] = weight;
        g_array_append_vals(walk->mixture->components, walk->component, 1);
        return walk->mixture->components->len * hs_mixture_width(walk->mixture) <= HS_MAX_MIXTURE;
    }
    for (int chosen = 0; chosen < 2; chosen++) {
        double chance = choice_chance(walk, index, chosen);
        draw_at(walk, index)->chosen = chosen;
        if (chance > 0 && !walk_rows(walk, index, weight * chance)) {
            return false;
        }
    }
    return true;
}

hs_mixture_t *
hs_mixture_founders(const hs_pool_t *pool, const hs_catalogue_t *catalogue,
                    const hs_lumped_locus_t *loci, size_t num_loci, bool stallions)
{
    g_autoptr(hs_mixture_t) mixture = hs_mixture_new(loci, num_loci, HS_HORSES);
    g_autoptr(GArray) draws = g_array_new(false, false, sizeof(draw_t));
    g_autofree double *component = g_new0(double, hs_mixture_width(mixture));
    walk_t walk = { catalogue->sex, stallions, draws, component, mixture };
    HS_FOR_EACH_POINTER (const hs_strain_t, strain, pool->strains) {
        g_array_set_size(draws, 0);
        for (size_t l = 0; l < num_loci; l++) {
            draw_t *draw = draw_at(&walk, plan_draw(&walk, strain, loci[l].gene));
            draw->locus = &loci[l];
            draw->offset = mixture->offsets[l];
        }
        if (!walk_from(&walk, 0, strain->share)) {
            return NULL;
        }
    }
    hs_mixture_merge(mixture);
    return g_steal_pointer(&mixture);
}
