#include "core/coat/size.h"

#include "core/catalogue/pair_table.h"
#include "core/horse/body.h"
#include "core/horse/values.h"

enum { STREAM = 0x53495A45 };

/* The pair of a founder that the copy may have come from: the horse's own, if founders have it. */
static hs_pair_t
source_of(const hs_gene_t *gene, const hs_strain_t *strain, hs_pair_t pair, int slot)
{
    const hs_pair_table_t *table = strain != NULL ? strain->tables[gene->index] : NULL;
    hs_pair_t source = pair;
    if (table == NULL) {
        return source;
    }
    HS_FOR_EACH (const hs_pair_share_t, row, hs_table_rows(table, 0)) {
        if (row->pair == pair) {
            return pair;
        }
        source = hs_pair_copies(row->pair, hs_pair_allele(pair, slot)) > 0 ? row->pair : source;
    }
    return source;
}

static double
copy_delta(const hs_epigenome_t *epigenome, const hs_gene_t *gene, hs_pair_t pair, int slot)
{
    double given = epigenome->given != NULL
                       ? hs_epigenome_code_number(epigenome->given, gene, slot, gene->tracked_value)
                       : NAN;
    if (!isnan(given)) {
        return given;
    }
    /* A founder's two copies share one target, so both read one stream. */
    hs_pair_t source = source_of(gene, epigenome->strain, pair, slot);
    hs_random_t random = hs_random_keyed(epigenome->seed, STREAM, 0, 0);
    double deltas[2];
    hs_founder_deltas(gene, source, epigenome->strain, &random, deltas);
    return deltas[hs_pair_allele(source, slot) == hs_pair_allele(pair, slot) ? slot : 1 - slot];
}

float
hs_subject_size(const hs_subject_t *self, const hs_catalogue_t *catalogue)
{
    hs_body_t body = hs_body_plain();
    double sum = 0;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        hs_pair_t pair = self->horse.pairs[gene->index];
        hs_body_add_pair(&body, gene, pair, HS_HEALTH_NO_DEATHS);
        bool sizes = gene->kind == HS_KIND_BODY_STAT && gene->stat == HS_SIZE;
        for (int slot = 0; sizes && slot < 2; slot++) {
            sum += hs_body_copy(gene, hs_pair_allele(pair, slot),
                                copy_delta(&self->epigenome, gene, pair, slot));
        }
    }
    return (float) hs_body_value(HS_SIZE, body.adds[HS_SIZE], body.size_factor, body.magic[HS_SIZE],
                                 sum);
}
