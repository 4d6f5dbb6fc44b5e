/* Picks the parts that this pass needs. Includes run one way:
 * format and record <- device writers, host reader <- session <- hooks. */
#ifndef KPRINTF_PARTS_H
#define KPRINTF_PARTS_H

#include "format/format.h"
#include "list.h"

#if KPRINTF_ARCH && !defined(KPRINTF_DISABLE)
#include "device/pen.h"
#if KPRINTF_ENGINE == KPRINTF_ENGINE_RING
#include "device/route.h"
#else
#include "device/fixed_writer.h"
#endif
#endif

#ifndef __CUDA_ARCH__
#include "host/array.h"
#include "host/print.h"
#if !defined(KPRINTF_NO_HOOKS) && !defined(KPRINTF_DISABLE)
#include "host/hooks.h"
#endif
#endif

#ifdef __cplusplus
#include "typed.h"
#endif

#if defined(__CUDA_ARCH__) && !defined(KPRINTF_NO_HOOKS)
#include "device/intercept.h"
#endif

#endif
