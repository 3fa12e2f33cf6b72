#include "sim/kernel/form.h"

const hs_kernel_t FORM(kernel) = {
    .name = G_STRINGIFY(HS_FORM),
    .draw_words = FORM(draw_words),
    .list = FORM(list),
    .roll = FORM(roll),

    .pick_slots = FORM(pick_slots),
    .inherit = FORM(inherit),
    .perturb = FORM(perturb),
    .pick_strains = FORM(pick_strains),
    .found = FORM(found),
    .filter = FORM(filter),
    .store = FORM(store),
    .evaluate = FORM(evaluate),
    .count = FORM(count),
    .mark = FORM(mark),
    .search = FORM(search),
    .sum_lacking = FORM(sum_lacking),
    .measure = FORM(measure),
    .take_moments = FORM(take_moments),
    .sum_up = FORM(sum_up),
};
