#include "analysis/stable/inheritance.h"

/* Which component of a mixture a founder is from. `side` is SELF, or that of a missing parent. */
typedef struct {
    const hs_mixture_t *mixture;
    int side;
    hs_variable_t *variable;
} strain_t;

enum { SELF = 2 };

/* The horse that is being added. */
typedef struct {
    hs_inheritance_t *inheritance;
    const hs_stable_evidence_t *evidence;
    hs_network_scope_t extent;
    size_t horse;
    bool stallion;
    bool follows_strains; /* they cannot matter to a horse that is fully read */
    GArray *strains;
} adding_t;

/* Those of `size` values that are marked, with a variable if there are several. */
static hs_unknown_t
marked_values(hs_network_t *network, const bool *marked, size_t size, uint16_t *values)
{
    size_t count = 0;
    for (size_t value = 0; value < size; value++) {
        if (marked[value]) {
            values[count++] = (uint16_t) value;
        }
    }
    return (hs_unknown_t){ count > 1 ? hs_network_variable(network, size) : NULL, count, values };
}

hs_unknown_t
hs_add_gamete(hs_network_t *network, const hs_gene_t *gene, const hs_unknown_t *parent,
              bool by_fertility, uint16_t *alleles)
{
    bool passed[HS_MAX_ALLELES] = { false };
    for (size_t i = 0; i < 2 * parent->count; i++) {
        passed[hs_passed_allele(gene, parent->values[i / 2], (int) (i % 2))] = true;
    }
    hs_unknown_t gamete = marked_values(network, passed, gene->num_alleles, alleles);
    if (gamete.variable != NULL || by_fertility) {
        hs_factor_rows_t rows = hs_network_factor(network, parent->variable, gamete.variable, NULL);
        for (size_t i = 0; i < parent->count; i++) {
            hs_pair_t pair = parent->values[i];
            hs_allele_t a = hs_passed_allele(gene, pair, 0), b = hs_passed_allele(gene, pair, 1);
            double weight = by_fertility ? gene->effects[pair].conception : 1;
            hs_factor_rows_add(&rows, pair, a, 0, a == b ? weight : weight / 2);
            hs_factor_rows_add(&rows, pair, b, 0, a == b ? 0 : weight / 2);
        }
    }
    return gamete;
}

static hs_variable_t *
strain_variable(const adding_t *self, const hs_mixture_t *mixture, int side)
{
    if (mixture == NULL || !self->follows_strains) {
        return NULL;
    }
    HS_FOR_EACH (const strain_t, strain, self->strains) {
        if (strain->mixture == mixture && strain->side == side) {
            return strain->variable;
        }
    }
    hs_network_t *network = self->inheritance->network;
    strain_t strain = { mixture, side, hs_network_variable(network, mixture->components->len) };
    hs_factor_rows_t rows = hs_network_factor(network, strain.variable, NULL, NULL);
    for (size_t c = 0; c < strain.variable->size; c++) {
        hs_factor_rows_add(&rows, c, 0, 0, hs_mixture_at(mixture, c)[0]);
    }
    g_array_append_val(self->strains, strain);
    return strain.variable;
}

