#include "sim/kernel/form.h"

#define ENTRY(name) .name = FORM(name),
const hs_kernel_t FORM(kernel) = { .name = G_STRINGIFY(HS_FORM), KERNEL_FUNCTIONS(ENTRY) };
