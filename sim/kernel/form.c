#include "sim/kernel/form.h"

const hs_kernel_t FORM(kernel) = {
    .name = G_STRINGIFY(HS_FORM),
    .roll = FORM(roll),
    .pick = FORM(pick),
    .inherit = FORM(inherit),
    .pick_strains = FORM(pick_strains),
    .found = FORM(found),
    .judge = FORM(judge),
    .store = FORM(store),
    .survey = FORM(survey),
    .count = FORM(count),
    .weigh = FORM(weigh),
    .sum_up = FORM(sum_up),
};
