// A scene that uses a little of everything in the core, and needs nothing else.
#pragma once

#include <stdint.h>

// A change that is meant to alter results puts the new hash here; one that is not must leave it alone.
#define RICH_SCENE_HASH 0xf78ae77340bd9109u

// Plays the scene, and hashes all that it shows in every frame. Aborts if a call fails.
uint64_t rich_scene_hash(void);
