#include "analysis/report/stable_report.h"

#include "analysis/report/family_tree.h"
#include "analysis/report/gallery.h"
#include "analysis/stable/hiding.h"
#include "core/horse/phenotype.h"
#include "core/text/words.h"

enum { MOST_PAINTED = 60, MOST_IN_TREE = 45, MOST_LISTED = 200, IN_A_STEP = 3 };

typedef struct {
    const hs_pyramid_problem_t *problem;
    const hs_stable_t *stable;
    hs_page_t *page;
    hs_gallery_t gallery;
    hs_horse_t *examples; /* by place */
    GPtrArray *epigenomes;
    GStringChunk *texts;
} report_t;

static const char *
keep_text(report_t *self, char *taken)
{
    g_autofree char *text = taken;
    return g_string_chunk_insert(self->texts, text);
}

/* The likeliest pair of each gene need not add up to a horse's look, so one with a look is drawn.
 */
static hs_caption_t
portray(report_t *self, size_t place, hs_subject_t *subject)
{
    const hs_catalogue_t *catalogue = self->problem->catalogue;
    const hs_stable_horse_t *horse = hs_stable_horse(self->stable, place);
    const hs_description_t *known = &horse->description;
    *subject = (hs_subject_t){ self->examples[place], { .seed = self->problem->seed + place } };
    hs_horse_t likeliest = subject->horse;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        likeliest.pairs[gene->index] =
            hs_posterior_likeliest(self->problem->posterior, place, gene);
    }
    if (known->look == NULL || hs_rule_holds(known->look, &likeliest)) {
        subject->horse = likeliest;
    }
    hs_epigenome_code_t *given =
        horse->epigenome != NULL ? hs_epigenome_code_parse(catalogue, horse->epigenome, NULL, NULL)
                                 : NULL;
    if (given != NULL) {
        g_ptr_array_add(self->epigenomes, given);
        subject->epigenome.given = given;
    }
    g_autofree char *coat = hs_horse_coat_text(&subject->horse, catalogue);
    char *note = g_strdup_printf("%s, %s%s", hs_stable_sex_word(horse),
                                 known->look != NULL || known->genotype.whole ? "" : "perhaps ",
                                 known->look != NULL ? known->look_name : coat);
    return (hs_caption_t){ horse->name, keep_text(self, note) };
}

static hs_caption_t
portray_in_step(report_t *self, const hs_way_horse_t *horse, hs_subject_t *subject)
{
    if (horse->place >= 0) {
        return portray(self, (size_t) horse->place, subject);
    }
    *subject = (hs_subject_t){ horse->example, { .seed = self->problem->seed } };
    return (hs_caption_t){ horse->name, horse->genes };
}

static void
show_step(report_t *self, const hs_way_step_t *step, const char *text)
{
    g_autofree hs_subject_t *subjects = g_new(hs_subject_t, IN_A_STEP);
    hs_caption_t captions[IN_A_STEP] = { portray_in_step(self, &step->dam, &subjects[0]),
                                         portray_in_step(self, &step->sire, &subjects[1]),
                                         portray_in_step(self, &step->foal, &subjects[2]) };
    hs_page_open(self->page, "step", "text", text);
    hs_gallery_show_named(&self->gallery, self->page, subjects, captions, IN_A_STEP);
    hs_page_close(self->page);
}

static int32_t
add_to_plan_tree(const report_t *self, GArray *tree, const hs_way_horse_t *horse)
{
    for (size_t i = tree->len; i-- > 0;) {
        if (g_str_equal(g_array_index(tree, hs_kin_t, i).name, horse->name)) {
            return (int32_t) i;
        }
    }
    hs_kin_t kin = { horse->name,
                     "your own",
                     hs_horse_is_stallion(&horse->example, self->problem->catalogue),
                     false,
                     { HS_NO_PARENT, HS_NO_PARENT } };
    return (int32_t) g_array_append_val(tree, kin)->len - 1;
}

