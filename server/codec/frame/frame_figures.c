/* Nodes, links, birds and holds are each a table, sent column by column as differences from a
   prediction. What is left is mostly a few small numbers over and over, which suits DEFLATE. */
#include "codec/frame/frame_figures.h"

#include "base/memory.h"
#include "sim/bodies/bodies.h"
#include "sim/pieces/pieces.h"

/* A field of a row: an int16_t or one byte, from 0 up to, not including, `limit`. */
struct column {
    size_t offset;
    size_t size;
    int limit;
};

struct table {
    enum frame_section section;
    const char *name;
    int max_rows;
    size_t row_size;
    size_t column_count;
    const struct column *columns;
};

#define COLUMN(type, field, limit)                                          \
    {                                                                       \
        offsetof(struct type, field), sizeof((struct type){0}.field), limit \
    }

static const struct column node_columns[] = {
    COLUMN(figure_node, x, MAX_SIDE),        COLUMN(figure_node, y, MAX_SIDE),
    COLUMN(figure_node, kind, FIGURE_KINDS), COLUMN(figure_node, tint, TINTS),
    COLUMN(figure_node, is_ball, 2),         COLUMN(figure_node, is_pinned, 2),
    COLUMN(figure_node, is_held, 2),
};
static const struct column link_columns[] = {
    COLUMN(figure_link, first, MAX_NODES),
    COLUMN(figure_link, second, MAX_NODES),
};
static const struct column bird_columns[] = {
    COLUMN(figure_bird, x, MAX_SIDE),
    COLUMN(figure_bird, y, MAX_SIDE),
    COLUMN(figure_bird, heading, HEADINGS),
    COLUMN(figure_bird, wing, WING_POSES),
};
static const struct column hold_columns[] = {
    COLUMN(figure_hold, x, MAX_SIDE),
    COLUMN(figure_hold, y, MAX_SIDE),
    COLUMN(figure_hold, is_hand, 2),
};

static const struct table node_table = {
    SECTION_NODES,          "nodes",     MAX_NODES, sizeof(struct figure_node),
    COUNT_OF(node_columns), node_columns};
static const struct table link_table = {
    SECTION_LINKS,          "links",     MAX_SPRINGS, sizeof(struct figure_link),
    COUNT_OF(link_columns), link_columns};
static const struct table bird_table = {SECTION_BIRDS,          "birds",
                                        MAX_FRAME_BIRDS,        sizeof(struct figure_bird),
                                        COUNT_OF(bird_columns), bird_columns};
static const struct table hold_table = {
    SECTION_HOLDS,          "holds",     MAX_JOINTS, sizeof(struct figure_hold),
    COUNT_OF(hold_columns), hold_columns};

struct rows {
    void *data;
    size_t count;
};

static void *field_at(const struct table *table, struct rows rows, size_t row, size_t column)
{
    return (uint8_t *)rows.data + row * table->row_size + table->columns[column].offset;
}

static int value_at(const struct table *table, struct rows rows, size_t row, size_t column)
{
    const void *field = field_at(table, rows, row, column);
    return table->columns[column].size == 1 ? *(const uint8_t *)field : *(const int16_t *)field;
}

static void set_value(const struct table *table, struct rows rows, size_t row, size_t column,
                      int value)
{
    void *field = field_at(table, rows, row, column);
    if (table->columns[column].size == 1) {
        *(uint8_t *)field = (uint8_t)value;
    } else {
        *(int16_t *)field = (int16_t)value;
    }
}

/* An old row is expected to stay as it was, and a new one to be like the row above it. */
static int predict(const struct table *table, struct rows before, struct rows after, size_t row,
                   size_t column)
{
    if (row < before.count) {
        return value_at(table, before, row, column);
    }
    return row > 0 ? value_at(table, after, row - 1, column) : 0;
}

static int difference(const struct table *table, struct rows before, struct rows after, size_t row,
                      size_t column)
{
    return value_at(table, after, row, column) - predict(table, before, after, row, column);
}

static unsigned changed_columns(const struct table *table, struct rows before, struct rows after)
{
    unsigned changed = 0;
    for (size_t column = 0; column < table->column_count; column++) {
        for (size_t row = 0; row < after.count && (changed >> column) == 0; row++) {
            changed |= (unsigned)(difference(table, before, after, row, column) != 0) << column;
        }
    }
    return changed;
}

static void put_table(struct buffer *body, const struct table *table, struct rows before,
                      struct rows after)
{
    const unsigned changed = changed_columns(table, before, after);
    if (changed == 0 && before.count == after.count) {
        return;
    }
    const size_t mark = section_begin(body, table->section);
    put_varint(body, after.count);
    put_u8(body, (uint8_t)changed);
    for (size_t column = 0; column < table->column_count; column++) {
        for (size_t row = 0; row < after.count && (changed >> column & 1) != 0; row++) {
            put_signed(body, difference(table, before, after, row, column));
        }
    }
    section_end(body, mark);
}

static struct figure_wind wind_after(struct figure_wind wind, uint64_t span)
{
    wind.age += wind.strength > 0 && !wind.is_paused ? span : 0;
    return wind;
}

