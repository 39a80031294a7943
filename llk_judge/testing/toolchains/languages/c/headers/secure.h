/* Microsoft's functions that end in _s. They take the size of each buffer as one more argument. */
#pragma once
#include <stdarg.h>

#include "basic.h"

#define scanf_s(...) llk_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) llk_scan(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) llk_scan(NULL, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == NULL)
#define freopen_s(file, name, mode, old) ((*(file) = freopen(name, mode, old)) == NULL)
#define memcpy_s(to, room, from, count) memcpy(to, from, count)

/* In C++ the size of an array may be left out, so these macros count their arguments. */
#define LLK_FOURTH(a, b, c, d, ...) d
#define LLK_FIFTH(a, b, c, d, e, ...) e
#define LLK_COPY(to, room, from) strcpy(to, from)
#define LLK_APPEND(to, room, from) strcat(to, from)
#define LLK_COPY_N(to, room, from, count) snprintf(to, room, "%.*s", (int)(count), from)
#define LLK_COPY_N_TO_ARRAY(to, from, count) LLK_COPY_N(to, sizeof(to), from, count)
#define LLK_GETS(line) llk_gets(line, sizeof(line))
#define strcpy_s(...) LLK_FOURTH(__VA_ARGS__, LLK_COPY, strcpy, 0)(__VA_ARGS__)
#define strcat_s(...) LLK_FOURTH(__VA_ARGS__, LLK_APPEND, strcat, 0)(__VA_ARGS__)
#define gets_s(...) LLK_FOURTH(__VA_ARGS__, 0, llk_gets, LLK_GETS, 0)(__VA_ARGS__)

#ifdef __cplusplus
#define sprintf_s llk_print
static inline int llk_print(char *to, size_t room, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int count = vsnprintf(to, room, format, values);
    va_end(values);
    return count;
}
template <size_t room> int llk_print(char (&to)[room], const char *format, ...) {
    va_list values;
    va_start(values, format);
    int count = vsnprintf(to, room, format, values);
    va_end(values);
    return count;
}
#else
#define sprintf_s snprintf
#endif

static __inline char *llk_gets(char *line, size_t room) {
    if (!fgets(line, (int)room, stdin)) return NULL;
    line[strcspn(line, "\r\n")] = 0;
    return line;
}

/* Read from a file or a text into at most 16 places. The size after %s, %c and %[ is dropped. */
static __inline int llk_scan(FILE *file, const char *text, const char *format, ...) {
    void *to[16] = {0};
    const char *at = format;
    int count = 0;
    va_list places;
    va_start(places, format);
    while (count < 16 && (at = strchr(at, '%'))) {
        int is_kept = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLIzjt");
        if (!*at) break;
        if (is_kept) to[count++] = va_arg(places, void *);
        if (is_kept && strchr("sc[", *at)) (void)va_arg(places, unsigned);
        at++;
    }
    va_end(places);
#define LLK_FOUR(n) to[n], to[n + 1], to[n + 2], to[n + 3]
#define LLK_ALL LLK_FOUR(0), LLK_FOUR(4), LLK_FOUR(8), LLK_FOUR(12)
    return file ? fscanf(file, format, LLK_ALL) : sscanf(text, format, LLK_ALL);
}
