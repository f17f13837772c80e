// The borders around a texture's levels, which cpu/image.h describes.
#pragma once

#include "cpu/image.h"

// Call before sampling. It renews the borders of the levels that have been written.
void border_refresh(Image *image);