static void
show_plan_tree(report_t *self, const GArray *way)
{
    g_autoptr(GArray) tree = g_array_new(false, false, sizeof(hs_kin_t));
    for (unsigned i = 0; i < way->len; i++) {
        const hs_way_step_t *step = &g_array_index(way, hs_way_step_t, i);
        hs_kin_t foal = { step->foal.name,
                          keep_text(self, g_strdup_printf("step %u", i + 1)),
                          hs_horse_is_stallion(&step->foal.example, self->problem->catalogue),
                          true,
                          { add_to_plan_tree(self, tree, &step->sire), HS_NO_PARENT } };
        foal.parents[HS_DAM] = add_to_plan_tree(self, tree, &step->dam);
        g_array_append_val(tree, foal);
    }
    hs_family_tree(self->page, "The plan's family tree", tree, "a foal to keep");
}

/* Each step of the typical way gets its pictures where the plan tells it, or else at the end. */
static void
show_plan(report_t *self, const hs_pyramid_t *plan)
{
    g_autoptr(hs_answer_t) words = hs_answer_new();
    hs_pyramid_describe(plan, words);
    const GArray *way = hs_pyramid_way(plan);
    if (words->parts->len == 0) {
        return;
    }
    hs_page_section(self->page, "plan", "The shortest way");
    size_t told = 0;
    for (unsigned i = 0; i < way->len; i++) {
        const hs_way_step_t *step = &g_array_index(way, hs_way_step_t, i);
        g_autofree char *text = g_strdup_printf("%u. %s", i + 1, step->text);
        size_t at = told;
        while (at < words->parts->len &&
               g_strcmp0(((hs_part_t *) words->parts->pdata[at])->text, text) != 0) {
            at++;
        }
        hs_page_parts(self->page, words, told, at);
        if (i == 0 && at == words->parts->len) {
            hs_page_put(self->page, "heading", "text", "A typical way through it");
        }
        told = MIN(at + 1, words->parts->len);
        show_step(self, step, text);
    }
    hs_page_parts(self->page, words, told, words->parts->len);
    if (way->len > 0) {
        hs_page_hint(self->page, "A foal is painted plain at the genes that the plan leaves alone, "
                                 "and its tints are only an example.");
        show_plan_tree(self, way);
    }
    hs_page_close(self->page);
}

/* The stable's own horses, then their ancestors, the nearest first, while there is room. */
static bool *
choose_for_tree(const hs_stable_t *stable)
{
    size_t count = stable->horses->len;
    bool *chosen = g_new0(bool, count);
    int32_t queue[MOST_IN_TREE];
    size_t queued = 0;
    bool all_fit = count <= MOST_IN_TREE;
    for (size_t i = count; i-- > 0 && queued < (all_fit ? count : MOST_IN_TREE / 3);) {
        if (all_fit || hs_stable_horse(stable, i)->owned) {
            chosen[i] = true;
            queue[queued++] = (int32_t) i;
        }
    }
    for (size_t next = 0; next < queued; next++) {
        for (int side = HS_SIRE; side <= HS_DAM && queued < MOST_IN_TREE; side++) {
            int32_t parent = hs_stable_horse(stable, (size_t) queue[next])->parents[side];
            if (parent != HS_NO_PARENT && !chosen[parent]) {
                chosen[parent] = true;
                queue[queued++] = parent;
            }
        }
    }
    return chosen;
}

static void
show_pedigree(report_t *self)
{
    size_t count = self->stable->horses->len;
    g_autofree bool *chosen = choose_for_tree(self->stable);
    g_autofree int32_t *places = g_new(int32_t, count);
    g_autoptr(GArray) tree = g_array_new(false, false, sizeof(hs_kin_t));
    bool related = false;
    for (size_t i = 0; i < count; i++) {
        const hs_stable_horse_t *horse = hs_stable_horse(self->stable, i);
        places[i] = chosen[i] ? (int32_t) tree->len : HS_NO_PARENT;
        hs_kin_t kin = {
            horse->name, hs_stable_sex_word(horse), horse->stallion, horse->owned, { 0 }
        };
        for (int side = HS_SIRE; chosen[i] && side <= HS_DAM; side++) {
            kin.parents[side] =
                horse->parents[side] != HS_NO_PARENT ? places[horse->parents[side]] : HS_NO_PARENT;
            related |= kin.parents[side] != HS_NO_PARENT;
        }
        g_array_append_vals(tree, &kin, chosen[i]);
    }
    if (related) {
        hs_page_section(self->page, "pedigree", "Family tree");
        hs_family_tree(self->page, "Parents stand to the left of their foals", tree,
                       "in your stable");
        if (tree->len < count) {
            hs_page_hint(self->page, "The tree shows part of the %s horses on record.",
                         hs_count_text(count).text);
        }
        hs_page_close(self->page);
    }
}

