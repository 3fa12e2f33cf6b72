#include "analysis/publish/leaflet.h"

#include "core/catalogue/gene_words.h"
#include "core/text/strings.h"

enum { NUM_FOUNDERS = 6 };

static void
free_passage(void *pointer)
{
    hs_passage_t *passage = pointer;
    hs_answer_free(passage->text);
    g_array_unref(passage->bars);
    hs_examples_free(passage->horses);
    g_free(passage);
}

hs_passage_t *
hs_leaflet_passage(hs_leaflet_t *self, const char *subtitle)
{
    hs_passage_t *passage = g_new(hs_passage_t, 1);
    *passage = (hs_passage_t){
        .text = hs_answer_new(),
        .bars = g_array_new(false, false, sizeof(double)),
        .horses = hs_examples_new(self->breed->catalogue, self->seed + self->passages->len, "%s",
                                  subtitle),
    };
    g_ptr_array_add(self->passages, passage);
    return passage;
}

hs_passage_t *
hs_leaflet_section(hs_leaflet_t *self, const char *id, const char *title)
{
    hs_passage_t *passage = hs_leaflet_passage(self, "");
    passage->id = id;
    passage->title = title;
    return passage;
}

hs_estimate_t
hs_leaflet_foals(const hs_leaflet_t *self, const hs_fact_t *founders)
{
    return hs_chance_estimate(hs_first_foals(self->breed->assessment, founders->rule));
}

static int
commonest_first(const void *left, const void *right, void *leaflet)
{
    const hs_fact_t *a = *(hs_fact_t *const *) left, *b = *(hs_fact_t *const *) right;
    double lead = a->value != b->value
                      ? a->value - b->value
                      : hs_leaflet_foals(leaflet, a).value - hs_leaflet_foals(leaflet, b).value;
    return (lead < 0) - (lead > 0);
}

void
hs_leaflet_sort(const hs_leaflet_t *self, GPtrArray *facts)
{
    g_ptr_array_sort_with_data(facts, commonest_first, (void *) self);
}

void
hs_leaflet_table(const hs_leaflet_t *self, const char *what, const GPtrArray *facts,
                 hs_answer_t *text)
{
    if (facts->len > 0) {
        hs_answer_table(text, HS_NAMES(what, "Those that spawn", "Their foals"));
    }
    HS_FOR_EACH_POINTER (const hs_fact_t, fact, facts) {
        hs_answer_row(text,
                      HS_NAMES(fact->name, hs_player_estimate_text(hs_fact_estimate(fact)).text,
                               hs_player_estimate_text(hs_leaflet_foals(self, fact)).text));
    }
}

hs_phrase_t
hs_player_share_text(double share)
{
    return share == 0   ? hs_phrase("none")
           : share == 1 ? hs_phrase("all")
           : share < HS_NOTICEABLE
               ? hs_phrase("1 in %s", hs_count_text((uint64_t) fmin(round(1 / share), 1e18)).text)
           : share < 0.99 ? hs_phrase("%.0f%%", 100 * share)
                          : hs_percent_text(share);
}

hs_phrase_t
hs_player_estimate_text(hs_estimate_t share)
{
    if (share.error == 0) {
        return hs_player_share_text(share.value);
    }
    if (share.value > 0 && share.value < HS_NOTICEABLE) {
        hs_estimate_t one_in = { 1 / share.value, share.error / pow(share.value, 2) };
        return hs_phrase("about 1 in %s", hs_known_number_text(one_in, 0).text);
    }
    /* Players get whole percentages. */
    bool common = share.value > 0 && share.value < 0.99;
    share.value = common ? round(100 * share.value) / 100 : share.value;
    return hs_about_percent_text(share);
}

/* Free with g_free. */
static char *
genes_text(const GPtrArray *genes)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        g_autofree char *name = gene->kind == HS_KIND_EYE
                                    ? g_strdup("some details of the eyes")
                                    : g_strdelimit(hs_gene_words(gene), "_", ' ');
        hs_strings_add_once(names, name);
    }
    return hs_few_text(names, names->len);
}

