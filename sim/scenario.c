typedef int hs_sim_is_empty_t;
