#include "analysis/odds/pack_odds.h"

#include "analysis/odds/diagram.h"
#include "analysis/odds/founders.h"
#include "core/catalogue/eye_cases.h"
#include "core/text/share.h"

#include <math.h>
#include <string.h>

hs_pack_odds_t *
hs_pack_odds_new(const hs_catalogue_t *catalogue, const hs_world_t *world)
{
    hs_pack_odds_t *self = g_new0(hs_pack_odds_t, 1);
    *self = (hs_pack_odds_t){ catalogue, world, g_new0(hs_association_t, catalogue->genes->len),
                              g_new(hs_pack_sexes_t, world->num_spawns),
                              g_new0(hs_sighting_t, world->num_spawns) };
    /* With every allele, and all genes in one block, one diagram serves every breed. */
    bool possible[HS_MAX_ALLELES];
    memset(possible, true, sizeof(possible));
    for (size_t g = 0; g < catalogue->genes->len; g++) {
        hs_lumped_init(&self->associations[g].locus, hs_gene_at(catalogue->genes, g), possible,
                       HS_HEALTH_OFF);
    }
    for (size_t i = 0; i < world->num_spawns; i++) {
        self->sexes[i] = hs_spawn_sexes(&world->spawns[i]);
    }
    return self;
}

void
hs_pack_odds_free(hs_pack_odds_t *self)
{
    if (self != NULL) {
        g_free(self->associations);
        g_free(self->sexes);
        g_free(self->of);
        g_free(self);
    }
}

/* The chance that a horse matches, and how that changes if a locus is set to one pair of classes,
 * which is what a magical herd does. `change` is laid out as a component of `horses`. One pass up
 * the diagram and one down give every locus and pair at once. */
static double
match(const hs_diagram_t *diagram, const hs_mixture_t *horses, double *change)
{
    hs_decision_t *const *nodes = (hs_decision_t *const *) diagram->nodes->pdata;
    size_t count = diagram->nodes->len;
    g_autofree double *yes = g_new0(double, count);
    g_autofree double *reached = g_new(double, count);
    yes[1] = 1;
    double total = 0;
    for (size_t c = 0; c < horses->components->len; c++) {
        const double *component = hs_mixture_at(horses, c);
        for (size_t i = 2; i < count; i++) {
            const double *shares = component + horses->offsets[nodes[i]->level];
            yes[i] = 0;
            for (size_t pair = 0; pair < nodes[i]->num_branches; pair++) {
                yes[i] += shares[pair] * yes[nodes[i]->next[pair]->index];
            }
        }
        total += component[0] * yes[diagram->holds->index];
        memset(reached, 0, count * sizeof(*reached));
        reached[diagram->holds->index] = component[0];
        for (size_t i = count; i-- > 2;) {
            size_t offset = horses->offsets[nodes[i]->level];
            for (size_t pair = 0; reached[i] > 0 && pair < nodes[i]->num_branches; pair++) {
                size_t next = nodes[i]->next[pair]->index;
                reached[next] += reached[i] * component[offset + pair];
                change[offset + pair] += reached[i] * (yes[next] - yes[i]);
            }
        }
    }
    return total;
}

/* Adds, with that weight, packs whose mares and stallions each match with these chances. */
static void
add_packs(hs_sighting_t *sum, double weight, const hs_spawn_t *spawn, const hs_pack_sexes_t *sexes,
          const double matches[2])
{
    /* The chance of at least one in so many, summed so that a rare one keeps its digits. */
    double some[2][HS_LARGEST_PACK + 1] = { 0 };
    for (int sex = 0; sex < 2; sex++) {
        for (unsigned n = 1; n <= spawn->most; n++) {
            some[sex][n] = some[sex][n - 1] + (1 - some[sex][n - 1]) * matches[sex];
        }
    }
    for (unsigned m = 0; m <= spawn->most; m++) {
        for (unsigned s = 0; m + s <= spawn->most; s++) {
            double chance = weight * sexes->of[m][s];
            sum->horse += chance * (m * matches[0] + s * matches[1]) / hs_spawn_mean_size(spawn);
            sum->pack += chance * (some[0][m] + (1 - some[0][m]) * some[1][s]);
        }
    }
}

