/* The library's tmpfile insists on /tmp, which Landlock keeps shut. This one goes by TMPDIR. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((weak)) FILE *tmpfile(void) {
    char name[4096];
    snprintf(name, sizeof name, "%s/tmpXXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    int file = mkstemp(name);
    unlink(name);
    return fdopen(file, "w+b");
}
