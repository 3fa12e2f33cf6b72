/* What the operating system does for the process itself: its locale, cores, children, signals,
 * terminal and plug-ins. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Has this thread read and write numbers with a point, whatever locale the program set. Returns
 * what to give hs_restore_locale. */
void *hs_use_c_locale(void);
void hs_restore_locale(void *locale);

/* By OMP_NUM_THREADS, which then holds whatever the machine allows. */
bool hs_environment_sets_threads(void);
/* The cores of the whole job on this machine, though a launcher may bind the process to fewer. */
int hs_unbound_cores(void);

/* Whether `attempt` returns true in a child process, without a crash and in that much processor
 * time. True too if there can be no child. */
bool hs_try_in_child(bool (*attempt)(const char *path), const char *path, double seconds);

/* The next SIGINT or SIGTERM goes to `handler`, and a second one ends the process. NULL undoes
 * that, and any alarm. */
void hs_catch_interrupts(void (*handler)(int signal));
/* These two are safe in a signal handler. */
void hs_set_alarm(unsigned seconds, void (*handler)(int signal));
bool hs_write_unbuffered(const char *message);
/* A write past the limit on file size then fails like one to a full disk. */
void hs_survive_file_size_limit(void);
/* For a program of its own, not for a library: it holds for all that the process allocates. */
void hs_tune_allocator(void);

bool hs_is_terminal(FILE *stream);
/* Its columns, or `otherwise` if the stream is no terminal or does not say. */
int hs_terminal_width(FILE *stream, int otherwise);

/* A symbol of the plug-in at `path`, which is relative to the program's folder; or NULL. */
void *hs_plugin_symbol(const char *path, const char *symbol);