static void put_wind(struct buffer *body, struct figure_wind expected, struct figure_wind wind)
{
    if (wind.strength != expected.strength || wind.is_paused != expected.is_paused ||
        wind.seed != expected.seed || wind.age != expected.age) {
        const size_t mark = section_begin(body, SECTION_WIND);
        put_varint(body, (uint64_t)wind.strength);
        put_varint(body, wind.is_paused);
        put_u32(body, wind.seed);
        put_varint(body, wind.age);
        section_end(body, mark);
    }
}

static struct rows rows_of(const struct figures *figures, const struct table *table)
{
    switch (table->section) {
    case SECTION_NODES:
        return (struct rows){figures->nodes, figures->node_count};
    case SECTION_LINKS:
        return (struct rows){figures->links, figures->link_count};
    case SECTION_HOLDS:
        return (struct rows){figures->holds, figures->hold_count};
    default:
        return (struct rows){figures->birds, figures->bird_count};
    }
}

static const struct table *const tables[] = {&node_table, &link_table, &bird_table, &hold_table};

/* NULL if that section is no table. */
static const struct table *table_of(uint8_t tag)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (tables[i]->section == tag) {
            return tables[i];
        }
    }
    return NULL;
}

void frame_put_figures(struct buffer *body, const struct figures *before,
                       const struct figures *after, uint64_t span)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        put_table(body, tables[i], rows_of(before, tables[i]), rows_of(after, tables[i]));
    }
    put_wind(body, wind_after(before->wind, span), after->wind);
}

static void resize(struct figures *figures, const struct table *table, size_t count)
{
    figures_resize_nodes(figures, table == &node_table ? count : figures->node_count,
                         table == &link_table ? count : figures->link_count);
    figures_resize_birds(figures, table == &bird_table ? count : figures->bird_count);
    figures_resize_holds(figures, table == &hold_table ? count : figures->hold_count);
}

static bool check_read(const struct reader *reader, const char *name, struct error *error)
{
    return (!reader->failed && reader->rest.size == 0) ||
           FAIL(error, "bad_frame", "the %s section has the wrong length, or a bad number", name);
}

static bool apply_table(struct figures *figures, const struct table *table, struct reader reader,
                        struct error *error)
{
    const size_t old_count = rows_of(figures, table).count;
    resize(figures, table, (size_t)get_at_most(&reader, table->max_rows));
    const struct rows rows = rows_of(figures, table);
    const struct rows before = {rows.data, old_count};
    const unsigned changed = get_u8(&reader);
    reader.failed |= (changed >> table->column_count) != 0;
    for (size_t column = 0; column < table->column_count; column++) {
        for (size_t row = 0; row < rows.count; row++) {
            const int64_t value = (int64_t)predict(table, before, rows, row, column) +
                                  ((changed >> column & 1) != 0 ? get_signed(&reader) : 0);
            if (value < 0 || value >= table->columns[column].limit) {
                return FAIL(error, "bad_frame", "row %zu of the %s has column %zu out of range",
                            row, table->name, column);
            }
            set_value(table, rows, row, column, (int)value);
        }
    }
    return check_read(&reader, table->name, error);
}

static bool apply_wind(struct figure_wind *wind, struct reader reader, struct error *error)
{
    wind->strength = get_at_most(&reader, 100);
    wind->is_paused = get_at_most(&reader, 1) == 1;
    wind->seed = get_u32(&reader);
    wind->age = get_varint(&reader);
    return check_read(&reader, "wind", error);
}

static bool check_figures(const struct figures *figures, const struct picture *picture,
                          struct error *error)
{
    for (size_t i = 0; i < figures->node_count; i++) {
        if (figures->nodes[i].x >= picture->width || figures->nodes[i].y >= picture->height) {
            return FAIL(error, "bad_frame", "node %zu is outside the picture", i);
        }
    }
    for (size_t i = 0; i < figures->link_count; i++) {
        const struct figure_link link = figures->links[i];
        if (link.first >= link.second || (size_t)link.second >= figures->node_count) {
            return FAIL(error, "bad_frame", "link %zu joins nodes %d and %d, of %zu", i, link.first,
                        link.second, figures->node_count);
        }
    }
    for (size_t i = 0; i < figures->bird_count; i++) {
        if (figures->birds[i].x >= picture->width || figures->birds[i].y >= picture->height) {
            return FAIL(error, "bad_frame", "bird %zu is outside the picture", i);
        }
    }
    for (size_t i = 0; i < figures->hold_count; i++) {
        if (figures->holds[i].x >= picture->width || figures->holds[i].y >= picture->height) {
            return FAIL(error, "bad_frame", "hold %zu is outside the picture", i);
        }
    }
    return true;
}

bool frame_apply_figures(struct figures *figures, struct bytes body, uint64_t span,
                         const struct picture *picture, struct error *error)
{
    struct reader reader = {.rest = body};
    struct reader section = {0};
    unsigned seen = 0;
    figures->wind = wind_after(figures->wind, span);
    for (uint8_t tag = 0; get_section(&reader, &tag, &section.rest);) {
        const struct table *table = table_of(tag);
        if (table == NULL && tag != SECTION_WIND) {
            continue;
        }
        if ((seen >> tag & 1) != 0) {
            return FAIL(error, "bad_frame", "the frame has section %d twice", tag);
        }
        seen |= 1U << tag;
        if (tag == SECTION_WIND ? !apply_wind(&figures->wind, section, error)
                                : !apply_table(figures, table, section, error)) {
            return false;
        }
    }
    return check_figures(figures, picture, error);
}
