#include "analysis/summary/timing.h"

static bool
has_timeline(const hs_herd_view_t *self)
{
    return hs_view_array(self, HS_AXIS_TIMELINE)->size > 0;
}

static const hs_array_t *
generations(const hs_herd_view_t *self)
{
    return hs_view_array(self, has_timeline(self) ? HS_AXIS_TIMELINE : HS_AXIS_GENERATION);
}

size_t
hs_view_steps(const hs_herd_view_t *self)
{
    return generations(self)->size;
}

size_t
hs_view_step_at(const hs_herd_view_t *self, size_t record)
{
    return has_timeline(self)
               ? MIN(hs_timeline_step(hs_view_generation(self, record)), hs_view_steps(self) - 1)
               : record;
}

uint32_t
hs_view_step_generation(const hs_herd_view_t *self, size_t step)
{
    uint32_t generation = (uint32_t) generations(self)->numbers[step];
    return hs_timeline_generation(self->scenario, hs_timeline_step(generation));
}

double
hs_view_step_number(const hs_herd_view_t *self, hs_dataset_t dataset, size_t step, size_t label)
{
    static const hs_dataset_t in_timeline[HS_NUM_DATASETS] = {
        [HS_DATA_ALLELE_LOST] = HS_DATA_STEP_ALLELE_LOST,
        [HS_DATA_LIVING] = HS_DATA_STEP_LIVING,
        [HS_DATA_DIED_OUT] = HS_DATA_STEP_DIED_OUT,
        [HS_DATA_GAVE_UP] = HS_DATA_STEP_GAVE_UP,
        [HS_DATA_TOTAL_BORN] = HS_DATA_STEP_BORN,
        [HS_DATA_TOTAL_SOLD] = HS_DATA_STEP_SOLD,
        [HS_DATA_LOST_BY_GENE] = HS_DATA_STEP_LOST_BY_GENE,
    };
    return hs_view_number(self, has_timeline(self) ? in_timeline[dataset] : dataset, step, label);
}
