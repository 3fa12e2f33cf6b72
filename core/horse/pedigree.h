/* Who the founders' parents were, as far back as they are named. */
#pragma once

#include "core/error.h"

typedef enum {
    HS_SIRE,
    HS_DAM,
    HS_SIRES_SIRE,
    HS_SIRES_DAM,
    HS_DAMS_SIRE,
    HS_DAMS_DAM,
    HS_NUM_ANCESTORS
} hs_ancestor_t;

enum { HS_MAX_ALIASES = 3 };

/* What one row says. Others may call a horse by its name, its id or an alias. */
typedef struct {
    const char *name, *id;
    const char *aliases[HS_MAX_ALIASES]; /* from further columns of names or ids */
    const char *ancestors[HS_NUM_ANCESTORS];
} hs_parentage_t;

static inline hs_parentage_t
hs_no_parentage(void)
{
    return (hs_parentage_t){ "", "", { "", "", "" }, { "", "", "", "", "", "" } };
}

/* The same for names that differ only in letter case and spacing. Free with g_free. */
char *hs_horse_name_key(const char *name);

enum { HS_NO_PARENT = -1, HS_MAX_PEDIGREE_DEPTH = 1000 };

typedef struct {
    int32_t parents[2]; /* sire and dam: places among the pedigree's horses, or HS_NO_PARENT */
    bool several;       /* it stands for several founders, who are full sibs but not one horse */
    const char *name;   /* borrowed from the pedigree; "?" for one between named grandparents */
} hs_relative_t;

typedef struct {
    GArray *entries; /* what was added */
    size_t num_lists;
    bool names_a_parent;
    GStringChunk *texts;
    GRegex *nobody;    /* names that stand for no horse; NULL until a name is added */
    GArray *horses;    /* hs_relative_t; NULL until linked, and if no parent is named */
    int32_t *horse_of; /* by entry */
    GPtrArray *doubts; /* findings that matter only once it is linked */
} hs_pedigree_t;

hs_pedigree_t *hs_pedigree_new(void);
void hs_pedigree_free(hs_pedigree_t *self);

typedef struct {
    hs_parentage_t names; /* "" for those that it lacks */
    const char *path;     /* with the line, for messages */
    int line;
    size_t list;          /* a name stands for one horse across lists, but not twice within one */
    int stallion;         /* 1, 0, or -1 if not known */
    uint64_t count;       /* 0 for a horse that is only an ancestor */
    const char *shown_as; /* for messages, if it goes by an ID that no user typed; or NULL */
} hs_pedigree_entry_t;

/* "file:line", or the file alone for line 0. Free with g_free. */
char *hs_pedigree_entry_where(const hs_pedigree_entry_t *entry);

/* Copies it, and returns its number. */
uint32_t hs_pedigree_add(hs_pedigree_t *self, hs_pedigree_entry_t entry);

/* Works out `horses` once all are added. It is an error if a parent's name fits several horses or
 * both sexes, or if a horse has two sires or is its own ancestor. */
bool hs_pedigree_link(hs_pedigree_t *self, GPtrArray *findings, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_pedigree_t, hs_pedigree_free)
