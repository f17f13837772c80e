// Random calls on two contexts that share, with what OpenGL ES allows and WebGL does not. The sanitizers
// judge what they do to memory; afterwards their group must still draw.
#pragma once

#include "base/check.h"
#include "egl/fixture.h"

// `second` is a surface like the fixture's. The last context stays current, and is destroyed when it is not.
// Unless `other` is NULL, it takes half of the steps.
void make_random_calls(const Fixture *f, EGLSurface second, Dice dice, size_t steps, void (*other)(Dice *));
