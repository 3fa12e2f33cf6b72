#include "sim/model/circuit.h"

/* A gate in the set of those that are made; its inputs are its key. */
typedef struct {
    uint64_t inputs;
    hs_signal_t output;
} known_gate_t;

/* g_int64_hash would drop one of the inputs. */
static guint
hash_gate(const void *gate)
{
    return (guint) (((const known_gate_t *) gate)->inputs * 0x9e3779b97f4a7c15U >> 32);
}

static size_t
first_gate(const hs_genome_t *genome)
{
    return HS_FIRST_BIT + 128 * genome->num_words;
}

hs_circuit_t *
hs_circuit_new(const hs_genome_t *genome, const hs_possible_pairs_t *possible)
{
    hs_circuit_t *self = g_new(hs_circuit_t, 1);
    *self = (hs_circuit_t){
        .genome = genome,
        .reads_word = g_new0(uint8_t, genome->num_words),
        .num_planes = first_gate(genome),
        .gates = g_array_new(false, false, sizeof(hs_gate_t)),
        .counters = g_array_new(false, false, sizeof(hs_gate_t)),
        .bit_counters = g_array_new(false, false, sizeof(hs_bit_counters_t)),
        .scans = g_array_new(false, true, sizeof(hs_carrier_scan_t)),
        .scanned_rows = g_ptr_array_new_with_free_func(g_free),
        .outputs = g_array_new(false, false, sizeof(hs_wire_t)),
        .possible = possible,
        .made = g_hash_table_new_full(hash_gate, g_int64_equal, g_free, NULL),
        .rules = g_hash_table_new_full(NULL, NULL, (GDestroyNotify) hs_rule_unref, NULL),
    };
    return self;
}

void
hs_circuit_free(hs_circuit_t *self)
{
    g_free(self->reads_word);
    g_array_unref(self->gates);
    g_array_unref(self->counters);
    g_array_unref(self->bit_counters);
    g_array_unref(self->scans);
    g_ptr_array_unref(self->scanned_rows);
    g_array_unref(self->outputs);
    g_clear_pointer(&self->made, g_hash_table_unref);
    g_clear_pointer(&self->rules, g_hash_table_unref);
    g_free(self);
}

static hs_signal_t
both(hs_circuit_t *self, hs_signal_t a, hs_signal_t b)
{
    hs_signal_t left = MIN(a, b);
    hs_signal_t right = MAX(a, b);
    if (left == HS_NEVER || a == (b ^ 1)) {
        return HS_NEVER;
    }
    if (left == HS_ALWAYS || a == b) {
        return right;
    }
    known_gate_t wanted = { (uint64_t) left << 32 | right, (hs_signal_t) (2 * self->num_planes) };
    const known_gate_t *known = g_hash_table_lookup(self->made, &wanted);
    if (known != NULL) {
        return known->output;
    }
    self->num_planes++;
    hs_gate_t gate = { hs_wire(left), hs_wire(right), hs_wire(wanted.output) };
    g_array_append_val(self->gates, gate);
    g_hash_table_add(self->made, g_memdup2(&wanted, sizeof wanted));
    return wanted.output;
}

static hs_signal_t
either(hs_circuit_t *self, hs_signal_t a, hs_signal_t b)
{
    return both(self, a ^ 1, b ^ 1) ^ 1;
}

static hs_signal_t
bit_is_set(const hs_locus_t *locus, int side, unsigned bit)
{
    return 2 * (HS_FIRST_BIT + 64 * (2 * locus->word + side) + locus->shift + bit);
}

/* Whether the copy from that side is the allele. */
static hs_signal_t
copy_is(hs_circuit_t *self, const hs_locus_t *locus, int side, hs_allele_t allele)
{
    const hs_gene_t *gene = locus->gene;
    self->reads_sex |= gene->sex_linked;
    if (hs_gene_is_placeholder(gene, allele)) {
        return side == HS_FROM_SIRE ? HS_IS_STALLION : HS_NEVER;
    }
    if (locus->width == 0) {
        return gene->sex_linked && side == HS_FROM_SIRE ? HS_IS_STALLION ^ 1 : HS_ALWAYS;
    }
    unsigned code = locus->codes[allele];
    hs_signal_t signal = HS_ALWAYS;
    for (unsigned bit = locus->width; bit-- > 0;) {
        unsigned is_set = code >> bit & 1;
        /* A bit that is clear in every code with these higher bits says nothing. */
        if (is_set || ((code >> bit | 1) << bit) < locus->num_codes) {
            signal = both(self, signal, bit_is_set(locus, side, bit) ^ !is_set);
        }
    }
    return signal;
}

