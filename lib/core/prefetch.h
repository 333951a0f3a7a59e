/* Asks for a cache line ahead of its use, where the compiler can. */
#ifndef FLEX_CORE_PREFETCH_H
#define FLEX_CORE_PREFETCH_H

#ifdef __GNUC__
#define FLEX_PREFETCH(address) __builtin_prefetch(address)
#else
#define FLEX_PREFETCH(address) ((void)(address))
#endif

#endif
