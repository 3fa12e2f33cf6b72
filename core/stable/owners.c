#include "core/stable/owners.h"

#include "core/arrays.h"
#include "core/text/folding.h"
#include "core/text/words.h"

enum { FEW_OWNERS = 12 };

typedef struct {
    const char *id;
    const char *name; /* or NULL */
    bool by_taming;   /* the name is that of whoever tamed most of the horses */
    size_t num_living;
    GPtrArray *tamers;
} owner_t;

static void
owner_free(gpointer owner)
{
    g_ptr_array_unref(((owner_t *) owner)->tamers);
    g_free(owner);
}

/* The text that makes up more than half of them, or NULL: Boyer and Moore's vote. */
static const char *
majority(const GPtrArray *texts)
{
    const char *leader = NULL;
    size_t lead = 0, votes = 0;
    HS_FOR_EACH_POINTER (const char, text, texts) {
        leader = lead == 0 ? text : leader;
        lead = g_str_equal(text, leader) ? lead + 1 : lead - 1;
    }
    HS_FOR_EACH_POINTER (const char, text, texts) {
        votes += g_strcmp0(text, leader) == 0;
    }
    return 2 * votes > texts->len ? leader : NULL;
}

static int
compare_owners(const void *left, const void *right)
{
    const owner_t *a = *(owner_t *const *) left, *b = *(owner_t *const *) right;
    return a->num_living != b->num_living ? (a->num_living < b->num_living ? 1 : -1)
                                          : strcmp(a->id, b->id);
}

/* Those with the most living horses first. */
static GPtrArray *
list_owners(const hs_save_t *save)
{
    GPtrArray *owners = g_ptr_array_new_with_free_func(owner_free);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH_POINTER (const hs_saved_horse_t, record, save->records) {
        if (record->owner == NULL) {
            continue;
        }
        owner_t *owner = g_hash_table_lookup(by_id, record->owner);
        if (owner == NULL) {
            owner = g_new(owner_t, 1);
            *owner = (owner_t){ .id = record->owner, .tamers = g_ptr_array_new() };
            g_ptr_array_add(owners, owner);
            g_hash_table_insert(by_id, (char *) owner->id, owner);
        }
        owner->num_living += record->whereabouts != HS_SEEN_DEAD;
        if (record->tamer != NULL) {
            g_ptr_array_add(owner->tamers, (char *) record->tamer);
        }
    }
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) names = g_hash_table_get_values(save->players);
    for (const GList *name = names; name != NULL; name = name->next) {
        g_hash_table_add(taken, name->data);
    }
    HS_FOR_EACH_POINTER (owner_t, owner, owners) {
        owner->name = g_hash_table_lookup(save->players, owner->id);
        const char *tamer = owner->name == NULL ? majority(owner->tamers) : NULL;
        owner->by_taming = tamer != NULL && !g_hash_table_contains(taken, tamer);
        owner->name = owner->by_taming ? tamer : owner->name;
    }
    g_ptr_array_sort(owners, compare_owners);
    return owners;
}

/* "Ada (3 horses), 3f2b8c1e-... (1 horse)". A name that may not be the player's has the UUID too.
 */
static char *
owners_text(const GPtrArray *owners)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const owner_t, owner, owners) {
        hs_phrase_t id = hs_excerpt(owner->id);
        g_ptr_array_add(
            texts,
            g_strdup_printf("%s (%s%s%s horse%s)", owner->name != NULL ? owner->name : id.text,
                            owner->by_taming ? id.text : "", owner->by_taming ? ", " : "",
                            hs_count_text(owner->num_living).text, hs_plural(owner->num_living)));
    }
    return hs_few_text(texts, FEW_OWNERS);
}

static const owner_t *
find_owner(const hs_save_t *save, const GPtrArray *owners, const char *typed, GPtrArray *findings,
           GError **error)
{
    g_autoptr(GPtrArray) fits = g_ptr_array_new();
    HS_FOR_EACH_POINTER (owner_t, owner, owners) {
        if (hs_same_letters(typed, owner->id) ||
            (owner->name != NULL && g_ascii_strcasecmp(typed, owner->name) == 0)) {
            g_ptr_array_add(fits, owner);
        }
    }
    if (fits->len != 1) {
        g_autofree char *all = owners_text(fits->len > 1 ? fits : owners);
        (void) hs_fail(error, "%s: %s '%s'. %s%s.", save->path,
                       fits->len > 1 ? "several owners could be" : "no horse's owner is known as",
                       hs_excerpt(typed).text,
                       owners->len == 0 ? "Nobody owns a horse here, so leave --owner out"
                       : fits->len > 1  ? "Give --owner the UUID of one: "
                                        : "Give --owner one of these: ",
                       all);
        return NULL;
    }
    const owner_t *owner = fits->pdata[0];
    if (owner->by_taming && !hs_same_letters(typed, owner->id)) {
        hs_findings_add(
            findings, HS_NOTE, "owner-by-taming", save->path,
            "%s is taken to be the player %s, having tamed most of that player's horses.",
            owner->name, owner->id);
    }
    return owner;
}

static void
say_whose(const hs_save_t *save, const GPtrArray *owners, GPtrArray *findings)
{
    g_autofree char *all = owners_text(owners);
    if (owners->len == 0) {
        hs_findings_add(findings, HS_WARNING, "owners", save->path,
                        "Nobody owns a horse here, so these are all the horses on record.");
    } else if (owners->len == 1) {
        hs_findings_add(findings, HS_NOTE, "owners", save->path, "The only owner is %s.", all);
    } else {
        hs_findings_add(findings, HS_WARNING, "owners", save->path,
                        "These are the horses of several players: %s. Pick one with --owner.", all);
    }
}

GPtrArray *
hs_save_horses_of(const hs_save_t *save, const char *owner, GPtrArray *findings, GError **error)
{
    g_autoptr(GPtrArray) owners = list_owners(save);
    const owner_t *chosen = owner != NULL ? find_owner(save, owners, owner, findings, error) : NULL;
    if (owner != NULL && chosen == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) horses = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_saved_horse_t, record, save->records) {
        bool wanted = chosen != NULL ? g_strcmp0(record->owner, chosen->id) == 0
                                     : record->owner != NULL || owners->len == 0;
        if (wanted && record->whereabouts != HS_SEEN_DEAD) {
            g_ptr_array_add(horses, record);
        }
    }
    if (horses->len == 0) {
        (void) hs_fail(error, "%s: %s has no living horse. Tame one, and save the world.",
                       save->path, hs_excerpt(owner != NULL ? owner : "this world").text);
        return NULL;
    }
    if (chosen == NULL) {
        say_whose(save, owners, findings);
    }
    return g_steal_pointer(&horses);
}