static hs_signal_t
carries(hs_circuit_t *self, const hs_locus_t *locus, hs_allele_t allele)
{
    hs_signal_t from_sire = copy_is(self, locus, HS_FROM_SIRE, allele);
    return either(self, from_sire, copy_is(self, locus, HS_FROM_DAM, allele));
}

hs_signal_t
hs_circuit_pair(hs_circuit_t *self, const hs_gene_t *gene, hs_pair_t pair)
{
    const hs_locus_t *locus = &self->genome->loci[gene->index];
    hs_allele_t a = hs_pair_allele(pair, 0);
    hs_allele_t b = hs_pair_allele(pair, 1);
    /* A horse with two different alleles has that pair, so a gene's pairs share most gates. */
    if (a != b && !gene->sex_linked) {
        hs_signal_t has_a = carries(self, locus, a);
        return both(self, has_a, carries(self, locus, b));
    }
    return either(
        self,
        both(self, copy_is(self, locus, HS_FROM_SIRE, a), copy_is(self, locus, HS_FROM_DAM, b)),
        both(self, copy_is(self, locus, HS_FROM_SIRE, b), copy_is(self, locus, HS_FROM_DAM, a)));
}

/* For codes that no horse has. */
static const hs_signal_t NO_MATTER = UINT32_MAX;

/* A decision diagram on the lowest `bits` of the two codes, of which the sire's is the higher in
 * `codes`. Parts that are alike are made once, so a set with a pattern to it takes few gates. */
static hs_signal_t
decide(hs_circuit_t *self, const hs_rule_t *rule, const hs_locus_t *locus, unsigned codes,
       unsigned bits)
{
    unsigned from_sire = codes >> locus->width, from_dam = codes & ((1U << locus->width) - 1);
    if (MAX(from_sire, from_dam) >= locus->num_codes) {
        return NO_MATTER;
    }
    if (bits-- == 0) {
        hs_pair_t pair = hs_pair(locus->alleles[from_sire], locus->alleles[from_dam]);
        return self->possible->pairs[HS_OF_EITHER][rule->gene->index][pair]
                   ? hs_rule_has_pair(rule, pair)
                   : NO_MATTER;
    }
    hs_signal_t low = decide(self, rule, locus, codes, bits);
    hs_signal_t high = decide(self, rule, locus, codes | 1U << bits, bits);
    if (low == high || MAX(low, high) == NO_MATTER) {
        return MIN(low, high);
    }
    hs_signal_t bit =
        bit_is_set(locus, bits < locus->width ? HS_FROM_DAM : HS_FROM_SIRE, bits % locus->width);
    return high == HS_ALWAYS  ? either(self, bit, low)
           : low == HS_ALWAYS ? either(self, bit ^ 1, high)
                              : either(self, both(self, bit, high), both(self, bit ^ 1, low));
}

/* Lists the pairs in the set, or those outside it if they are fewer, unless they are many. */
static hs_signal_t
pair_in(hs_circuit_t *self, const hs_rule_t *rule)
{
    const hs_gene_t *gene = rule->gene;
    const bool *possible = self->possible->pairs[HS_OF_EITHER][gene->index];
    size_t counts[2] = { 0, 0 };
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        counts[hs_rule_has_pair(rule, (hs_pair_t) pair)] += possible[pair];
    }
    enum { MOST_LISTED = 2 };
    bool inside = counts[true] <= counts[false];
    if (counts[inside] > MOST_LISTED && !gene->sex_linked) {
        const hs_locus_t *locus = &self->genome->loci[gene->index];
        return decide(self, rule, locus, 0, 2 * locus->width);
    }
    hs_signal_t signal = HS_NEVER;
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        if (possible[pair] && hs_rule_has_pair(rule, (hs_pair_t) pair) == inside) {
            signal = either(self, signal, hs_circuit_pair(self, gene, (hs_pair_t) pair));
        }
    }
    return signal ^ !inside;
}

