#pragma once

/* Begins the definition of a function that JavaScript calls by the same name. */
#define EXPORT(type, name, parameters) \
    type name parameters;              \
    __attribute__((export_name(#name))) type name parameters
