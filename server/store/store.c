#include "store/store.h"

struct store *store_open(const struct store_options *options, struct error *error)
{
    return options->url != NULL ? postgres_store_open(options, error)
                                : sqlite_store_open(options, error);
}
