/* libflex: abstract board games behind a stable C ABI. Applications include this header alone.
 *
 * Conventions of every call:
 *  - A negative return value is a FLEX_ERROR_ code; a call that makes a handle returns NULL. The
 *    optional `error` then gets the code and a message. A failed call changes nothing.
 *  - Structs open with their size. Start each from FLEX_INIT(type); zero is every default.
 *  - Lists and texts go to the caller's buffer, and the count or length needed (without the
 *    closing NUL) comes back. Pass NULL and 0 to ask for it. If a buffer is too short, it is left
 *    empty, `error` gets FLEX_ERROR_BUFFER, and the size needed still comes back.
 *  - Calls on a const handle never write to it, so threads may share it.
 *  - Text is UTF-8. Strings inside structs live as long as the handle that gave them.
 */
#ifndef FLEX_FLEX_H
#define FLEX_FLEX_H

#include <flex/analysis.h>
#include <flex/base.h>
#include <flex/batch.h>
#include <flex/book.h>
#include <flex/clock.h>
#include <flex/context.h>
#include <flex/count.h>
#include <flex/game.h>
#include <flex/geometry.h>
#include <flex/message.h>
#include <flex/network.h>
#include <flex/record.h>
#include <flex/search.h>
#include <flex/solve.h>
#include <flex/tablebase.h>
#include <flex/train.h>
#include <flex/tree_search.h>
#include <flex/value.h>
#include <flex/verify.h>

#endif
