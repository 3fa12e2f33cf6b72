#include "core/stable/nbt.h"

#include <errno.h>
#include <zlib.h>

#include "core/input_limits.h"
#include "core/text/words.h"

typedef enum {
    TAG_END,
    TAG_BYTE,
    TAG_SHORT,
    TAG_INT,
    TAG_LONG,
    TAG_FLOAT,
    TAG_DOUBLE,
    TAG_BYTE_ARRAY,
    TAG_STRING,
    TAG_LIST,
    TAG_COMPOUND,
    TAG_INT_ARRAY,
    TAG_LONG_ARRAY
} tag_t;

/* The bytes of a number, or of one item of an array. */
static const uint8_t widths[] = { 0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8 };

enum {
    MAX_DEPTH = 512, /* Minecraft's own limit */
    MAX_TAGS = 20000000,
    MAX_FIELDS = 16,
    MAX_VALUE_BYTES = 1 << 20, /* eight times the game's longest epigenome */
    MAX_PLACE_BYTES = 64,
    BLOCK_BYTES = 1 << 16 /* holds the longest string */
};

typedef struct {
    gzFile file;
    GError **error;
    uint64_t num_bytes, num_tags, num_records;
    uint8_t block[BLOCK_BYTES];
    char *list; /* its place: ".data.horses" */
    const char *const *fields;
    GString *texts[MAX_FIELDS];
    const char *values[MAX_FIELDS];
    hs_nbt_visit_t visit;
    void *data;
    bool has_data;
} reader_t;

static bool
fail_damaged(const reader_t *self, const char *how)
{
    return hs_fail(self->error,
                   "the file is damaged, or is not from a save: %s. Close the game and try again, "
                   "or use a backup of the world.",
                   how);
}

static bool
check_room(const reader_t *self, uint64_t size)
{
    return self->num_bytes + size <= HS_MAX_SAVE_BYTES ||
           hs_fail(self->error, "unpacked, it is larger than the limit of %d GiB.",
                   HS_MAX_SAVE_BYTES >> 30);
}

/* Leaves the last of the bytes in the block. */
static bool
take(reader_t *self, uint64_t size)
{
    if (!check_room(self, size)) {
        return false;
    }
    self->num_bytes += size;
    for (unsigned step; (step = (unsigned) MIN(size, BLOCK_BYTES)) > 0; size -= step) {
        if (gzread(self->file, self->block, step) != (int) step) {
            int cause;
            gzerror(self->file, &cause);
            return fail_damaged(self,
                                cause == Z_DATA_ERROR ? "it does not unpack" : "it ends early");
        }
    }
    return true;
}

static bool
take_number(reader_t *self, size_t width, uint64_t *number)
{
    bool taken = take(self, width);
    *number = 0;
    for (size_t i = 0; i < width; i++) {
        *number = *number << 8 | self->block[i];
    }
    return taken;
}

static bool
take_count(reader_t *self, uint64_t *count)
{
    return take_number(self, 4, count) &&
           (*count <= INT32_MAX || fail_damaged(self, "a length is negative"));
}

static bool
take_string(reader_t *self, uint64_t *length)
{
    return take_number(self, 2, length) && take(self, *length);
}

/* Java writes a letter beyond U+FFFF as two surrogates of three bytes each. */
static void
mend_utf8(GString *text)
{
    if (g_utf8_validate_len(text->str, text->len, NULL)) {
        return;
    }
    g_autoptr(GString) joined = g_string_sized_new(text->len);
    for (size_t i = 0; i < text->len; i++) {
        const uint8_t *at = (const uint8_t *) text->str + i;
        if (i + 6 <= text->len && at[0] == 0xED && at[1] >> 4 == 0xA && at[3] == 0xED &&
            at[4] >> 4 == 0xB) {
            unsigned high = (at[1] & 0xF) << 6 | (at[2] & 0x3F);
            unsigned low = (at[4] & 0xF) << 6 | (at[5] & 0x3F);
            g_string_append_unichar(joined, 0x10000 + (high << 10 | low));
            i += 5;
        } else {
            g_string_append_c(joined, text->str[i]);
        }
    }
    g_autofree char *valid = g_utf8_make_valid(joined->str, (gssize) joined->len);
    g_string_assign(text, valid);
}

static bool read_payload(reader_t *self, uint64_t tag, const char *place, GString *value,
                         int depth);

/* A record's fields have places that start with ">". */
static GString *
find_value(reader_t *self, const char *place)
{
    for (size_t i = 0; g_str_has_prefix(place, ">.") && self->fields[i] != NULL; i++) {
        if (g_str_equal(place + 2, self->fields[i])) {
            self->values[i] = "";
            return g_string_truncate(self->texts[i], 0);
        }
    }
    return NULL;
}

static bool
read_compound(reader_t *self, const char *place, int depth)
{
    self->has_data |= g_str_equal(place, ".data");
    uint64_t tag, length;
    while (take_number(self, 1, &tag)) {
        if (tag == TAG_END) {
            return true;
        }
        if (!take_string(self, &length)) {
            return false;
        }
        /* No place that is looked for is "-", or lies below it. */
        char inner[MAX_PLACE_BYTES] = "-";
        if (*place != '-' && strlen(place) + 1 + length < sizeof(inner)) {
            char *end = g_stpcpy(g_stpcpy(inner, place), ".");
            *((char *) memcpy(end, self->block, (size_t) length) + length) = '\0';
        }
        if (!read_payload(self, tag, inner, find_value(self, inner), depth + 1)) {
            return false;
        }
    }
    return false;
}

