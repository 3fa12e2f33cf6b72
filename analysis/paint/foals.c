#include "analysis/paint/foals.h"

#include "analysis/paint/descendants.h"
#include "core/horse/values.h"

enum { STREAM = 0x464F414C };

typedef enum { IMPOSSIBLE, POSSIBLE, KNOWN } fit_t;

/* The slot of a parent that an allele came from. It is IMPOSSIBLE if a carrot spliced it in. */
typedef struct {
    int slot;
    fit_t fit;
} source_t;

static fit_t
fit_of(const hs_genotype_t *parent, const hs_gene_t *gene, int slot, hs_allele_t allele)
{
    if (!parent->named[gene->index]) {
        return allele == gene->default_allele ? KNOWN : POSSIBLE;
    }
    const hs_allele_t *read = parent->alleles[gene->index];
    hs_allele_t own = slot == 0 ? MIN(read[0], read[1]) : MAX(read[0], read[1]);
    return own == allele ? KNOWN : own == HS_UNREAD ? POSSIBLE : IMPOSSIBLE;
}

/* Whether the second is the better, by a coin if they are alike. */
static int
second_wins(unsigned first, unsigned second, hs_random_t *random)
{
    return first != second ? second > first : (int) hs_random_below(random, 2);
}

static source_t
source_of(const hs_genotype_t *parent, const hs_gene_t *gene, hs_allele_t allele,
          hs_random_t *random)
{
    fit_t fits[2] = { fit_of(parent, gene, 0, allele), fit_of(parent, gene, 1, allele) };
    int slot = second_wins(fits[0], fits[1], random);
    return (source_t){ slot, fits[slot] };
}

/* A breed's `stats` set both copies of a horse together, which a single copy's draw ignores. */
static bool
is_left_to_stats(const hs_epigenome_t *parent, const hs_gene_t *gene, int slot)
{
    return gene->kind == HS_KIND_BODY_STAT && parent->strain->stats[gene->stat].given &&
           (parent->given == NULL ||
            isnan(hs_epigenome_code_number(parent->given, gene, slot, gene->tracked_value)));
}

static void
inherit_pair(hs_epigenome_code_t *code, const hs_gene_t *gene, hs_pair_t pair,
             const hs_painted_parent_t parents[2], const hs_epigenome_t epigenomes[2],
             hs_random_t *random)
{
    /* By which parent gave the foal's first slot, and then by parent. */
    source_t ways[2][2];
    unsigned fits[2] = { 1, 1 };
    for (int way = 0; way < 2; way++) {
        for (int p = 0; p < 2; p++) {
            ways[way][p] =
                source_of(parents[p].genotype, gene, hs_pair_allele(pair, way ^ p), random);
            /* A product, so that two possible sources beat a known one with an impossible one. */
            fits[way] *= 1 + ways[way][p].fit;
        }
    }
    int way = second_wins(fits[0], fits[1], random);
    for (int p = 0; p < 2; p++) {
        source_t source = ways[way][p];
        bool fresh = source.fit == IMPOSSIBLE || parents[p].fresh_values;
        hs_epigenome_t carrot = { .seed = hs_random_word(random) };
        if (fresh || !is_left_to_stats(&epigenomes[p], gene, source.slot)) {
            hs_epigenome_code_inherit(code, gene, way ^ p, fresh ? &carrot : &epigenomes[p],
                                      source.slot);
        }
    }
}

void
hs_foals_inherit(hs_sheet_t *foals, const hs_catalogue_t *catalogue,
                 const hs_painted_parent_t parents[2], const hs_pool_t *pool, uint64_t seed)
{
    g_autoptr(hs_pool_t) bands = hs_descendants_bands(pool);
    hs_random_t random = hs_random_keyed(seed, STREAM, 0, 0);
    hs_epigenome_t epigenomes[2];
    for (int p = 0; p < 2; p++) {
        epigenomes[p] = (hs_epigenome_t){ hs_random_word(&random), .given = parents[p].given };
        epigenomes[p].strain = hs_pool_strain(bands, hs_pool_draw_strain(bands, &random));
    }
    HS_FOR_EACH (hs_subject_t, foal, foals->subjects) {
        hs_epigenome_code_t *code = hs_epigenome_code_new();
        g_ptr_array_add(foals->codes, code);
        foal->epigenome.given = code;
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
            hs_pair_t pair = foal->horse.pairs[gene->index];
            if (hs_pair_holds_values(gene, pair)) {
                inherit_pair(code, gene, pair, parents, epigenomes, &random);
            }
        }
    }
}
