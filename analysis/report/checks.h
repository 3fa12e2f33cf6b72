/* Each check's interval, drawn against its tolerance. */
#pragma once

#include "analysis/report/chapter.h"

void hs_show_checks(hs_report_t *report);
