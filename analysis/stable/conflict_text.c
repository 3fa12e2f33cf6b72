#include "analysis/stable/hiding.h"

enum { MOST_TOLD = 4, MOST_NAMED = 4 };

static const hs_stable_horse_t *
record_of(const hs_stable_evidence_t *evidence, size_t horse)
{
    return evidence->horses[horse].record;
}

static const hs_suspect_t *
suspect_at(const hs_conflict_t *conflict, size_t place)
{
    return &g_array_index(conflict->suspects, hs_suspect_t, place);
}

/* Those of the foal's parents that are named, or only those that are set aside. */
static GPtrArray *
parent_names(const hs_stable_evidence_t *evidence, const hs_conflict_t *conflict, bool only_wrong)
{
    GPtrArray *names = g_ptr_array_new();
    for (int side = 2; side-- > 0;) {
        int32_t parent = record_of(evidence, conflict->foal)->parents[side];
        if (parent != HS_NO_PARENT && (!only_wrong || conflict->wrong_parents[side])) {
            g_ptr_array_add(names, record_of(evidence, (size_t) parent)->name);
        }
    }
    return names;
}

static void
add_data(const hs_stable_evidence_t *evidence, const hs_conflict_t *conflict, hs_node_t *list)
{
    static const char *const causes[] = { "look", "record", "parent", "new-allele" };
    hs_node_t *data = hs_json_map(list, NULL);
    hs_json_text(data, "foal", record_of(evidence, conflict->foal)->name);
    hs_json_text(data, "gene", conflict->gene->key);
    hs_json_text(data, "cause", causes[conflict->cause]);
    hs_node_t *suspects = hs_json_list(data, "suspects");
    HS_FOR_EACH (const hs_suspect_t, suspect, conflict->suspects) {
        hs_node_t *entry = hs_json_map(suspects, NULL);
        hs_json_text(entry, "horse", record_of(evidence, suspect->horse)->name);
        hs_json_estimate(entry, "probability", (hs_estimate_t){ suspect->chance, suspect->error });
    }
    g_autoptr(GPtrArray) names = parent_names(evidence, conflict, true);
    hs_node_t *parents = hs_json_list(data, "wrong_parents");
    HS_FOR_EACH_POINTER (const char, name, names) {
        hs_json_text(parents, NULL, name);
    }
}

static char *
blame_text(const hs_stable_evidence_t *evidence, const hs_conflict_t *conflict)
{
    const hs_stable_horse_t *first = record_of(evidence, suspect_at(conflict, 0)->horse);
    if (conflict->both_records) {
        return g_strdup(
            "If it was lost as recorded, both are carriers whatever their own records say, "
            "and the rest of this answer takes them to be.");
    }
    /* Not if its own record is the one set aside. */
    bool is_lost = hs_evidence_is_lost_to(evidence, conflict->foal, conflict->gene);
    GString *text = g_string_new("");
    g_string_printf(text,
                    "If the pedigree is right%s, the record likeliest to be wrong is %s's (%s)",
                    is_lost ? " and it was lost as recorded" : "", first->name, first->where);
    if (conflict->suspects->len > 1 && suspect_at(conflict, 1)->chance >= 0.1) {
        g_string_append_printf(text, ", though %s's is %s likely",
                               record_of(evidence, suspect_at(conflict, 1)->horse)->name,
                               suspect_at(conflict, 1)->chance == suspect_at(conflict, 0)->chance
                                   ? "just as"
                                   : "also");
    }
    g_string_append_printf(text, ". The rest of this answer takes %s's %s as unknown.", first->name,
                           conflict->gene->key);
    return g_string_free(text, false);
}

/* `keys` are the genes of all the foal's conflicts that have this cause. */
static void
tell(const hs_stable_evidence_t *evidence, const hs_conflict_t *conflict, const GPtrArray *keys,
     hs_answer_t *answer)
{
    const hs_stable_horse_t *foal = record_of(evidence, conflict->foal);
    g_autofree char *genes = hs_few_text(keys, MOST_NAMED);
    if (conflict->cause == HS_WRONG_LOOK && conflict->gene->sex_linked &&
        !foal->description.genotype.named[conflict->gene->index]) {
        hs_answer_item(answer,
                       "%s (%s) cannot look %s: only a %s shows that at %s. Check the sex and the "
                       "look. The rest of this answer takes that gene as unknown.",
                       foal->name, foal->where, foal->description.look_name,
                       foal->stallion ? "mare" : "stallion", conflict->gene->key);
        return;
    }
    if (conflict->cause == HS_WRONG_LOOK) {
        hs_answer_item(answer,
                       "%s (%s) cannot look %s with that genotype at %s. The rest of this answer "
                       "goes by the genotype there.",
                       foal->name, foal->where, foal->description.look_name, genes);
        return;
    }
    g_autoptr(GPtrArray) named = parent_names(evidence, conflict, false);
    g_autoptr(GPtrArray) wrong = parent_names(evidence, conflict, true);
    g_autofree char *parents = hs_few_text(named, 2), *why = NULL;
    if (conflict->cause == HS_WRONG_RECORD) {
        why = blame_text(evidence, conflict);
    } else if (conflict->cause == HS_WRONG_PARENT) {
        why = g_strdup_printf("Most likely %s is not its parent, and its genes are worked out "
                              "without that link.",
                              wrong->len == 1 ? (char *) wrong->pdata[0] : "one of them");
    } else {
        why = g_strdup("A mutation or a carrot would explain it, and its own pair stands.");
    }
    hs_answer_item(answer, "%s cannot have its %s from %s. %s", foal->name, genes, parents, why);
}

void
hs_describe_conflicts(const hs_posterior_t *posterior, bool all, hs_answer_t *answer)
{
    const GArray *conflicts = posterior->conflicts;
    hs_node_t *list = hs_json_list(answer->data, "conflicts");
    if (conflicts->len > 0) {
        hs_answer_heading(answer, "What does not add up");
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    size_t told = 0;
    for (size_t i = 0; i < conflicts->len; i++) {
        const hs_conflict_t *one = &g_array_index(conflicts, hs_conflict_t, i);
        add_data(posterior->evidence, one, list);
        g_ptr_array_add(keys, one->gene->key);
        if (i + 1 < conflicts->len && one[1].foal == one->foal && one[1].cause == one->cause &&
            one->cause != HS_WRONG_RECORD) {
            continue;
        }
        if (told++ < MOST_TOLD || all) {
            tell(posterior->evidence, one, keys, answer);
        }
        g_ptr_array_set_size(keys, 0);
    }
    if (told > MOST_TOLD && !all) {
        hs_answer_item(answer, "and %s more; --all lists them",
                       hs_count_text(told - MOST_TOLD).text);
    }
}
