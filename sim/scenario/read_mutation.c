#include "sim/scenario/read_mutation.h"

#include "core/arrays.h"
#include "core/text/words.h"
#include "sim/scenario/mutations.h"

static bool
read_mutable_genes(hs_reader_t *self, const hs_node_t *list, GError **error)
{
    GPtrArray *genes = self->scenario->mutable_genes;
    for (size_t i = 0; i < hs_node_size(list); i++) {
        const hs_gene_t *gene = NULL;
        if (!hs_read_gene(self, hs_node_at(list, i), &gene, error)) {
            return false;
        }
        if (gene->sex_linked || gene->num_alleles < 2) {
            return hs_node_fail(
                hs_node_at(list, i), error, "%s cannot mutate: %s", gene->key,
                gene->sex_linked
                    ? "it is sex-linked. Name its alleles instead, with 'from' and 'to'"
                    : "it has one allele");
        }
        g_ptr_array_add(genes, (void *) gene);
    }
    return true;
}

/* The game has them all; without it, only some of its gene files may be loaded. */
static GPtrArray *
eligible_genes(hs_scenario_t *scenario)
{
    GPtrArray *genes = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_gene_t, gene, scenario->catalogue->code_order) {
        if (hs_gene_can_mutate(gene) && gene->num_alleles > 1) {
            g_ptr_array_add(genes, gene);
        }
    }
    scenario->num_game_mutable =
        scenario->catalogue->game != NULL ? genes->len : MAX(genes->len, HS_GAME_MUTABLE_GENES);
    return genes;
}

/* A foal has 32 random bits for it. A stored scenario has already been run. */
static bool
read_chance(const hs_reader_t *self, const hs_node_t *node, double *rate, GError **error)
{
    return hs_node_share(node, rate, error) &&
           (*rate == 0 || *rate >= 0.999 / HS_RAREST_MUTATION || self->sources->stored_in != NULL ||
            hs_node_fail(node, error,
                         "the lowest rate of mutation is 1 in %s: raise it, or write 0 for none",
                         hs_count_text(HS_RAREST_MUTATION).text));
}

static bool
read_shared_rate(hs_reader_t *self, const hs_node_t *rate, const hs_node_t *genes, GError **error)
{
    hs_scenario_t *scenario = self->scenario;
    const char *word = rate != NULL && rate->kind == HS_NODE_SCALAR ? rate->text : "";
    scenario->is_game_mutation = g_ascii_strcasecmp(word, "game") == 0;
    if (scenario->is_game_mutation) {
        scenario->shared_mutation = 1.0 / HS_GAME_MUTATION_ONE_IN;
        return genes == NULL ||
               hs_node_fail(
                   genes, error,
                   "the game's mutation is of every gene that it allows. Leave 'genes' out, or "
                   "give them a rate: for one gene, the game's is 'rate: 1 in %zu'",
                   HS_GAME_MUTATION_ONE_IN * scenario->num_game_mutable);
    }
    if (g_ascii_isalpha(*word) && strpbrk(word, "0123456789") == NULL) {
        return hs_node_fail(rate, error,
                            "'%s' is no rate of mutation. Write 'game' for the game's own rule, a "
                            "share of the foals such as '1 in 500', or 'off'",
                            word);
    }
    return read_chance(self, rate, &scenario->shared_mutation, error);
}

/* The game's kind: a rate for each foal, shared among genes. */
static bool
read_shared(hs_reader_t *self, const hs_node_t *node, GError **error)
{
    hs_scenario_t *scenario = self->scenario;
    const hs_node_t *genes = hs_node_get(node, "genes");
    g_autoptr(GPtrArray) eligible = eligible_genes(scenario);
    bool is_map = node != NULL && node->kind == HS_NODE_MAP;
    if ((is_map && hs_node_size(node) > 0 && hs_node_require(node, "rate", error) == NULL) ||
        !read_shared_rate(self, is_map ? hs_node_get(node, "rate") : node, genes, error) ||
        !hs_node_expect(genes, HS_NODE_LIST, error) || !read_mutable_genes(self, genes, error)) {
        return false;
    }
    if (scenario->shared_mutation == 0 || scenario->mutable_genes->len > 0) {
        return true;
    }
    g_ptr_array_extend(scenario->mutable_genes, eligible, NULL, NULL);
    if (scenario->is_game_mutation) {
        /* The game's other mutations fall on genes that are not loaded. */
        scenario->shared_mutation *= (double) eligible->len / (double) scenario->num_game_mutable;
    } else if (eligible->len < scenario->num_game_mutable) {
        hs_node_warn(
            node, self->findings, "mutation-genes",
            "mutations are shared among the %u magical genes that are loaded. The game shares "
            "them among nearly 300, so at its own rate each gene mutates less often there.",
            eligible->len);
    }
    return true;
}

