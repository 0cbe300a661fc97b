#include "fuzz.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "text/json.h"

enum { NAME_SIZE = 512, MAX_PAGE_BYTES = 1 << 17 };

/* NOLINTBEGIN(readability-*): libFuzzer sets these names and types. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    if (strcmp((*argv)[*argc - 1], "corpus") == 0) {
        plant_seeds();
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_input((struct bytes){data, size});
    return 0;
}
/* NOLINTEND(readability-*) */

void plant(struct bytes seed)
{
    static int count;
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "corpus/seed-%d", ++count);
    FILE *file = fopen(name, "wb");
    assert(file != NULL);
    fwrite(seed.data, 1, seed.size, file);
    fclose(file);
}

void read_examples(const char *path, void (*take)(struct bytes example))
{
    char *text = allocate(MAX_PAGE_BYTES, 1);
    char name[NAME_SIZE];
    snprintf(name, sizeof name, ROOT "%s", path);
    FILE *file = fopen(name, "rb");
    assert(file != NULL);
    text[fread(text, 1, MAX_PAGE_BYTES - 1, file)] = '\0';
    fclose(file);
    int count = 0;
    for (const char *start = strchr(text, '{'); start != NULL; start = strchr(start + 1, '{')) {
        const char *end = NULL;
        cJSON *json = cJSON_ParseWithOpts(start, &end, false);
        if (json != NULL) {
            take((struct bytes){(const uint8_t *)start, (size_t)(end - start)});
            start = end - 1;
            count++;
        }
        cJSON_Delete(json);
    }
    assert(count > 0);
    free(text);
}
