/* The layers of a gene file: a list of them is read, and painted on a few texels. */
#include "core/catalogue/gene_build.h"
#include "core/catalogue/gene_file.h"
#include "core/layers/brush.h"
#include "tests/fuzz/fuzz.h"

static const char GENE[] =
    "{\"key\": \"demo.moss\", \"phase\": \"%s\", \"founders\": {\"n/n\": 100},"
    " \"alleles\": [{\"token\": \"Ms\"}, {\"token\": \"n\"}],"
    " \"knobs\": [{\"name\": \"s\", \"type\": \"seed\"}, {\"name\": \"d\", \"dial\": true},"
    " {\"name\": \"l\", \"per\": \"leg\"}],"
    " \"expressions\": [{\"id\": \"moss\", \"layers\": %s}]}";

static void
paint(const hs_gene_t *gene, const hs_outcome_t *outcome)
{
    enum { FEW_TEXELS = 60 };
    static hs_mesh_t mesh;
    static hs_canvas_t canvas;
    if (canvas.body == NULL) {
        hs_mesh_init(&mesh);
    }
    bool whole = outcome->recipe->widest_spread > 0 && outcome->recipe->cost < 400;
    hs_canvas_reset(&canvas, &mesh, whole ? HS_NUM_TEXELS : FEW_TEXELS);
    if (gene->phase == HS_MAGICAL) {
        hs_canvas_resolve(&canvas);
    }
    hs_horse_t horse = { .pairs = { hs_pair(0, 1) } };
    g_autofree hs_gene_copy_t *copy = hs_epigenome_copy(&(hs_epigenome_t){ .seed = 1 }, gene, 0);
    hs_paint_recipe(&canvas, &(hs_layer_t){ NULL, &horse, gene, outcome, .copy = copy });
    for (size_t i = 0; i < canvas.count; i++) {
        hs_pigment_t pigment = hs_thinned(canvas.pigments[i]);
        g_assert_true(hs_clamp(canvas.field[i]) == canvas.field[i]);
        g_assert_true(hs_clamp(pigment.red) == pigment.red &&
                      hs_clamp(pigment.black) == pigment.black);
        hs_canvas_finish(&canvas, i);
    }
}

/* Returns whether it was read. */
static bool
try_layers(const char *layers, hs_paint_phase_t phase, bool forgiven)
{
    g_autofree char *text = g_strdup_printf(GENE, hs_phase_names[phase], layers);
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_node_t) root = hs_node_parse(text, "gene.json", HS_GAME_JSON, &error);
    g_autoptr(hs_gene_t) gene =
        root != NULL ? hs_gene_file_reader.declare(root, NULL, &error) : NULL;
    if (!hs_fuzz_outcome(gene != NULL, &error)) {
        return false;
    }
    gene->source = g_steal_pointer(&root);
    gene->forgiven = forgiven;
    g_autoptr(GHashTable) no_genes = g_hash_table_new(g_str_hash, g_str_equal);
    bool read =
        hs_gene_file_reader.define(gene, &(hs_catalogue_t){ .by_key = no_genes }, NULL, &error);
    if (hs_fuzz_outcome(read, &error) && forgiven && gene->outcomes[0].recipe != NULL) {
        paint(gene, &gene->outcomes[0]);
    }
    return read;
}

void
hs_fuzz(const char *text)
{
    for (hs_paint_phase_t phase = HS_NATURAL;
         g_utf8_validate(text, -1, NULL) && phase <= HS_MAGICAL; phase++) {
        bool strictly = try_layers(text, phase, false);
        g_assert_true(try_layers(text, phase, true) || !strictly);
    }
}
