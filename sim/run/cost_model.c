#include "sim/run/cost_model.h"

#include "sim/breed/batch.h"
#include "sim/model/kinship_tables.h"
#include "sim/run/pilot.h"

void
hs_cost_model_init(hs_cost_model_t *self, const hs_model_t *model, const GArray *retries)
{
    const hs_scenario_t *scenario = model->scenario;
    double founder = 5 + 0.7 * model->genome.stored->len + 60.0 * (double) model->genome.num_lines;
    /* Parents that do not fit in the caches take longer to fetch. */
    double fetch = hs_batch_bytes(model) > 20e6 ? 8 : 3;
    double foal = 1 + fetch * (double) model->genome.num_words +
                  3.0 * (double) (model->genome.num_lines + model->genome.num_eye_lines) +
                  (hs_any_regime(scenario, hs_regime_chooses_parents) ? 4 : 0) +
                  (hs_any_regime(scenario, hs_regime_has_survival) ? 2 : 0);
    double judging = 10;
    double census = (double) model->labels.num_rows * (0.5 + model->capacity / 500.0);
    double search = 0.2 * model->capacity * model->timeline.scans->len;
    double upkeep = 1500.0 * (double) scenario->num_herds / model->batch_size +
                    (census * model->recorded->len + search * (double) model->timeline.num_steps) /
                        (scenario->generations + 1.0);
    if (model->kinship != NULL) {
        double kinships = (double) model->kinship->floats;
        upkeep += (kinships > 1e6 ? 1.1 : 0.4) * kinships + 30.0 * model->kinship->widest;
    }
    *self = (hs_cost_model_t){ .before = g_array_new(false, false, sizeof(double)) };
    size_t known = retries != NULL ? retries->len : 0;
    double sum = 0;
    for (size_t generation = 0; generation < MAX(known, 2); generation++) {
        g_array_append_val(self->before, sum);
        hs_retries_t more = generation < known ? g_array_index(retries, hs_retries_t, generation)
                                               : (hs_retries_t){ 0 };
        self->later = upkeep + model->capacity * (generation == 0 ? founder : foal) +
                      more.founders * (founder + judging) + more.foals * (foal + judging);
        sum += self->later;
    }
    self->whole = hs_cost_model_before(self, scenario->generations + 1);
    self->retries = retries != NULL ? hs_total_retries(retries, scenario->generations) : 0;
}

void
hs_cost_model_clear(hs_cost_model_t *self)
{
    g_clear_pointer(&self->before, g_array_unref);
}

double
hs_cost_model_before(const hs_cost_model_t *self, uint32_t generation)
{
    uint32_t known = MIN(generation, self->before->len - 1);
    return g_array_index(self->before, double, known) + (generation - known) * self->later;
}
