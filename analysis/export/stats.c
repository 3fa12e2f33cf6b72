#include "analysis/export/stats.h"

#include "core/horse/body.h"
#include "core/horse/values.h"

enum { NUM_STAND_INS = 2000 };

static const hs_stat_t COLUMNS[] = { HS_SIZE, HS_SPEED, HS_JUMP, HS_HEALTH, HS_PULL };

typedef struct {
    hs_pair_t pairs[HS_NUM_STATS];
    hs_deltas_t deltas;
} stand_in_t;

hs_deltas_t
hs_deltas_unknown(void)
{
    hs_deltas_t deltas;
    for (size_t stat = 0; stat < HS_NUM_STATS; stat++) {
        deltas.of[stat][0] = deltas.of[stat][1] = NAN;
    }
    return deltas;
}

GArray *
hs_stand_ins(const hs_herd_view_t *view)
{
    const hs_scenario_t *scenario = view->scenario;
    const hs_pool_t *pool = view->own->pool;
    bool from_pool = !scenario->bloodlines && scenario->herds->len == 1 && pool != NULL &&
                     view->own->feedings->len == 0 && scenario->mutation == 0;
    GArray *founders = g_array_new(false, true, sizeof(stand_in_t));
    g_array_set_size(founders, from_pool ? NUM_STAND_INS : 0);
    hs_random_t random = hs_random_keyed(view->results->seed, 0, 0, 0);
    HS_FOR_EACH (stand_in_t, founder, founders) {
        hs_horse_t horse;
        const hs_strain_t *strain =
            hs_pool_draw_pairs(pool, scenario->catalogue, false, &random, &horse);
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, scenario->catalogue->genes) {
            if (gene->kind == HS_KIND_BODY_STAT) {
                founder->pairs[gene->stat] = horse.pairs[gene->index];
                hs_founder_deltas(gene, horse.pairs[gene->index], strain, &random,
                                  founder->deltas.of[gene->stat]);
            }
        }
    }
    return founders;
}

/* The value of a stand-in's copy of the allele in that slot of the pair, searching from the copy
 * numbered `start`. NaN if none has it. */
static double
stand_in_delta(const GArray *stand_ins, hs_stat_t stat, hs_pair_t pair, int slot, bool whole_pair,
               size_t start)
{
    for (size_t step = 0; step < 2 * (size_t) stand_ins->len; step++) {
        const stand_in_t *founder =
            &g_array_index(stand_ins, stand_in_t, (start + step) / 2 % stand_ins->len);
        int side = whole_pair ? slot : (int) ((start + step) % 2);
        if (whole_pair ? founder->pairs[stat] == pair
                       : hs_pair_allele(founder->pairs[stat], side) == hs_pair_allele(pair, slot)) {
            return founder->deltas.of[stat][side];
        }
    }
    return NAN;
}

void
hs_rows_stats(hs_rows_t *self, const hs_scenario_t *scenario, const hs_horse_t *horse,
              hs_deltas_t deltas, const GArray *stand_ins, bool founder, hs_random_t random)
{
    hs_body_t body = hs_body_plain();
    double sums[HS_NUM_STATS] = { 0 };
    bool drawn = false, unknown = false;
    size_t start = (size_t) hs_random_below(&random, 2 * NUM_STAND_INS);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, scenario->catalogue->code_order) {
        hs_pair_t pair = horse->pairs[gene->index];
        hs_body_add_pair(&body, gene, pair, scenario->health);
        for (int slot = 0; gene->kind == HS_KIND_BODY_STAT && slot < 2; slot++) {
            hs_allele_t allele = hs_pair_allele(pair, slot);
            double added = hs_body_copy(gene, allele, deltas.of[gene->stat][slot]);
            if (isnan(added)) {
                start = founder ? start : (size_t) hs_random_below(&random, 2 * NUM_STAND_INS);
                added =
                    hs_body_copy(gene, allele,
                                 stand_in_delta(stand_ins, gene->stat, pair, slot, founder, start));
                *(isnan(added) ? &unknown : &drawn) = true;
            }
            sums[gene->stat] += added;
        }
    }
    HS_FOR_EACH_OF (const hs_stat_t, stat, COLUMNS, G_N_ELEMENTS(COLUMNS)) {
        hs_rows_number(self, isnan(sums[*stat])
                                 ? NAN
                                 : hs_body_value(*stat, body.adds[*stat], body.size_factor,
                                                 body.magic[*stat], sums[*stat]));
    }
    hs_rows_text(self, drawn ? "drawn" : unknown ? "unknown" : "bred");
    if (drawn || unknown) {
        hs_findings_add(self->findings, HS_NOTE, "stats", NULL,
                        "The run did not follow per-copy values, so a size or score that hangs on "
                        "them is %s. For each horse's own, add 'bloodlines: true' to the scenario.",
                        drawn ? "drawn to fit the horse's alleles" : "left empty");
    }
}