hs_signal_t
hs_circuit_rule(hs_circuit_t *self, const hs_rule_t *rule)
{
    void *known = NULL;
    if (g_hash_table_lookup_extended(self->rules, rule, NULL, &known)) {
        return GPOINTER_TO_UINT(known);
    }
    if (rule == NULL) {
        return HS_ALWAYS;
    }
    hs_signal_t signal = rule->kind == HS_RULE_TRUE;
    if (rule->kind == HS_RULE_PAIRS) {
        signal = pair_in(self, rule);
    } else if (rule->kind == HS_RULE_NOT) {
        signal = hs_circuit_rule(self, rule->left) ^ 1;
    } else if (rule->kind == HS_RULE_AND || rule->kind == HS_RULE_OR) {
        hs_signal_t flip = rule->kind == HS_RULE_OR;
        hs_signal_t left = hs_circuit_rule(self, rule->left) ^ flip;
        signal = (left == HS_NEVER ? left
                                   : both(self, left, hs_circuit_rule(self, rule->right) ^ flip)) ^
                 flip;
    }
    g_hash_table_insert(self->rules, hs_rule_ref(rule), GUINT_TO_POINTER(signal));
    return signal;
}

void
hs_circuit_add_output(hs_circuit_t *self, const hs_rule_t *rule)
{
    hs_wire_t output = hs_wire(hs_circuit_rule(self, rule));
    g_array_append_val(self->outputs, output);
}

/* A counter does the work of its signal's last gate, which is then often not needed. */
void
hs_circuit_count(hs_circuit_t *self, hs_signal_t signal, size_t row)
{
    hs_wire_t wire = hs_wire(signal);
    hs_gate_t counter = { wire, wire, { 0, row } };
    if (wire.plane >= first_gate(self->genome)) {
        counter = g_array_index(self->gates, hs_gate_t, wire.plane - first_gate(self->genome));
        counter.out = (hs_wire_t){ wire.flip, row };
    }
    g_array_append_vals(self->counters, &counter, signal != HS_NEVER);
}

void
hs_circuit_scan(hs_circuit_t *self, const hs_locus_t *locus, const uint32_t *rows_by_pair)
{
    guint at = 0;
    while (at < self->scans->len &&
           g_array_index(self->scans, hs_carrier_scan_t, at).word != locus->word) {
        at++;
    }
    g_array_set_size(self->scans, MAX(self->scans->len, at + 1));
    hs_carrier_scan_t *scan = &g_array_index(self->scans, hs_carrier_scan_t, at);
    scan->word = locus->word;
    scan->mask |= hs_locus_mask(locus);
    scan->plain = hs_locus_with(locus, scan->plain, locus->gene->default_allele);
    uint32_t *rows = g_new0(uint32_t, 1U << 2 * locus->width);
    g_ptr_array_add(self->scanned_rows, rows);
    for (unsigned a = 0; a < locus->num_codes; a++) {
        for (unsigned b = 0; b < locus->num_codes; b++) {
            rows[a << locus->width | b] =
                rows_by_pair[hs_pair(locus->alleles[a], locus->alleles[b])];
        }
    }
    for (unsigned bit = locus->shift; bit < locus->shift + locus->width; bit++) {
        scan->by_bit[bit] =
            (hs_scanned_locus_t){ hs_locus_mask(locus), locus->shift, locus->width, rows };
    }
}

/* By plane: how many gates lie between it and the furthest output or counter that reads it, from 1;
 * or 0 if none does. */
static size_t *
find_heights(const hs_circuit_t *self)
{
    size_t *heights = g_new0(size_t, self->num_planes);
    HS_FOR_EACH (const hs_wire_t, output, self->outputs) {
        heights[output->plane] = 1;
    }
    HS_FOR_EACH (const hs_gate_t, counter, self->counters) {
        heights[counter->left.plane] = heights[counter->right.plane] = 1;
    }
    for (size_t i = self->gates->len; i-- > 0;) {
        const hs_gate_t *gate = &g_array_index(self->gates, hs_gate_t, i);
        size_t below = heights[gate->out.plane] + (heights[gate->out.plane] > 0);
        heights[gate->left.plane] = MAX(heights[gate->left.plane], below);
        heights[gate->right.plane] = MAX(heights[gate->right.plane], below);
    }
    return heights;
}

static int
highest_first(const void *a, const void *b, void *heights)
{
    size_t first = ((const size_t *) heights)[((const hs_gate_t *) a)->out.plane];
    size_t second = ((const size_t *) heights)[((const hs_gate_t *) b)->out.plane];
    return (first < second) - (first > second);
}

/* Lets later gates write over planes that nothing reads any more, so that a large circuit stays in
 * the caches. Notes what it reads of the rows. */
