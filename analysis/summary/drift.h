/* Drift in a geneticist's figures and a breeder's words. */
#pragma once

#include "analysis/summary/output.h"

/* The herd's effective size, its variety gene by gene, and when alleles are lost or take over. */
void hs_describe_drift(const hs_herd_view_t *view, hs_output_t to);
/* Of the herds of the view's scenario: which two are how far apart, and at which genes. */
void hs_describe_herds_apart(const hs_herd_view_t *view, hs_output_t to);
