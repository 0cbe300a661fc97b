#include "codec/readings/readings.h"

#include <stdlib.h>
#include <string.h>

#include "sim/world.h"

static void put_text(struct buffer *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

static void put_digits(struct buffer *out, int64_t number)
{
    int64_t place = 1;
    while (place * 10 <= number) {
        place *= 10;
    }
    for (; place > 0; place /= 10) {
        put_u8(out, (uint8_t)('0' + number / place % 10));
    }
}

static void put_tenths(struct buffer *out, int64_t tenths)
{
    put_text(out, tenths < 0 ? "-" : "");
    put_digits(out, llabs(tenths) / 10);
    put_u8(out, '.');
    put_digits(out, llabs(tenths) % 10);
}

/* Exact, as an interval is a whole number of half seconds. */
static void put_seconds(struct buffer *out, int64_t steps)
{
    put_tenths(out, steps * 10 / TICKS_PER_SECOND);
}

static void put_reading(struct buffer *out, const struct instrument *it, int32_t reading,
                        const char *none)
{
    if (reading == NO_READING) {
        put_text(out, none);
    } else if (it->kind == INSTRUMENT_THERMOMETER) {
        put_tenths(out, reading);
    } else {
        put_digits(out, llabs(reading));
    }
}

/* Puts `escape` before each character that is one of `special`. */
static void put_escaped(struct buffer *out, const char *text, const char *special, char escape)
{
    for (; *text != '\0'; text++) {
        if (strchr(special, *text) != NULL) {
            put_u8(out, (uint8_t)escape);
        }
        put_u8(out, (uint8_t)*text);
    }
}

/* A Japanese spreadsheet takes the full-width signs for the start of a formula too. */
static bool looks_like_formula(const char *name)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠", NULL};
    name += strspn(name, " ");
    for (const char *const *sign = signs; *sign != NULL; sign++) {
        if (strncmp(name, *sign, strlen(*sign)) == 0) {
            return true;
        }
    }
    return false;
}

static void put_heading(struct buffer *out, const struct instrument *it)
{
    put_text(out, looks_like_formula(it->name) ? ",\"'" : ",\"");
    put_escaped(out, it->name, "\"", '"');
    put_text(out, it->kind == INSTRUMENT_THERMOMETER ? " (°C)\"" : " (cells)\"");
}

void readings_write_csv(struct buffer *out, const struct world *world)
{
    const struct instruments *instruments = world_instruments(world);
    const struct instrument *end = instruments->slots + MAX_INSTRUMENTS;
    put_text(out, "\xEF\xBB\xBFTime (s)"); /* without a byte order mark, Excel guesses wrong */
    for (const struct instrument *it = instruments->slots; it < end; it++) {
        if (it->kind != INSTRUMENT_NONE) {
            put_heading(out, it);
        }
    }
    put_text(out, "\r\n");
    for (int row = 0; row < reading_count(instruments); row++) {
        put_seconds(out, (int64_t)row * reading_interval(instruments));
        for (const struct instrument *it = instruments->slots; it < end; it++) {
            if (it->kind != INSTRUMENT_NONE) {
                put_u8(out, ',');
                put_reading(out, it, it->readings[row], "");
            }
        }
        put_text(out, "\r\n");
    }
}

/* Both take the key with all that comes before its value. The text has no control characters. */
static void put_json_text(struct buffer *out, const char *key, const char *text)
{
    put_text(out, key);
    put_u8(out, '"');
    put_escaped(out, text, "\"\\", '\\');
    put_u8(out, '"');
}

static void put_json_number(struct buffer *out, const char *key, int number)
{
    put_text(out, key);
    put_digits(out, number);
}

static void put_instrument(struct buffer *out, const struct world *world, int slot, int from)
{
    const struct instruments *instruments = world_instruments(world);
    const struct instrument *it = &instruments->slots[slot];
    const bool is_counter = it->kind == INSTRUMENT_COUNTER;
    put_json_number(out, "{\"instrument\":", slot + 1);
    put_json_text(out, ",\"kind\":", is_counter ? "counter" : "thermometer");
    put_json_text(out, ",\"name\":", it->name);
    put_json_number(out, ",\"x\":", it->area.x);
    put_json_number(out, ",\"y\":", it->area.y);
    put_json_number(out, ",\"w\":", it->area.width);
    put_json_number(out, ",\"h\":", it->area.height);
    if (is_counter) {
        put_json_text(out, ",\"material\":", world_materials(world)[it->material].name);
    }
    put_text(out, ",\"now\":");
    put_reading(out, it, instrument_read(world, it), "null");
    put_text(out, ",\"values\":[");
    for (int row = from; row < reading_count(instruments); row++) {
        put_text(out, row > from ? "," : "");
        put_reading(out, it, it->readings[row], "null");
    }
    put_text(out, "]}");
}

void readings_write_json(struct buffer *out, const struct world *world, int from)
{
    const struct instruments *instruments = world_instruments(world);
    put_json_text(out, "{\"type\":\"readings\",\"question\":", instruments->question);
    put_text(out, ",\"interval\":");
    put_seconds(out, reading_interval(instruments));
    put_json_number(out, ",\"from\":", from);
    put_text(out, ",\"instruments\":[");
    const char *separator = "";
    for (int slot = 0; slot < MAX_INSTRUMENTS; slot++) {
        if (instruments->slots[slot].kind != INSTRUMENT_NONE) {
            put_text(out, separator);
            put_instrument(out, world, slot, from);
            separator = ",";
        }
    }
    put_text(out, "]}");
}
