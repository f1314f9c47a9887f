#pragma once

// Macros with the names that windows.h and Unreal take. Any use of one breaks the build.

#define min(a, b) @
#define max(a, b) @
#define near @
#define far @
#define small @
#define hyper @
#define pascal @
#define cdecl @
#define interface @
#define IN @
#define OUT @
#define OPTIONAL @
#define ERROR @
#define DELETE @
#define IGNORE @
#define PI @
#define TEXT(text) @
#define check(condition) @
#define checkf(condition, ...) @
#define verify(condition) @
#define verifyf(condition, ...) @
#define ensure(condition) @
#define unimplemented() @