static bool
names_alleles(const hs_node_t *entry)
{
    return hs_node_get(entry, "gene") != NULL || hs_node_get(entry, "from") != NULL ||
           hs_node_get(entry, "to") != NULL || hs_node_get(entry, "back") != NULL;
}

/* The gene's key and the allele's name, from "agouti:A", or from "A" and the gene that the entry
 * names elsewhere. */
static GStrv
read_end(const hs_node_t *entry, const char *field, GError **error)
{
    const char *text = NULL, *gene = NULL, *from = NULL;
    if (hs_node_require(entry, field, error) == NULL ||
        !hs_node_text(hs_node_get(entry, field), &text, error) ||
        !hs_node_text(hs_node_get(entry, "gene"), &gene, error) ||
        !hs_node_text(hs_node_get(entry, "from"), &from, error)) {
        return NULL;
    }
    gene = gene == NULL && from != NULL && strchr(from, ':') != NULL ? from : gene;
    const char *key = strchr(text, ':') != NULL ? text : gene;
    if (key == NULL) {
        (void) hs_node_fail(entry, error,
                            "say which gene mutates, as in '{gene: agouti, from: A, to: a, rate: 1 "
                            "in 1000}'");
        return NULL;
    }
    GStrv end = g_new0(char *, 3);
    end[0] = g_strstrip(g_strndup(key, strcspn(key, ":")));
    end[1] = g_strstrip(g_strdup(key == text ? strchr(text, ':') + 1 : text));
    return end;
}

/* What arises at a scenario's own locus need be in no pool. Nor need the locus, if it mutates from
 * `n`, which every horse then has. */
static bool
declare_allele(hs_reader_t *self, const hs_node_t *entry, const char *field, GError **error)
{
    g_auto(GStrv) from = read_end(entry, "from", error);
    g_auto(GStrv) end = from != NULL ? read_end(entry, field, error) : NULL;
    if (end == NULL) {
        return false;
    }
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, end[0]);
    if (gene != NULL ? gene->kind != HS_KIND_PLAIN
                     : strchr(end[0], '.') == NULL || !g_str_equal(from[1], "n")) {
        return true;
    }
    if (*end[1] == '\0' || strchr(end[1], '/') != NULL) {
        return hs_node_fail(hs_node_get(entry, field), error, "'%s' takes one allele, such as a",
                            field);
    }
    g_autofree char *pair = g_strconcat(end[1], "/n", NULL);
    return hs_catalogue_plain_pair(self->catalogue, end[0], pair, &(hs_pair_t){ 0 }, error) !=
               NULL ||
           hs_node_propagate(entry, error);
}

/* `gene` is the one that it must be of, or NULL until that is known. */
static bool
read_allele(hs_reader_t *self, const hs_node_t *entry, const char *field, const hs_gene_t **gene,
            hs_allele_t *allele, GError **error)
{
    const hs_node_t *node = hs_node_get(entry, field);
    g_auto(GStrv) end = read_end(entry, field, error);
    g_autofree char *text = g_strjoinv(":", end);
    const hs_gene_t *expected = *gene;
    if (!hs_parse_gene_allele(self->catalogue, text, gene, allele, error)) {
        return hs_node_propagate(node, error);
    }
    if (expected != NULL && expected != *gene) {
        return hs_node_fail(node, error, "an allele of %s cannot become one of %s: name one gene",
                            expected->key, (*gene)->key);
    }
    return (*gene != self->catalogue->sex && !hs_gene_is_placeholder(*gene, *allele)) ||
           hs_node_fail(node, error, "%s stands for a horse's sex, which cannot mutate", text);
}