/* What is left of a share that the change takes away is only rounding. */
static double
changed(double share, double change)
{
    return share + change < 1e-13 * share ? 0 : fmin(share + change, 1);
}

/* The chances that a mare and a stallion match, in one kind of pack. */
typedef struct {
    double weight;
    double matches[2];
} pack_kind_t;

/* A spawn's ordinary packs; those that are magical at a gene that is not read; and then the other
 * magical ones, by gene and pair. */
static GArray *
list_kinds(const hs_spawn_t *spawn, const bool *reads)
{
    const hs_count_group_t *magic = spawn->magic;
    GArray *kinds = g_array_set_size(g_array_new(false, true, sizeof(pack_kind_t)), 2);
    size_t unread = 0;
    for (size_t l = 0; magic != NULL && l < magic->num_loci; l++) {
        if (!reads[magic->genes[l]->index]) {
            unread++;
            continue;
        }
        HS_FOR_EACH (const hs_pair_share_t, row, hs_table_rows(magic->tables[l], 0)) {
            pack_kind_t kind = { .weight =
                                     magic->counts[1] / (double) magic->num_loci * row->share };
            g_array_append_val(kinds, kind);
        }
    }
    g_array_index(kinds, pack_kind_t, 0).weight = magic != NULL ? magic->counts[0] : 1;
    g_array_index(kinds, pack_kind_t, 1).weight =
        unread > 0 ? magic->counts[1] / (double) magic->num_loci * (double) unread : 0;
    return kinds;
}

/* Adds the diagram's chances, `weight` times, to each kind. `levels` is by gene index, and SIZE_MAX
 * for a gene that the diagram lacks. */
static bool
add_matches(const hs_pack_odds_t *self, const hs_spawn_t *spawn, const hs_diagram_t *diagram,
            const bool *reads, const size_t *levels, double weight, pack_kind_t *kinds)
{
    const hs_lumped_locus_t *loci = (const hs_lumped_locus_t *) (void *) diagram->loci->data;
    const hs_count_group_t *magic = spawn->magic;
    for (int sex = 0; sex < 2; sex++) {
        g_autoptr(hs_mixture_t) horses =
            hs_mixture_founders(spawn->pool, self->catalogue, loci, diagram->loci->len, sex);
        if (horses == NULL) {
            return false;
        }
        g_autofree double *change = g_new0(double, hs_mixture_width(horses));
        double usual = match(diagram, horses, change);
        pack_kind_t *kind = kinds;
        kind++->matches[sex] += weight * usual;
        kind++->matches[sex] += weight * usual;
        for (size_t l = 0; magic != NULL && l < magic->num_loci; l++) {
            if (!reads[magic->genes[l]->index]) {
                continue;
            }
            size_t level = levels[magic->genes[l]->index];
            HS_FOR_EACH (const hs_pair_share_t, row, hs_table_rows(magic->tables[l], 0)) {
                double step = level == SIZE_MAX
                                  ? 0
                                  : change[horses->offsets[level] +
                                           hs_lumped_pair_of(&loci[level], row->pair)];
                kind++->matches[sex] += weight * changed(usual, step);
            }
        }
    }
    return true;
}

