#pragma once

#include <windup/windup.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void require_at(bool holds, const char* file, int line, const char* code) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\nThe last error was: %s\n", file, line, code,
                windup_last_error());
        exit(1);
    }
}

#define REQUIRE(condition) require_at(condition, __FILE__, __LINE__, #condition)
#define OK(call) require_at((call) == WINDUP_OK, __FILE__, __LINE__, #call)
#define FAILS(call, result, words)                                                                 \
    require_at((call) == (result) && strstr(windup_last_error(), words) != NULL, __FILE__,         \
               __LINE__, #call)
