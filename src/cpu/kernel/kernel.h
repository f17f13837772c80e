// This folder is compiled once for each instruction set, so each of its external names gets the set's
// name in front. A declaration does that with KERNEL_NAME, and callers need not know.
#pragma once

#include "cpu/kernel/simd.h"
#include "cpu/kernels.h"

#define KERNEL_STRING(text) #text
#define KERNEL_LABEL(set, name) __asm__(KERNEL_STRING(set) "_" #name)
#define KERNEL_NAME(name) KERNEL_LABEL(KERNEL_SET, name)

extern const Kernels kernels KERNEL_NAME(kernels);