static hs_sighting_t
sum_kinds(const hs_pack_odds_t *self, size_t index, const GArray *kinds)
{
    const hs_spawn_t *spawn = &self->world->spawns[index];
    const pack_kind_t *ordinary = &g_array_index(kinds, pack_kind_t, 0);
    hs_sighting_t sum = { 0 };
    add_packs(&sum, ordinary->weight, spawn, &self->sexes[index], ordinary->matches);
    sum.ordinary = sum.horse;
    double unchanged = 0;
    for (const pack_kind_t *kind = ordinary + 1; kind < ordinary + kinds->len; kind++) {
        if (kind->matches[0] == ordinary->matches[0] && kind->matches[1] == ordinary->matches[1]) {
            unchanged += kind->weight;
        } else if (kind->matches[0] + kind->matches[1] > 0) {
            add_packs(&sum, kind->weight, spawn, &self->sexes[index], kind->matches);
        }
    }
    add_packs(&sum, unchanged, spawn, &self->sexes[index], ordinary->matches);
    return sum;
}

bool
hs_pack_odds_ask(hs_pack_odds_t *self, const hs_rule_t *rule, bool any_place)
{
    g_autoptr(GArray) cases = hs_eye_cases(self->catalogue->eyes, rule, NULL);
    g_autoptr(GPtrArray) diagrams =
        g_ptr_array_new_with_free_func((GDestroyNotify) hs_diagram_free);
    g_autofree size_t *levels = g_new(size_t, (cases->len + 1) * HS_MAX_GENES);
    memset(levels, 0xFF, cases->len * HS_MAX_GENES * sizeof *levels);
    bool reads[HS_MAX_GENES] = { false };
    for (size_t c = 0; c < cases->len; c++) {
        hs_diagram_t *diagram =
            hs_diagram_new(self->associations, g_array_index(cases, hs_eye_case_t, c).rule, NULL);
        if (diagram == NULL) {
            return false;
        }
        g_ptr_array_add(diagrams, diagram);
        for (size_t level = 0; level < diagram->loci->len; level++) {
            size_t gene = hs_diagram_locus(diagram, level)->gene->index;
            levels[c * HS_MAX_GENES + gene] = level;
            reads[gene] = true;
        }
    }
    for (size_t i = 0; i < self->world->num_spawns; i++) {
        const hs_spawn_t *spawn = &self->world->spawns[i];
        self->of[i] = (hs_sighting_t){ 0 };
        if (!any_place && spawn->chance == 0) {
            continue;
        }
        g_autoptr(GArray) kinds = list_kinds(spawn, reads);
        for (size_t c = 0; c < cases->len; c++) {
            if (!add_matches(self, spawn, diagrams->pdata[c], reads, levels + c * HS_MAX_GENES,
                             g_array_index(cases, hs_eye_case_t, c).weight,
                             &g_array_index(kinds, pack_kind_t, 0))) {
                return false;
            }
        }
        self->of[i] = sum_kinds(self, i, kinds);
    }
    return true;
}

hs_sighting_t
hs_pack_odds_total(const hs_pack_odds_t *self)
{
    hs_sighting_t sum = { 0 };
    for (size_t i = 0; i < self->world->num_spawns; i++) {
        double share = hs_world_horse_share(self->world, i);
        sum.horse += share * self->of[i].horse;
        sum.ordinary += share * self->of[i].ordinary;
        sum.pack += self->world->spawns[i].chance * self->of[i].pack;
    }
    return (hs_sighting_t){ hs_summed_share(sum.horse), sum.ordinary, hs_summed_share(sum.pack) };
}

const hs_pool_t *
hs_pack_odds_source(const hs_pack_odds_t *self)
{
    const hs_world_t *world = self->world;
    hs_sighting_t total = hs_pack_odds_total(self);
    const hs_pool_t *source = NULL;
    double most = total.horse - total.ordinary, part = 0;
    for (size_t i = 0; i < world->num_spawns; i++) {
        /* Loners come after the herds of Feral Mixed, and count with them. */
        part = (i + 1 == world->num_spawns ? part : 0) +
               hs_world_horse_share(world, i) * self->of[i].ordinary;
        if (part > most) {
            most = part;
            source = world->spawns[i].pool;
        }
    }
    return source;
}
