#include "host/graphics/renderer.h"
const luaL_Reg particle_functions[] = {{0}};
