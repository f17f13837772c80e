// In this folder's tests, cpu_create_device makes a GPU device, unless it is given these options.
#pragma once

#include "cpu/cpu.h"

extern const CpuOptions REALLY_THE_CPU;
