#include <stdio.h>

#include "everything.h"

int main(void)
{
    return fputs(everything_report(), stdout) == EOF;
}