static bool
read_record(reader_t *self, int depth)
{
    if (++self->num_records > HS_MAX_SAVE_RECORDS) {
        return hs_fail(self->error, "it has more than %s records, which is the limit.",
                       hs_count_text(HS_MAX_SAVE_RECORDS).text);
    }
    memset((void *) self->values, 0, sizeof(self->values));
    if (!read_compound(self, ">", depth)) {
        return false;
    }
    for (size_t i = 0; self->fields[i] != NULL; i++) {
        if (self->values[i] != NULL) {
            mend_utf8(self->texts[i]);
            self->values[i] = self->texts[i]->str;
        }
    }
    return self->visit(self->values, self->data, self->error);
}

static bool
check_tags(const reader_t *self, uint64_t more)
{
    return self->num_tags + more <= MAX_TAGS ||
           hs_fail(self->error, "it has more than %s values, which is the limit.",
                   hs_count_text(MAX_TAGS).text);
}

static bool
read_list(reader_t *self, const char *place, GString *value, int depth)
{
    uint64_t tag, count;
    bool read = take_number(self, 1, &tag) && take_count(self, &count) && check_tags(self, count);
    bool of_records = g_str_equal(place, self->list);
    if (read && of_records && count > 0 && tag != TAG_COMPOUND) {
        return fail_damaged(self, "its list does not hold records");
    }
    for (uint64_t i = 0; read && i < count; i++) {
        read = of_records
                   ? read_record(self, depth + 1)
                   : read_payload(self, tag, "-", tag == TAG_STRING ? value : NULL, depth + 1);
    }
    return read;
}

/* Appends to `value`, unless that is NULL. */
static bool
read_payload(reader_t *self, uint64_t tag, const char *place, GString *value, int depth)
{
    if (depth > MAX_DEPTH) {
        return hs_fail(self->error, "it is nested more than %d deep, which is the limit.",
                       MAX_DEPTH);
    }
    self->num_tags++;
    if (!check_tags(self, 0)) {
        return false;
    }
    uint64_t number;
    switch (tag) {
    case TAG_BYTE:
    case TAG_SHORT:
    case TAG_INT:
    case TAG_LONG:
    case TAG_FLOAT:
    case TAG_DOUBLE:
        if (!take_number(self, widths[tag], &number)) {
            return false;
        }
        if (value != NULL) {
            g_string_printf(value, "%" G_GUINT64_FORMAT, number);
        }
        return true;
    case TAG_BYTE_ARRAY:
    case TAG_INT_ARRAY:
    case TAG_LONG_ARRAY:
        if (!take_count(self, &number) || !take(self, number * widths[tag])) {
            return false;
        }
        for (int i = 0; value != NULL && tag == TAG_INT_ARRAY && number == 4 && i < 16; i++) {
            bool hyphen = i >= 4 && i <= 10 && i % 2 == 0;
            g_string_append_printf(value, "%s%02x", hyphen ? "-" : "", self->block[i]);
        }
        return true;
    case TAG_STRING:
        if (!take_string(self, &number)) {
            return false;
        }
        if (value != NULL && value->len < MAX_VALUE_BYTES) {
            g_string_append_len(value, (const char *) self->block, (gssize) number);
        }
        return true;
    case TAG_LIST:
        return read_list(self, place, value, depth);
    case TAG_COMPOUND:
        return read_compound(self, place, depth);
    default:
        return fail_damaged(self, "a value is of no known type");
    }
}

static bool
read_file(reader_t *self)
{
    uint64_t tag, length;
    if (!take_number(self, 1, &tag) ||
        (tag != TAG_COMPOUND && !fail_damaged(self, "it is not in Minecraft's NBT format")) ||
        !take_string(self, &length) || !read_compound(self, "", 0)) {
        return false;
    }
    /* Only a read past the end has zlib check the file's sum. */
    int cause = Z_OK;
    if (gzread(self->file, self->block, 1) > 0) {
        return fail_damaged(self, "more follows its end");
    }
    gzerror(self->file, &cause);
    if (cause != Z_OK) {
        return fail_damaged(self, "it does not unpack");
    }
    return self->has_data ||
           hs_fail(self->error, "it is not one of the mod's files. Name the world's folder.");
}

bool
hs_nbt_each(const char *path, const char *list, const char *const *fields, hs_nbt_visit_t visit,
            void *data, GError **error)
{
    g_autofree reader_t *self = g_new0(reader_t, 1);
    self->file = gzopen(path, "rb");
    if (self->file == NULL) {
        return hs_fail(error, "%s: cannot read it: %s.", path, g_strerror(errno));
    }
    gzbuffer(self->file, 4 * BLOCK_BYTES);
    g_autofree char *place = self->list = g_strconcat(".data.", list, NULL);
    self->error = error;
    self->fields = fields;
    self->visit = visit;
    self->data = data;
    size_t num_fields = g_strv_length((char **) fields);
    g_assert(num_fields <= MAX_FIELDS);
    for (size_t i = 0; i < num_fields; i++) {
        self->texts[i] = g_string_new(NULL);
    }
    bool read = read_file(self);
    for (size_t i = 0; i < num_fields; i++) {
        g_string_free(self->texts[i], true);
    }
    gzclose(self->file);
    if (!read) {
        g_prefix_error(error, "%s: ", path);
    }
    return read;
}
