/* The C headers that are forgotten most often. They bring few names that could clash. */
#pragma once
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