static void
add_introduction(hs_leaflet_t *self)
{
    const hs_pool_t *pool = self->breed->pool;
    hs_passage_t *passage = hs_leaflet_passage(self, "");
    g_autofree char *description = hs_breed_label(pool, "description");
    g_auto(GStrv) paragraphs = g_strsplit(description != NULL ? description : "", "\n", -1);
    for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++) {
        if (*g_strstrip(*paragraph) != '\0') {
            hs_answer_say(passage->text, "%s", *paragraph);
        }
    }
    hs_examples_add_unlike_founders(passage->horses, pool, NUM_FOUNDERS);
}

/* Near the top, as any of them could overturn what follows. */
static void
add_unknown_genes(hs_leaflet_t *self)
{
    g_autoptr(GPtrArray) genes = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const char, key, self->breed->assessment->unknown) {
        g_ptr_array_add(genes, (void *) hs_catalogue_find(self->breed->catalogue, key));
    }
    if (genes->len > 0) {
        g_autofree char *names = genes_text(genes);
        hs_answer_say(
            hs_leaflet_passage(self, "")->text,
            "The pictures and figures on this page leave out the gene%s for %s, which may "
            "change how it looks and how healthy it is.",
            hs_plural(genes->len), names);
    }
}

static void
paint(hs_leaflet_t *self)
{
    const char *section = self->breed->pool->name;
    HS_FOR_EACH_POINTER (hs_passage_t, passage, self->passages) {
        section = passage->title != NULL ? passage->title : section;
        passage->first_portrait = self->sheet.subjects->len;
        hs_sheet_start_group(&self->sheet, "%s", section);
        HS_FOR_EACH (const hs_subject_t, subject, passage->horses->subjects) {
            hs_sheet_add(&self->sheet, subject, NULL);
        }
    }
    self->portraits = hs_sheet_portraits(&self->sheet, self->painter, self->camera);
}

static char *
small_print(const hs_leaflet_t *self)
{
    g_autoptr(GPtrArray) undrawn = g_ptr_array_new();
    HS_FOR_EACH (const hs_subject_t, subject, self->sheet.subjects) {
        hs_painter_undrawn(self->painter, &subject->horse, undrawn);
    }
    g_autofree char *names = genes_text(undrawn);
    return g_strdup_printf(
        "A breed for Horse Genetics. The pictures are herdsim's likenesses of the game's coats, "
        "all on grown horses of one size%s%s. Foals are those of two horses of this breed as they "
        "spawn, paired at random, and without the rare mutations that any foal can have.",
        undrawn->len > 0 ? ", and do not show " : "", undrawn->len > 0 ? names : "");
}

hs_leaflet_t *
hs_leaflet_new(const hs_profile_t *breed, const hs_pool_t *ordinary, uint64_t seed)
{
    hs_leaflet_t *self = g_new(hs_leaflet_t, 1);
    hs_painter_t *painter = hs_painter_new(breed->catalogue);
    *self = (hs_leaflet_t){ breed,
                            ordinary,
                            seed,
                            painter,
                            hs_camera_portrait(&painter->mesh, HS_PORTRAIT_SCALE),
                            hs_breed_tagline(breed->pool),
                            .passages = g_ptr_array_new_with_free_func(free_passage),
                            .sheet = hs_sheet() };
    add_introduction(self);
    add_unknown_genes(self);
    hs_leaflet_add_spawning(self);
    hs_leaflet_add_looks(self);
    hs_leaflet_add_stats(self);
    hs_leaflet_add_habits(self);
    hs_leaflet_add_health(self);
    hs_leaflet_add_foals(self);
    paint(self);
    self->small_print = small_print(self);
    return self;
}

void
hs_leaflet_free(hs_leaflet_t *self)
{
    g_array_unref(self->portraits);
    hs_sheet_clear(&self->sheet);
    g_ptr_array_unref(self->passages);
    g_free(self->painter);
    g_free(self->camera);
    g_free(self->tagline);
    g_free(self->small_print);
    g_free(self);
}
