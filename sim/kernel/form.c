#include "sim/kernel/form.h"

const hs_kernel_t FORM(kernel) = {
    .name = G_STRINGIFY(HS_FORM),
    .throw_dice = FORM(throw_dice),
    .list = FORM(list),
    .roll = FORM(roll),

    .pick_slots = FORM(pick_slots),
    .inherit = FORM(inherit),
    .drift = FORM(drift),
    .pick_strains = FORM(pick_strains),
    .found = FORM(found),
    .judge = FORM(judge),
    .store = FORM(store),
    .survey = FORM(survey),
    .count = FORM(count),
    .mark = FORM(mark),
    .search = FORM(search),
    .sum_lacking = FORM(sum_lacking),
    .measure = FORM(measure),
    .take_moments = FORM(take_moments),
    .sum_up = FORM(sum_up),
};
