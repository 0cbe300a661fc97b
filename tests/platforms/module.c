#include "../../client_web/wasm/export.h"
#include "everything.h"

EXPORT(const char *, report, (void))
{
    return everything_report();
}
