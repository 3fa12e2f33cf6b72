typedef int hs_analysis_is_empty_t;
