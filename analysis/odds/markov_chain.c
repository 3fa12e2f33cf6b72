#include "analysis/odds/markov_chain.h"

/* Products of smaller chances would be subnormal, which is very slow. */
static const double NEGLIGIBLE = 1e-100;
/* In multiplications: making a node of a lattice, and working out one state's foals. */
static const double NODE_WORK = 5000, FOALS_WORK = 300;

typedef struct {
    hs_gametes_t gametes;
    size_t with[HS_MOST_CLASS_PAIRS]; /* the node with one more horse; 0 for a pair that none has */
} node_t;

/* The gametes that 0, 1, 2 and so on horses of one sex can have; from `first_full`, all of them. */
typedef struct {
    GArray *nodes;
    size_t first_full, num_full;
} lattice_t;

static node_t *
node_at(const lattice_t *self, size_t index)
{
    return &g_array_index(self->nodes, node_t, index);
}

static bool
can_occur(const hs_wf_model_t *model, bool stallion, size_t pair)
{
    const hs_gene_t *gene = model->locus.gene;
    hs_pair_t own = hs_lumped_example(&model->locus, (hs_pair_t) pair);
    bool fits_sex = !gene->sex_linked || hs_pair_copies(own, gene->placeholder) == stallion;
    return model->founders[stallion].of[pair] > 0 ||
           (model->lives[stallion].of[pair] > 0 && fits_sex);
}

static void
add_horse(lattice_t *self, const hs_wf_model_t *model, bool stallion)
{
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
    size_t end = self->nodes->len;
    for (size_t pair = 0; pair < model->num_pairs; pair++) {
        for (size_t from = self->first_full; from < end && can_occur(model, stallion, pair);
             from++) {
            node_t node = { node_at(self, from)->gametes, { 0 } };
            for (size_t k = 0; k < HS_MOST_CLASSES; k++) {
                node.gametes.of[k] += model->passes[pair].of[k];
            }
            g_autoptr(GBytes) key = g_bytes_new(&node.gametes, sizeof node.gametes);
            size_t to = GPOINTER_TO_SIZE(g_hash_table_lookup(known, key));
            if (to == 0) {
                to = self->nodes->len;
                g_hash_table_insert(known, g_bytes_ref(key), GSIZE_TO_POINTER(to));
                g_array_append_val(self->nodes, node);
            }
            node_at(self, from)->with[pair] = to;
        }
    }
    self->first_full = end;
    self->num_full = self->nodes->len - end;
}

typedef struct {
    const hs_wf_model_t *model;
    lattice_t sexes[2];
    uint64_t generation; /* the last that is worth working out */
    size_t num_states;   /* numbered by the stallions' gametes, then the mares' */
} chain_t;

static double
work_of(const chain_t *self, const hs_drift_t *drift)
{
    double nodes = self->sexes[0].nodes->len + self->sexes[1].nodes->len;
    double states = (double) self->sexes[0].num_full * (double) self->sexes[1].num_full;
    double steps = (double) self->generation - 1;
    /* A product in a lattice is scattered, and costs several of those in a step. */
    double row = steps > 0 ? 4 * nodes * (double) self->model->num_pairs : 0;
    return nodes * NODE_WORK +
           states * (FOALS_WORK * (double) drift->num_traits + row + steps * states);
}

/* A row of the transition matrix, as its two factors: the chance of each of the mares' gametes and
 * then of the stallions', when every horse draws its pair from `pairs`. */
static void
fill_row(const chain_t *self, const hs_pair_weights_t pairs[2], double *row)
{
    for (int sex = 0; sex < 2; sex++) {
        const lattice_t *lattice = &self->sexes[sex];
        g_autofree double *reach = g_new0(double, lattice->nodes->len);
        reach[0] = 1;
        for (size_t from = 0; from < lattice->first_full; from++) {
            for (size_t pair = 0; pair < self->model->num_pairs && reach[from] > NEGLIGIBLE;
                 pair++) {
                reach[node_at(lattice, from)->with[pair]] += reach[from] * pairs[sex].of[pair];
            }
        }
        for (size_t i = lattice->first_full; i < lattice->nodes->len; i++) {
            *row++ = reach[i] > NEGLIGIBLE ? reach[i] : 0;
        }
    }
}

static void
add_row(const chain_t *self, const double *row, double weight, double *restrict states)
{
    size_t width = self->sexes[0].num_full;
    for (size_t sires = 0; sires < self->sexes[1].num_full; sires++) {
        double both = weight * row[width + sires];
        for (size_t dams = 0; both > 0 && dams < width; dams++) {
            states[sires * width + dams] += both * row[dams];
        }
    }
}