/* The horse's pair if it is a founder, or else the gamete of its missing parent on that side. */
static hs_unknown_t
add_from_pool(const adding_t *self, const hs_gene_t *gene, int side, uint16_t *values)
{
    const hs_stable_evidence_t *evidence = self->evidence;
    bool stallion = side == SELF ? self->stallion : side == HS_SIRE;
    const hs_gene_prior_t *prior =
        &hs_evidence_prior(evidence, self->horse)->of[stallion][gene->index];
    hs_variable_t *strain = strain_variable(self, prior->mixture, side);
    size_t num_strains = strain != NULL ? strain->size : 1;
    size_t size = side == SELF ? gene->num_pairs : gene->num_alleles;
    g_autofree double *weights = g_new0(double, num_strains *size);
    g_autofree double *shares = g_new(double, gene->num_pairs);
    g_autofree bool *marked = g_new0(bool, size);
    /* A pair that the pool lacks needs no explaining if it was read. */
    bool widened = evidence->widened[gene->index] ||
                   (side == SELF && hs_evidence_pair(evidence, self->horse, gene) != HS_NOT_KNOWN);
    for (size_t c = 0; c < num_strains; c++) {
        hs_prior_shares(prior, gene, strain != NULL ? c : SIZE_MAX, widened, shares);
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            bool fits = shares[pair] > 0 &&
                        (side == SELF ? hs_evidence_allows(evidence, self->horse, gene, pair)
                                      : hs_evidence_can_live(evidence, gene, pair, stallion));
            for (int slot = 0; fits && slot < 2; slot++) {
                size_t value = side == SELF ? pair : hs_passed_allele(gene, pair, slot);
                weights[c * size + value] += shares[pair] / 2;
                marked[value] = true;
            }
        }
    }
    hs_unknown_t drawn = marked_values(self->inheritance->network, marked, size, values);
    hs_factor_rows_t rows =
        hs_network_factor(self->inheritance->network, strain, drawn.variable, NULL);
    for (size_t i = 0; i < num_strains * size; i++) {
        hs_factor_rows_add(&rows, i / size, i % size, 0, weights[i]);
    }
    return drawn;
}

static hs_unknown_t
add_foal(const adding_t *self, const hs_gene_t *gene, const int32_t parents[2], uint16_t *values)
{
    hs_network_t *network = self->inheritance->network;
    uint16_t alleles[2][HS_MAX_ALLELES] = { { gene->placeholder } };
    hs_unknown_t gametes[2] = { { NULL, 1, alleles[HS_SIRE] } };
    for (int side = self->stallion && gene->sex_linked ? HS_DAM : HS_SIRE; side < 2; side++) {
        gametes[side] =
            parents[side] == HS_NO_PARENT
                ? add_from_pool(self, gene, side, alleles[side])
                : hs_add_gamete(network, gene, hs_inherited(self->inheritance, parents[side], gene),
                                false, alleles[side]);
    }
    g_autofree bool *marked = g_new0(bool, gene->num_pairs);
    for (size_t s = 0; s < gametes[HS_SIRE].count; s++) {
        for (size_t d = 0; d < gametes[HS_DAM].count; d++) {
            hs_pair_t pair = hs_pair(alleles[HS_SIRE][s], alleles[HS_DAM][d]);
            marked[pair] = hs_evidence_allows(self->evidence, self->horse, gene, pair);
        }
    }
    hs_unknown_t foal = marked_values(network, marked, gene->num_pairs, values);
    hs_factor_rows_t rows = hs_network_factor(network, gametes[HS_SIRE].variable,
                                              gametes[HS_DAM].variable, foal.variable);
    for (size_t s = 0; s < gametes[HS_SIRE].count; s++) {
        for (size_t d = 0; d < gametes[HS_DAM].count; d++) {
            hs_pair_t pair = hs_pair(alleles[HS_SIRE][s], alleles[HS_DAM][d]);
            hs_factor_rows_add(&rows, alleles[HS_SIRE][s], alleles[HS_DAM][d], pair, marked[pair]);
        }
    }
    return foal;
}

/* Whether a pair that was read tells nothing of any unknown. `fits` is then set. */
static bool
stands_alone(const adding_t *self, const hs_gene_t *gene, const int32_t parents[2], hs_pair_t pair,
             bool *fits)
{
    hs_pair_t pairs[2] = { HS_NOT_KNOWN, HS_NOT_KNOWN };
    for (int side = 0; side < 2; side++) {
        if (parents[side] != HS_NO_PARENT) {
            const hs_unknown_t *parent = hs_inherited(self->inheritance, parents[side], gene);
            if (parent->variable != NULL) {
                return false;
            }
            pairs[side] = parent->values[0];
        } else if (self->follows_strains) {
            const hs_prior_t *prior = hs_evidence_prior(self->evidence, self->horse);
            if (prior->of[0][gene->index].mixture || prior->of[1][gene->index].mixture) {
                return false;
            }
        }
    }
    *fits = hs_can_inherit(gene, pairs, pair, self->stallion);
    return true;
}

