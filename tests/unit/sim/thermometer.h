/* Painting at a temperature, and reading one, in °C. */
#pragma once

#include "sim/support.h"

void fill_at(struct world *world, const char *material, int x, int y, int width, int height,
             int temperature);

double temperature_of_cell(const struct world *world, int x, int y);

struct reading {
    int count;
    double least;
    double mean;
    double most;
};

/* Of the cells of one material, within a rectangle or in the whole world. */
struct reading reading_in(const struct world *world, const char *material, int x, int y, int width,
                          int height);
struct reading reading_of(const struct world *world, const char *material);

#define assert_between(value, least, most) assert_between_at(value, least, most, #value, __LINE__)
void assert_between_at(double value, double least, double most, const char *what, int line);
