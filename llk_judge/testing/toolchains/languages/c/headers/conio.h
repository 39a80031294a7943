/* Nobody sits at the keyboard, so every wait for a key ends at once. */
#pragma once
/* The key is Enter. Only a loop that insists on another gets each key in turn. */
static __inline int getch(void) {
    static unsigned waits;
    return ++waits < 100000 ? '\r' : (int)(waits % 128);
}
static __inline int kbhit(void) { return 1; }
static __inline void clrscr(void) {}
#define _getch getch
#define getche getch
#define _getche getch
#define _kbhit kbhit
