/* The context that calls work in, and the answers that they give. herdsim.h has the rules that hold
 * for every function. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The shared library exports what stands between these two, and nothing else. */
#ifdef __cplusplus
#define HS_BEGIN_PUBLIC                                                                            \
    _Pragma("GCC visibility push(default)") extern "C"                                             \
    {
#define HS_END_PUBLIC                                                                              \
    }                                                                                              \
    _Pragma("GCC visibility pop")
#else
#define HS_BEGIN_PUBLIC _Pragma("GCC visibility push(default)")
#define HS_END_PUBLIC _Pragma("GCC visibility pop")
#endif

HS_BEGIN_PUBLIC

/* How a call ended. These are the program's exit statuses too. */
typedef enum {
    HS_OK,
    HS_CHECK_FAILED, /* the work is done, and the answer is "no" */
    HS_BAD_INPUT,    /* this and the next come with hs_context_error */
    HS_MACHINE_FAULT /* such as a full disk, or a run that was stopped */
} hs_status_t;

/* "0.1.0" */
const char *hs_version(void);
/* Frees a text that the library returned. */
void hs_free(char *text);

/* Settings for any number of calls, and the error and findings of the latest. It serves one call at
 * a time. Threads with a context each may work at once, but for the calls of run.h: HDF5 need not
 * be thread-safe. Each call reads its files afresh. */
typedef struct hs_context hs_context_t;

/* With every setting at its default. Never NULL. */
hs_context_t *hs_context_new(void);
/* Whatever was made with it stays good. */
void hs_context_free(hs_context_t *self);

/* Later calls also load the game's gene files from this file or folder. */
void hs_context_add_genes(hs_context_t *self, const char *path);
/* Where later calls meet the pool "world", as with --biome, --time and --feral. `biome` is an id
 * such as "snowy_plains", and also makes a wild of a folder of breeds; `time` is "day" or "night";
 * `feral` is the share of horses that are loners, such as "5%". Each is copied, may be NULL for its
 * default, and is checked by the call that uses it. */
void hs_context_set_place(hs_context_t *self, const char *biome, const char *time,
                          const char *feral);
/* Later calls also load the installed game, as with --game: `path` is the mod's jar, or a game or
 * server folder. A pool may then be the id or name of one of its breeds. It overrides a scenario's
 * `game`; "" is no game at all, and NULL undoes the setting. A bad path fails those calls. Calls
 * that read a results file take the game from that file. */
void hs_context_set_game(hs_context_t *self, const char *path);
/* The same, for calls in which neither that nor a scenario names a game. The program gives it
 * HERDSIM_GAME; the library never reads the environment for it. */
void hs_context_set_default_game(hs_context_t *self, const char *path);
/* Overrides each call's own default seed, and a scenario's. */
void hs_context_set_seed(hs_context_t *self, uint64_t seed);
enum { HS_MAX_THREADS = 1024 };
/* 0, the default, takes the cores that the process may use. Results do not depend on it. */
void hs_context_set_threads(hs_context_t *self, unsigned threads);
/* Whether a file that exists may be replaced, as with --force. A call's own inputs never are. */
void hs_context_set_force(hs_context_t *self, bool force);

/* Why the latest call failed, with the file, line and likely fix; NULL if it did not. It lasts
 * until the next call. */
const char *hs_context_error(const hs_context_t *self);

typedef enum { HS_NOTE, HS_WARNING, HS_FAULT } hs_severity_t;

/* Something that the user should hear of, though it did not stop the call. */
typedef struct {
    hs_severity_t severity;
    const char *code;  /* a short name for programs, such as "unknown-allele" */
    const char *where; /* "file:line:column", or NULL */
    const char *message;
} hs_finding_t;

/* The latest call's findings count from 0, and NULL ends them. They last until the next call. */
const hs_finding_t *hs_context_finding(const hs_context_t *self, size_t index);

/* Is told, on the calling thread, when hs_run or hs_plan has read its input and starts `breeding`,
 * and when that ends. It may read the findings so far. */
typedef void hs_listener_t(bool breeding, void *data);
/* NULL for none, the default. */
void hs_context_set_listener(hs_context_t *self, hs_listener_t *listener, void *data);
/* Later calls keep count of their progress, which costs them a little time. */
void hs_context_track_progress(hs_context_t *self);
/* The share of the present call that is done. `skipped`, unless NULL, gets the part of that which
 * took no time, such as a resumed run's saved work. Any thread may ask. */
double hs_context_progress(const hs_context_t *self, double *skipped);
/* Has the present or next hs_run save its work and fail. Any thread or signal handler may call. */
void hs_context_stop(hs_context_t *self);

/* Sentences and tables for people, and the numbers behind them for programs. A call that takes an
 * `hs_answer_t **` sets it to a new answer, or to NULL if there is nothing to say; after an error
 * there may still be one. Pass NULL to do without it. */
typedef struct hs_answer hs_answer_t;

/* Its borrowed texts go with it. */
void hs_answer_free(hs_answer_t *self);
/* What the program prints, wrapped at `width` columns, or as near as words and tables allow. */
char *hs_answer_text(const hs_answer_t *self, int width);
/* The same as Markdown. */
char *hs_answer_markdown(const hs_answer_t *self);
/* What the program prints with --json. The manual lists each command's fields. */
char *hs_answer_json(const hs_answer_t *self);

/* These read one of those fields by its JSON Pointer (RFC 6901), such as "/checks/0/verdict". */

/* 1 for true and 0 for false; NaN for null, for any other value, and where there is none. */
double hs_answer_number(const hs_answer_t *self, const char *pointer);
/* NULL unless the value is a string. */
const char *hs_answer_string(const hs_answer_t *self, const char *pointer);
/* How many entries a list or map has; 0 for anything else. */
size_t hs_answer_length(const hs_answer_t *self, const char *pointer);
/* The name of a map's entry; NULL past the last, and for anything else. */
const char *hs_answer_key(const hs_answer_t *self, const char *pointer, size_t index);

HS_END_PUBLIC
