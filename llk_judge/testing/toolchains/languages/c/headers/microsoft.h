/* Stand-ins for Microsoft's names. What would wait for a key or change the console does nothing. */
#pragma once
#include "secure.h"

#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _tmain main
#define _TCHAR char

/* The clock runs fast, so that a loop that waits for it ends soon. */
static __inline unsigned llk_ticks(void) {
    static unsigned milliseconds;
    return milliseconds++;
}

#ifndef _WIN32
#define __int64 long long
#define _int64 long long
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define _stricmp strcasecmp
#define stricmp strcasecmp
#define _itoa(value, text, base) (sprintf(text, (base) == 16 ? "%x" : "%d", value), text)
#define itoa _itoa
typedef int errno_t;
#endif

static __inline char *llk_converted(char *text, int (*change)(int)) {
    char *at;
    for (at = text; *at; at++) *at = (char)change((unsigned char)*at);
    return text;
}

static __inline char *llk_reversed(char *text) {
    char *low = text, *high = text + strlen(text), kept;
    for (; low + 1 < high; low++, high--) {
        kept = *low;
        *low = high[-1];
        high[-1] = kept;
    }
    return text;
}