static void
show_horses(report_t *self)
{
    g_autofree hs_subject_t *subjects = g_new(hs_subject_t, MOST_PAINTED);
    hs_caption_t captions[MOST_PAINTED];
    size_t owned = 0;
    bool all_known = true;
    for (size_t place = 0; place < self->stable->horses->len; place++) {
        const hs_stable_horse_t *horse = hs_stable_horse(self->stable, place);
        if (horse->owned && owned < MOST_PAINTED) {
            captions[owned] = portray(self, place, &subjects[owned]);
            all_known &= horse->description.genotype.whole;
        }
        owned += horse->owned;
    }
    hs_page_section(self->page, "horses", "Your horses");
    hs_gallery_show_named(&self->gallery, self->page, subjects, captions, MIN(owned, MOST_PAINTED));
    if (!all_known) {
        hs_page_hint(self->page, "Where a gene is not known, the picture shows a likely pair.");
    }
    if (owned > MOST_PAINTED) {
        hs_page_hint(self->page, "Only %d of the %s are painted.", MOST_PAINTED,
                     hs_count_text(owned).text);
    }
    hs_page_close(self->page);
}

/* The words start with their heading, or are none. Empties them. */
static void
show_section(const report_t *self, const char *id, hs_answer_t *words)
{
    if (words->parts->len > 0) {
        hs_page_section(self->page, id, ((hs_part_t *) words->parts->pdata[0])->text);
        g_ptr_array_remove_index(words->parts, 0);
        hs_page_answer(self->page, words);
        hs_page_close(self->page);
    }
}

static void
show_lead(const report_t *self, const hs_stable_report_t *subject)
{
    hs_page_open(self->page, "lead");
    hs_page_parts(self->page, subject->lead, 0, subject->lead->parts->len);
    HS_FOR_EACH_POINTER (const hs_finding_t, finding, subject->findings) {
        if (finding->severity == HS_WARNING) {
            hs_page_hint(self->page, "%s", finding->message);
        }
    }
    hs_page_close(self->page);
    hs_page_start_contents(self->page);
}

GBytes *
hs_stable_report(const hs_stable_report_t *subject)
{
    const hs_pyramid_problem_t *problem = subject->problem;
    size_t count = problem->stable->horses->len;
    g_autofree hs_horse_t *examples = g_new0(hs_horse_t, count);
    g_autoptr(GPtrArray) epigenomes =
        g_ptr_array_new_with_free_func((GDestroyNotify) hs_epigenome_code_free);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 12);
    hs_random_t random = hs_random_keyed(problem->seed, 0, 0, 0);
    hs_posterior_example(problem->posterior, &random, examples);
    report_t self = { problem,
                      problem->stable,
                      hs_page_new("Your stable"),
                      hs_gallery(problem->catalogue),
                      examples,
                      epigenomes,
                      texts };
    g_autoptr(hs_answer_t) words = hs_answer_new();
    show_lead(&self, subject);
    hs_describe_conflicts(problem->posterior, problem->all, words);
    show_section(&self, "conflicts", words);
    if (subject->plan != NULL) {
        show_plan(&self, subject->plan);
    }
    hs_matings_describe(subject->matings, problem->all, words);
    show_section(&self, "pairs", words);
    show_horses(&self);
    hs_describe_hiding(problem->posterior, subject->kinship, problem->all || count <= MOST_LISTED,
                       words);
    show_section(&self, "hidden", words);
    show_pedigree(&self);
    hs_gallery_clear(&self.gallery);
    return hs_page_finish(self.page);
}
