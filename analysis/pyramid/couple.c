#include "analysis/pyramid/couple.h"

enum { NUM_DRAWS = 4 }; /* either allele of the dam's, with either of the sire's */

typedef struct {
    const hs_horse_t *mare, *stallion;
    bool colt;
} mating_t;

static hs_pair_t
foal_pair(const mating_t *mating, const hs_gene_t *gene, int draw)
{
    return hs_foal_pair(
        gene, hs_passed_allele(gene, mating->stallion->pairs[gene->index], draw / 2),
        hs_passed_allele(gene, mating->mare->pairs[gene->index], draw % 2), mating->colt);
}

static bool
all_match(const hs_supply_t *supply, const mating_t *mating, const hs_decision_t *node, bool *seen)
{
    if (node->num_branches == 0 || seen[node->index]) {
        return node != supply->decisions->no;
    }
    seen[node->index] = true;
    const hs_lumped_locus_t *lumped = &hs_supply_locus(supply, node->level)->lumped;
    bool some_live = false;
    for (int draw = 0; draw < NUM_DRAWS; draw++) {
        hs_pair_t pair = hs_lumped_pair_of(lumped, foal_pair(mating, lumped->gene, draw));
        if (hs_lumped_lives(lumped, pair) > 0) {
            some_live = true;
            if (!all_match(supply, mating, node->next[pair], seen)) {
                return false;
            }
        }
    }
    return some_live;
}

bool
hs_couple_breeds_true(const hs_supply_t *supply, const hs_horse_t *mare, const hs_horse_t *stallion)
{
    bool breeds_true = true;
    for (int colt = 0; colt < 2 && breeds_true; colt++) {
        g_autofree bool *seen = g_new0(bool, supply->decisions->nodes->len);
        breeds_true = all_match(supply, &(mating_t){ mare, stallion, colt }, supply->wish, seen);
    }
    return breeds_true;
}

double
hs_couple_loss(const GPtrArray *genes, hs_health_mode_t health, const hs_horse_t *mare,
               const hs_horse_t *stallion)
{
    double loss = 0;
    for (int colt = 0; colt < 2; colt++) {
        mating_t mating = { mare, stallion, colt };
        double living = 1;
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
            int alive = 0;
            for (int draw = 0; draw < NUM_DRAWS; draw++) {
                alive += hs_pair_fate(gene, foal_pair(&mating, gene, draw), health) == HS_LIVES;
            }
            living *= (double) alive / NUM_DRAWS;
        }
        loss += (1 - living) / 2;
    }
    return loss;
}