static bool
add_mutation(hs_reader_t *self, const hs_node_t *rate, const hs_gene_t *gene,
             hs_mutation_t mutation, GError **error)
{
    hs_mutations_t *all = self->scenario->named_mutations;
    if (!read_chance(self, rate, &mutation.rate, error)) {
        return false;
    }
    if (mutation.rate == 0) {
        return true;
    }
    if (hs_mutation_rate(all, gene, mutation.from, mutation.to) > 0) {
        return hs_node_fail(rate, error, "mutation of %s from %s to %s is given twice: keep one",
                            gene->key, gene->alleles[mutation.from], gene->alleles[mutation.to]);
    }
    hs_mutations_add(all, gene, mutation);
    return hs_mutation_rate(all, gene, mutation.from, HS_ANY_ALLELE) <= 1 + 1e-9 ||
           hs_node_fail(rate, error, "the rates from %s:%s add up to more than 100%%: lower them",
                        gene->key, gene->alleles[mutation.from]);
}

static bool
read_named(hs_reader_t *self, const hs_node_t *entry, GError **error)
{
    const hs_gene_t *gene = NULL;
    hs_allele_t from = 0, to = 0;
    if (!hs_read_gene(self, hs_node_get(entry, "gene"), &gene, error) ||
        !read_allele(self, entry, "from", &gene, &from, error) ||
        !read_allele(self, entry, "to", &gene, &to, error) ||
        hs_node_require(entry, "rate", error) == NULL) {
        return false;
    }
    if (from == to) {
        return hs_node_fail(entry, error, "'from' and 'to' are both %s: name two alleles",
                            gene->alleles[from]);
    }
    return add_mutation(self, hs_node_get(entry, "rate"), gene, (hs_mutation_t){ from, to, 0 },
                        error) &&
           add_mutation(self, hs_node_get(entry, "back"), gene, (hs_mutation_t){ to, from, 0 },
                        error);
}

/* Checks its fields and declares its alleles, which other entries may start from. */
static bool
survey_entry(hs_reader_t *self, const hs_node_t *entry, const hs_node_t **shared, GError **error)
{
    if (entry->kind == HS_NODE_MAP &&
        !hs_node_fields(entry, HS_NAMES("rate", "genes", "gene", "from", "to", "back"), error)) {
        return false;
    }
    if (!names_alleles(entry)) {
        bool is_first = *shared == NULL;
        *shared = entry;
        return is_first || hs_node_fail(entry, error,
                                        "only one entry can be without 'from' and 'to': list all "
                                        "its 'genes' together");
    }
    if (hs_node_get(entry, "genes") != NULL || hs_node_get(entry, "from") == NULL ||
        hs_node_get(entry, "to") == NULL) {
        return hs_node_fail(entry, error,
                            "name one 'gene' with 'from' and 'to', as in '{gene: agouti, from: A, "
                            "to: a, rate: 1 in 1000}'; or, for mutation to any allele, give only "
                            "'rate' and 'genes'");
    }
    return declare_allele(self, entry, "to", error) &&
           (hs_node_get(entry, "back") == NULL || declare_allele(self, entry, "from", error));
}

bool
hs_read_mutation(hs_reader_t *self, const hs_node_t *node, GError **error)
{
    hs_scenario_t *scenario = self->scenario;
    bool is_list = node != NULL && node->kind == HS_NODE_LIST;
    size_t count = is_list ? hs_node_size(node) : node != NULL;
    const hs_node_t *shared = NULL;
    bool read =
        !is_list || hs_read_at_most(node, HS_NODE_LIST, HS_MAX_MUTATIONS, "mutations", error);
    for (size_t i = 0; read && i < count; i++) {
        read = survey_entry(self, is_list ? hs_node_at(node, i) : node, &shared, error);
    }
    for (size_t i = 0; read && i < count; i++) {
        const hs_node_t *entry = is_list ? hs_node_at(node, i) : node;
        read = entry == shared || read_named(self, entry, error);
    }
    read = read && read_shared(self, shared, error);
    hs_mutations_finish(scenario->named_mutations);
    scenario->mutation =
        scenario->shared_mutation +
        (1 - scenario->shared_mutation) * hs_mutations_marked(scenario->named_mutations);
    return read;
}
