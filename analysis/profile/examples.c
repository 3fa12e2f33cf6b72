#include "analysis/profile/examples.h"

#include "analysis/odds/typical.h"
#include "core/horse/overwriting.h"
#include "core/pool/conditioning.h"

enum { CANDIDATES = 32 };

hs_examples_t *
hs_examples_new(const hs_catalogue_t *catalogue, uint64_t seed, const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(title, format);
    hs_examples_t *self = g_new(hs_examples_t, 1);
    *self = (hs_examples_t){ catalogue,
                             NULL,
                             seed,
                             g_array_new(false, false, sizeof(hs_subject_t)),
                             g_array_new(false, false, sizeof(hs_caption_t)),
                             g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free),
                             .texts = g_string_chunk_new(256) };
    self->title = g_string_chunk_insert(self->texts, title);
    return self;
}

void
hs_examples_free(hs_examples_t *self)
{
    g_array_unref(self->subjects);
    g_array_unref(self->captions);
    g_ptr_array_unref(self->pools);
    g_clear_pointer(&self->codes, g_ptr_array_unref);
    g_string_chunk_free(self->texts);
    g_free(self);
}

static void
add_subject(hs_examples_t *self, const hs_subject_t *subject, const char *name, const char *note)
{
    hs_caption_t caption = { name != NULL ? g_string_chunk_insert(self->texts, name) : NULL,
                             note != NULL ? g_string_chunk_insert(self->texts, note) : NULL };
    g_array_append_vals(self->subjects, subject, 1);
    g_array_append_val(self->captions, caption);
}

void
hs_examples_add_founders(hs_examples_t *self, const hs_pool_t *breed, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hs_subject_t subject;
        hs_subject_from_pool(&subject, breed, self->catalogue, self->seed, i);
        add_subject(self, &subject, NULL, NULL);
    }
}

void
hs_examples_add_unlike_founders(hs_examples_t *self, const hs_pool_t *breed, size_t count)
{
    g_autoptr(GHashTable) looks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0, added = 0; added < count; i++) {
        hs_subject_t subject;
        hs_subject_from_pool(&subject, breed, self->catalogue, self->seed, i);
        if (g_hash_table_add(looks, hs_horse_coat_text(&subject.horse, self->catalogue)) ||
            i >= CANDIDATES) {
            add_subject(self, &subject, NULL, NULL);
            added++;
        }
    }
}

/* Of a few that have the look, the one with the least else to draw the eye. */
static bool
find_founder(hs_examples_t *self, const hs_pool_t *breed, const hs_rule_t *rule, bool stallion,
             hs_subject_t *best)
{
    const hs_catalogue_t *catalogue = self->catalogue;
    hs_pool_t *fitting = hs_pool_given(breed, catalogue, stallion, rule);
    if (fitting == NULL) {
        return false;
    }
    g_ptr_array_add(self->pools, fitting);
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; fitting->strains->len > 0 && i < CANDIDATES; i++) {
        hs_subject_t subject;
        uint64_t number = 2 * (CANDIDATES * (uint64_t) self->subjects->len + i) + stallion;
        hs_subject_from_pool(&subject, fitting, catalogue, self->seed, number);
        g_autofree char *look = hs_horse_coat_text(&subject.horse, catalogue);
        if (strlen(look) < shortest) {
            shortest = strlen(look);
            *best = subject;
        }
    }
    return shortest < SIZE_MAX;
}

void
hs_examples_add(hs_examples_t *self, const hs_profile_t *breed, const hs_fact_t *look,
                const char *note)
{
    hs_subject_t subject = { .epigenome = { self->seed + self->subjects->len,
                                            hs_pool_strain(breed->pool, 0) } };
    if (find_founder(self, breed->pool, look->rule, false, &subject) ||
        find_founder(self, breed->pool, look->rule, true, &subject) ||
        hs_typical_horse(breed->assessment->foals, look->rule, &subject.horse)) {
        hs_horse_eyes_by_values(&subject.horse, self->catalogue->eyes, &subject.epigenome);
        add_subject(self, &subject, look->name, note);
    }
}

void
hs_examples_take_sheet(hs_examples_t *self, const hs_sheet_t *sheet, GPtrArray *pools)
{
    HS_FOR_EACH (const hs_subject_t, subject, sheet->subjects) {
        add_subject(self, subject, NULL, NULL);
    }
    self->codes = g_ptr_array_ref(sheet->codes);
    g_ptr_array_extend(self->pools, pools, NULL, NULL);
}

void
hs_examples_show(const hs_examples_t *self, hs_page_t *page)
{
    if (self->subjects->len > 0) {
        g_auto(hs_gallery_t) gallery = hs_gallery(self->catalogue);
        if (*self->title != '\0') {
            hs_page_put(page, "heading", "text", self->title);
        }
        hs_gallery_show_named(&gallery, page, (const hs_subject_t *) self->subjects->data,
                              (const hs_caption_t *) self->captions->data, self->subjects->len);
    }
}
