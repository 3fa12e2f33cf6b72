/* The list of genes and the paint stack. */
#include "analysis/genes/gene_pages.h"

#include "core/text/words.h"

hs_node_t *
hs_json_gene(hs_node_t *list, const hs_gene_t *gene)
{
    hs_node_t *entry = hs_json_map(list, NULL);
    hs_json_text(entry, "key", gene->key);
    hs_json_text(entry, "name", gene->name);
    hs_json_number(entry, "priority", gene->priority);
    hs_json_text(entry, "phase", hs_phase_names[gene->phase]);
    hs_json_text(entry, "family", hs_gene_family(gene));
    hs_json_text(entry, "kind", hs_gene_kind_names[gene->kind]);
    hs_json_text(entry, "default", gene->alleles[gene->default_allele]);
    hs_json_texts(entry, "alleles", gene->alleles);
    return entry;
}

static void
add_table(hs_answer_t *answer, const GPtrArray *genes)
{
    hs_answer_table(answer, HS_NAMES("Priority", "Key", "Name", "Phase", "Family"));
    hs_node_t *list = hs_json_list(answer->data, "genes");
    for (size_t i = 0; i < genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(genes, i);
        g_autofree char *priority = g_strdup_printf("%d", gene->priority);
        if (!hs_gene_is_extra(gene)) {
            hs_answer_row(answer, HS_NAMES(priority, gene->key, gene->name,
                                           hs_phase_names[gene->phase], hs_gene_family(gene)));
        }
        hs_json_gene(list, gene);
    }
}

static void
list_kind(hs_answer_t *answer, const GPtrArray *genes, hs_gene_kind_t kind, const char *title)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        if (gene->kind == kind) {
            g_ptr_array_add(keys, gene->key);
        }
    }
    g_autofree char *list = hs_few_text(keys, keys->len);
    hs_answer_item(answer, "%s: %s.", title, list);
}

void
hs_genes_list(const hs_catalogue_t *catalogue, hs_answer_t *answer)
{
    hs_answer_heading(answer, "%u genes, in the order of a genotype code",
                      catalogue->code_order->len);
    add_table(answer, catalogue->code_order);
    hs_answer_say(answer, "The rest are magical, and leave the coat alone.");
    list_kind(answer, catalogue->code_order, HS_KIND_PART, "Parts, with their shapes and colours");
    list_kind(answer, catalogue->code_order, HS_KIND_TRAIL, "Trails");
    list_kind(answer, catalogue->code_order, HS_KIND_BEHAVIOUR, "Behaviour");
    hs_answer_say(answer, "'herdsim genes KEY' shows a gene's alleles, outcomes and wild rates. "
                          "'base' and 'colour' have pages too.");
}

void
hs_genes_stack(const hs_catalogue_t *catalogue, hs_answer_t *answer)
{
    hs_answer_heading(answer, "The paint order");
    hs_answer_say(
        answer,
        "The last gene painted is on top, so a gene covers those below it. Every "
        "natural gene paints before any magical one. Genes that paint nothing are left out.");
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (size_t place = catalogue->paint_order->len; place-- > 0;) {
        if (hs_gene_in_stack(hs_gene_at(catalogue->paint_order, place))) {
            g_ptr_array_add(stack, catalogue->paint_order->pdata[place]);
        }
    }
    add_table(answer, stack);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->genes) {
        if (gene->under_stack) {
            hs_answer_say(answer, "%s sets the pigment that the stack starts from.", gene->name);
        }
    }
}
