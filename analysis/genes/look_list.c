/* The words for a horse's look, each with the selector that asks for it. */
#include "analysis/genes/gene_pages.h"

#include "core/arrays.h"
#include "core/catalogue/facet.h"

void
hs_genes_looks(const hs_catalogue_t *catalogue, hs_answer_t *answer)
{
    static const char *const kinds[HS_FACET_SIZE + 1] = {
        [HS_FACET_COLOUR] = "colour",
        [HS_FACET_MARKING] = "marking",
        [HS_FACET_PART] = "part",
    };
    hs_answer_heading(answer, "Looks");
    hs_answer_say(answer, "A horse's look is one colour, and at most one marking or part from each "
                          "gene: 'palomino, tobiano'.");
    hs_answer_table(answer, HS_NAMES("Name", "Kind", "Selector"));
    hs_node_t *list = hs_json_list(answer->data, "looks");
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, catalogue->look) {
        const char *kind = kinds[facet->kind];
        if (kind == NULL || hs_facet_describes_part(facet) ||
            (facet->gene && facet->gene->absent)) {
            continue;
        }
        HS_FOR_EACH (const hs_feature_t, feature, facet->features) {
            const char *key = feature->gene != NULL ? feature->gene->key : "colour";
            g_autofree char *selector = g_strdup_printf("%s is %s", key, feature->outcome->id);
            hs_answer_row(answer, HS_NAMES(feature->name, kind, selector));
            hs_node_t *entry = hs_json_map(list, NULL);
            hs_json_text(entry, "name", feature->name);
            hs_json_text(entry, "kind", kind);
            hs_json_text(entry, "gene", key);
            hs_json_text(entry, "selector", selector);
        }
    }
}
