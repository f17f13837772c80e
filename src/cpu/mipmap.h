// Makes each level of a texture from the one before, with a box filter.
#pragma once

#include "cpu/queue.h"

void mipmap_generate(Queue *queue, Image *image, uint32_t base_level, uint32_t last_level);
