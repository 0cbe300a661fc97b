/* usage: write_rules FILE. Writes the default pack as a compiled rule table. */
#include <stdio.h>
#include <stdlib.h>

#include "sim/rules/rule_bytes.h"
#include "text/pack.h"

int main(int count, char **arguments)
{
    FILE *file = count == 2 ? fopen(arguments[1], "wb") : NULL;
    if (file == NULL) {
        perror("write_rules FILE");
        return EXIT_FAILURE;
    }
    struct error error;
    struct rules *rules = pack_compile(NULL, &error);
    struct buffer table = {0};
    rule_table_write(&table, rules);
    const bool is_written = fwrite(table.data, 1, table.size, file) == table.size;
    buffer_free(&table);
    free(rules);
    return fclose(file) == 0 && is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
