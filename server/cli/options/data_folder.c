#include "cli/options/data_folder.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

const char *default_data_folder(void)
{
    static char folder[PATH_MAX];
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (data != NULL && data[0] == '/') {
        snprintf(folder, sizeof folder, "%s/sandtable", data);
    } else if (home != NULL && home[0] != '\0') {
        snprintf(folder, sizeof folder, "%s/.local/share/sandtable", home);
    }
    return folder[0] != '\0' ? folder : NULL;
}

bool check_data_folder(const char *folder, struct error *error)
{
    return (folder != NULL && folder[0] != '\0') ||
           FAIL(error, "usage", "--data must name the folder that holds the rooms");
}