/* False if no pair fits. */
static bool
add_pair(const adding_t *self, const hs_gene_t *gene)
{
    hs_unknown_t *own = hs_inherited(self->inheritance, self->horse, gene);
    const hs_entry_t *entry = hs_evidence_entry(self->evidence, self->horse, gene);
    const int32_t *parents = entry->set_aside & HS_WITHOUT_PARENTS
                                 ? (const int32_t[]){ HS_NO_PARENT, HS_NO_PARENT }
                                 : self->evidence->horses[self->horse].parents;
    hs_pair_t read = hs_evidence_pair(self->evidence, self->horse, gene);
    bool fits = true;
    if (own->values != NULL) {
        return true;
    }
    if (read != HS_NOT_KNOWN && !self->extent.weigh_all &&
        stands_alone(self, gene, parents, read, &fits)) {
        *own = (hs_unknown_t){ NULL, 1, &entry->pair };
        return fits;
    }
    uint16_t *values = g_new(uint16_t, gene->num_pairs);
    g_ptr_array_add(self->inheritance->storage, values);
    *own = parents[HS_SIRE] == HS_NO_PARENT && parents[HS_DAM] == HS_NO_PARENT
               ? add_from_pool(self, gene, SELF, values)
               : add_foal(self, gene, parents, values);
    return own->count > 0;
}

static bool
add_horse(const adding_t *self, const GPtrArray *genes)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        const GArray *steps = hs_evidence_automaton(self->evidence, self->horse, gene);
        if (steps == NULL && !add_pair(self, gene)) {
            return false;
        }
        if (steps == NULL || g_array_index(steps, hs_step_t, 0).gene != gene) {
            continue;
        }
        hs_variable_t *state = NULL;
        HS_FOR_EACH (const hs_step_t, step, steps) {
            if (!add_pair(self, step->gene)) {
                return false;
            }
            state = hs_step_constrain(step, self->inheritance->network, state,
                                      hs_inherited(self->inheritance, self->horse, step->gene));
        }
    }
    return true;
}

hs_inheritance_t *
hs_inheritance_new(const hs_stable_evidence_t *evidence, const GPtrArray *genes,
                   hs_network_scope_t extent)
{
    g_autoptr(hs_inheritance_t) self = g_new0(hs_inheritance_t, 1);
    self->network = hs_network_new();
    self->genes = g_ptr_array_ref((GPtrArray *) genes);
    self->pairs = g_new0(hs_unknown_t, extent.num_horses * genes->len);
    self->storage = g_ptr_array_new_with_free_func(g_free);
    for (size_t slot = 0; slot < genes->len; slot++) {
        self->slot_of[hs_gene_at(genes, slot)->index] = slot;
    }
    g_autoptr(GArray) strains = g_array_new(false, false, sizeof(strain_t));
    for (size_t h = 0; h < extent.num_horses; h++) {
        const hs_horse_evidence_t *horse = &evidence->horses[h];
        adding_t adding = { self,
                            evidence,
                            extent,
                            h,
                            horse->record->stallion,
                            !extent.no_strains && !horse->complete,
                            strains };
        if (!add_horse(&adding, genes)) {
            return NULL;
        }
        if (strains->len > 0) {
            g_array_set_size(strains, 0);
        }
    }
    return g_steal_pointer(&self);
}

void
hs_inheritance_free(hs_inheritance_t *self)
{
    if (self != NULL) {
        hs_network_free(self->network);
        g_ptr_array_unref(self->genes);
        g_ptr_array_unref(self->storage);
        g_free(self->pairs);
        g_free(self);
    }
}
