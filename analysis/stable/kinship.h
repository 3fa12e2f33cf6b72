/* The kinships of a stable's horses. */
#pragma once

#include "core/horse/kinship.h"
#include "core/stable/stable.h"

hs_kinship_t hs_kinship(const hs_stable_t *stable);
