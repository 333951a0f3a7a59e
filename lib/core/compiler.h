/* Hints to the compiler, and assertions. */
#ifndef FLEX_CORE_COMPILER_H
#define FLEX_CORE_COMPILER_H

#ifdef __GNUC__
#define FLEX_PRAGMA(text) _Pragma(#text)
#define FLEX_UNROLL(turns) FLEX_PRAGMA(GCC unroll turns)
#define FLEX_PREFETCH(address) __builtin_prefetch(address)
#else
#define FLEX_UNROLL(turns)
#define FLEX_PREFETCH(address) ((void)(address))
#endif

/* Checks an invariant of the library's own, in a build with -Dassertions=enabled or -Ddebug=true.
 * What depends on a caller or on a plug-in's hooks gets an error instead. */
#ifdef FLEX_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define FLEX_ASSERT(holds) assert(holds)
#else
#define FLEX_ASSERT(holds) ((void)sizeof(!(holds)))
#endif

#endif
