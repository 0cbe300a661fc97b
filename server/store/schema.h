/* The database's tables, as the steps that lead from an empty file to today's. */
#pragma once

#include "store/database.h"

/* It ends with NULL. Steps are only ever added: a database's version is how many it has taken. */
extern const char *const schema_steps[];

/* Takes the steps that the database lacks: all of them, or none. Fails with "too_new", and on
   another program's database. */
bool schema_migrate(sqlite3 *database, const char *const steps[], struct error *error);
