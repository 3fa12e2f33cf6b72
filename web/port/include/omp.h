/* OpenMP's calls, for a program that has one thread. */
#pragma once

#define omp_get_thread_num() 0
#define omp_in_parallel() 0
#define omp_get_max_threads() 1
#define omp_get_num_procs() 1
#define omp_set_num_threads(threads) ((void) (threads))
