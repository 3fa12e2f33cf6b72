#include "sim/scenario/mutations.h"

#include "core/arrays.h"

static void
mutating_gene_clear(void *data)
{
    g_array_unref(((hs_mutating_gene_t *) data)->mutations);
}

hs_mutations_t *
hs_mutations_new(void)
{
    hs_mutations_t *self = g_new0(hs_mutations_t, 1);
    self->genes = hs_owning_array(hs_mutating_gene_t, mutating_gene_clear);
    self->unmarked = g_array_new(false, false, sizeof(double));
    return self;
}

void
hs_mutations_free(hs_mutations_t *self)
{
    g_array_unref(self->genes);
    g_array_unref(self->unmarked);
    g_free(self);
}

static GArray *
mutations_of(const hs_mutations_t *self, const hs_gene_t *gene)
{
    HS_FOR_EACH (const hs_mutating_gene_t, entry, self->genes) {
        if (entry->gene == gene) {
            return entry->mutations;
        }
    }
    return NULL;
}

void
hs_mutations_add(hs_mutations_t *self, const hs_gene_t *gene, hs_mutation_t mutation)
{
    hs_mutating_gene_t entry = { gene, mutations_of(self, gene) };
    if (entry.mutations == NULL) {
        entry.mutations = g_array_new(false, false, sizeof(hs_mutation_t));
        g_array_append_val(self->genes, entry);
    }
    g_array_append_val(entry.mutations, mutation);
    self->count++;
    double leaving = hs_mutation_rate(self, gene, mutation.from, HS_ANY_ALLELE);
    self->fastest = CLAMP(leaving, self->fastest, 1);
}

void
hs_mutations_finish(hs_mutations_t *self)
{
    double none = 1;
    for (size_t copies = 0; copies <= 2 * (size_t) self->genes->len; copies++) {
        g_array_append_val(self->unmarked, none);
        none *= 1 - self->fastest;
    }
}

double
hs_mutations_marked(const hs_mutations_t *self)
{
    return self->genes->len > 0 ? 1 - g_array_index(self->unmarked, double, self->unmarked->len - 1)
                                : 0;
}

double
hs_mutation_rate(const hs_mutations_t *self, const hs_gene_t *gene, int from, int to)
{
    const GArray *mutations = mutations_of(self, gene);
    double rate = 0;
    for (size_t i = 0; mutations != NULL && i < mutations->len; i++) {
        hs_mutation_t mutation = g_array_index(mutations, hs_mutation_t, i);
        bool fits = (from == HS_ANY_ALLELE || from == mutation.from) &&
                    (to == HS_ANY_ALLELE || to == mutation.to);
        rate += fits ? mutation.rate : 0;
    }
    return rate;
}