static void
reuse_planes(hs_circuit_t *self)
{
    g_autofree size_t *readers = g_new0(size_t, self->num_planes);
    g_autofree size_t *moved = g_new(size_t, self->num_planes);
    g_autofree size_t *unused = g_new(size_t, self->num_planes);
    g_autoptr(GPtrArray) wires = g_ptr_array_new();
    for (int counted = 0; counted < 2; counted++) {
        HS_FOR_EACH (hs_gate_t, gate, counted ? self->counters : self->gates) {
            g_ptr_array_add(wires, &gate->left);
            g_ptr_array_add(wires, &gate->right);
        }
    }
    HS_FOR_EACH (hs_wire_t, output, self->outputs) {
        g_ptr_array_add(wires, output);
    }
    HS_FOR_EACH_POINTER (const hs_wire_t, wire, wires) {
        readers[wire->plane]++;
    }
    for (size_t bit = 0; bit < 128 * self->genome->num_words; bit++) {
        self->reads_word[bit / 128] |=
            (uint8_t) ((readers[HS_FIRST_BIT + bit] > 0) << bit % 64 / 8);
    }
    const size_t first = self->num_planes = first_gate(self->genome);
    size_t num_unused = 0;
    for (size_t i = 0; i < wires->len; i++) {
        if (i % 2 == 0 && i / 2 < self->gates->len) {
            size_t *out = &g_array_index(self->gates, hs_gate_t, i / 2).out.plane;
            moved[*out] = num_unused > 0 ? unused[--num_unused] : self->num_planes++;
            *out = moved[*out];
        }
        hs_wire_t *wire = wires->pdata[i];
        if (wire->plane >= first) {
            if (--readers[wire->plane] == 0) {
                unused[num_unused++] = moved[wire->plane];
            }
            wire->plane = moved[wire->plane];
        }
    }
}

static bool
reads(hs_wire_t wire, size_t word)
{
    return wire.plane >= HS_FIRST_BIT && (wire.plane - HS_FIRST_BIT) / 128 == word;
}

/* False if anything else reads the word. */
static bool
find_bit_counters(const hs_circuit_t *self, hs_bit_counters_t *found)
{
    const size_t word = found->word;
    bool alone = true;
    HS_FOR_EACH (const hs_wire_t, output, self->outputs) {
        alone &= !reads(*output, word);
    }
    HS_FOR_EACH (const hs_gate_t, gate, self->gates) {
        alone &= !reads(gate->left, word) && !reads(gate->right, word);
    }
    HS_FOR_EACH (const hs_gate_t, counter, self->counters) {
        const hs_wire_t left = counter->left, right = counter->right;
        if (!reads(left, word) && !reads(right, word)) {
            continue;
        }
        alone &= reads(left, word) && reads(right, word) && right.plane == left.plane + 64 &&
                 left.flip == right.flip && counter->out.flip == 0 &&
                 found->count < G_N_ELEMENTS(found->counters);
        if (alone) {
            found->counters[found->count++] =
                (hs_bit_counter_t){ (uint32_t) counter->out.plane, (left.plane - HS_FIRST_BIT) % 64,
                                    left.flip != 0 };
        }
    }
    return alone && found->count > 0;
}

static void
take_out_bit_counters(hs_circuit_t *self, size_t word)
{
    hs_bit_counters_t found = { .word = word };
    if (!find_bit_counters(self, &found)) {
        return;
    }
    g_array_append_val(self->bit_counters, found);
    hs_gate_t *counters = (hs_gate_t *) self->counters->data;
    guint left = 0;
    HS_FOR_EACH (const hs_gate_t, counter, self->counters) {
        counters[left] = *counter;
        left += !reads(counter->left, word);
    }
    g_array_set_size(self->counters, left);
}

void
hs_circuit_finish(hs_circuit_t *self)
{
    /* Gates of one height do not wait for each other, so the processor can overlap them. */
    g_autofree size_t *heights = find_heights(self);
    g_array_sort_with_data(self->gates, highest_first, heights);
    guint needed = 0;
    HS_FOR_EACH (const hs_gate_t, gate, self->gates) {
        needed += heights[gate->out.plane] > 0;
    }
    g_array_set_size(self->gates, needed);
    for (size_t word = 0; word < self->genome->num_words; word++) {
        take_out_bit_counters(self, word);
    }
    reuse_planes(self);
    g_clear_pointer(&self->made, g_hash_table_unref);
    g_clear_pointer(&self->rules, g_hash_table_unref);
}