static bool
foals_of(const chain_t *self, size_t state, hs_pair_weights_t foals[2])
{
    const lattice_t *dams = &self->sexes[0], *sires = &self->sexes[1];
    g_assert(dams->num_full > 0);
    const hs_gametes_t parents[2] = {
        node_at(dams, dams->first_full + state % dams->num_full)->gametes,
        node_at(sires, sires->first_full + state / dams->num_full)->gametes,
    };
    return hs_wf_foals(self->model, parents, foals);
}

/* Sets the chance of each state among the herds that live to be the generation's parents, and
 * returns their share of all herds. */
static double
run_to_parents(const chain_t *self, double *states)
{
    size_t count = self->num_states, width = self->sexes[0].num_full + self->sexes[1].num_full;
    g_autofree double *rows = g_new0(double, self->generation > 1 ? count * width : width);
    fill_row(self, self->model->founders, rows);
    add_row(self, rows, 1, states);
    g_autofree bool *breeds = g_new0(bool, count);
    for (size_t state = 0; self->generation > 1 && state < count; state++) {
        hs_pair_weights_t foals[2];
        breeds[state] = foals_of(self, state, foals);
        if (breeds[state]) {
            fill_row(self, foals, rows + state * width);
        }
    }
    double log_living = 0;
    for (uint64_t step = 1; step < self->generation && log_living > -INFINITY; step++) {
        g_autofree double *before = g_memdup2(states, count * sizeof *states);
        memset(states, 0, count * sizeof *states);
        double totals[2] = { 0, 0 };
        for (size_t state = 0; state < count; state++) {
            totals[breeds[state]] += before[state];
        }
        log_living += log(totals[1] / (totals[0] + totals[1]));
        for (size_t state = 0; state < count; state++) {
            if (breeds[state] && before[state] > NEGLIGIBLE) {
                add_row(self, rows + state * width, before[state] / totals[1], states);
            }
        }
    }
    return exp(log_living);
}

static void
answer(const chain_t *self, hs_drift_t *drift)
{
    g_autofree double *states = g_new0(double, self->num_states);
    double living = run_to_parents(self, states);
    g_autofree hs_trait_sum_t *sums = g_new0(hs_trait_sum_t, drift->num_traits);
    double totals[2] = { 0, 0 };
    for (size_t state = 0; state < self->num_states; state++) {
        hs_pair_weights_t foals[2];
        bool breeds = foals_of(self, state, foals);
        totals[breeds] += states[state];
        for (size_t t = 0; breeds && t < drift->num_traits; t++) {
            const hs_trait_pairs_t *pairs = &self->model->traits[t];
            double matching[2], given[2];
            for (int sex = 0; sex < 2; sex++) {
                matching[sex] = hs_pair_weights_dot(&foals[sex], &pairs->matching[sex]);
                given[sex] = hs_pair_weights_dot(&foals[sex], &pairs->given[sex]);
            }
            hs_trait_sum_add(&sums[t], drift->herd, states[state], matching, given);
        }
    }
    for (size_t t = 0; t < drift->num_traits; t++) {
        hs_trait_set_odds(&drift->traits[t], sums[t], totals[1]);
    }
    drift->living =
        hs_exact_chance(totals[1] > 0 ? living * totals[1] / (totals[0] + totals[1]) : 0);
}

bool
hs_wf_solve(const hs_wf_model_t *self, hs_drift_t *drift, double *work)
{
    g_autoptr(GArray) mares = g_array_set_size(g_array_new(false, true, sizeof(node_t)), 1);
    g_autoptr(GArray) stallions = g_array_copy(mares);
    chain_t chain = { self, { { mares, 0, 1 }, { stallions, 0, 1 } }, drift->generation, 0 };
    /* Without selection the herds that still vary dwindle by 1 in 2Ne a generation, and from some
     * generation on they are too few to change a double. */
    if (!hs_lumped_is_selected(&self->locus)) {
        chain.generation = MIN(chain.generation, (uint64_t) (100 * hs_effective_size(drift->herd)));
    }
    /* The sexes grow together, so that a herd that is too large soon shows it. */
    for (uint64_t horses = 0; horses < MAX(drift->herd.mares, drift->herd.stallions); horses++) {
        for (int sex = 0; sex < 2; sex++) {
            if (horses < hs_closed_herd_horses(drift->herd, sex)) {
                add_horse(&chain.sexes[sex], self, sex);
            }
        }
        if (work_of(&chain, drift) > *work) {
            return false;
        }
    }
    *work -= work_of(&chain, drift);
    chain.num_states = chain.sexes[0].num_full * chain.sexes[1].num_full;
    answer(&chain, drift);
    return true;
}
