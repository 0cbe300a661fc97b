/* The live cursors, as of the last frame. Each `index` is below cursor_count(). */
#include "export.h"
#include "shown.h"

EXPORT(int, cursor_count, (void))
{
    return shown_cursors()->count;
}

EXPORT(int, cursor_player, (int index))
{
    return shown_cursors()->list[index].player;
}

EXPORT(int, cursor_x, (int index))
{
    return shown_cursors()->list[index].at.x;
}

EXPORT(int, cursor_y, (int index))
{
    return shown_cursors()->list[index].at.y;
}

EXPORT(const char *, cursor_name, (int index))
{
    return shown_cursors()->list[index].name;
}
