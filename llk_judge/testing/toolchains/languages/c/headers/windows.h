/* The little of windows.h that console exercises use. None of it has any effect. */
#pragma once
#include "microsoft.h"

typedef int BOOL;
typedef unsigned char BYTE, byte, boolean;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD;
typedef void *HANDLE;
typedef struct { short X, Y; } COORD;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE 0
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

#define ZeroMemory(start, size) memset(start, 0, size)
#define GetStdHandle(which) ((HANDLE)0)
#define GetTickCount() llk_ticks()
#define Sleep(...) ((void)0)
#define Beep(...) ((void)0)
#define MessageBox(...) ((void)0)
#define GetConsoleCursorInfo(...) ((void)0)
#define SetConsoleCursorInfo(...) ((void)0)
#define SetConsoleCP(...) ((void)0)
#define SetConsoleOutputCP(...) ((void)0)
#define SetConsoleTitle(...) ((void)0)
#define SetConsoleTextAttribute(...) ((void)0)
#define SetConsoleCursorPosition(...) ((void)0)

#if !defined(__cplusplus) && !defined(NOMINMAX)
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif
