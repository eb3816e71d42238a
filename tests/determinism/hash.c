// Prints the rich scene's hash, and fails unless it is the expected one. Given a saved world, it plays that
// on instead, and prints its checksum. It needs no test library, so it builds for any target.
#include <stdio.h>
#include <stdlib.h>

#include "../core/support/rich_scene.h"
#include "../core/support/saving.h"

enum { FRAMES = 240 };

static int play_on(const char *path) {
    Saved saved = saved_read(path);
    LariatWorld *world = saved_load(saved);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (lariat_world_update(world, 1 / 60.0) != LARIAT_OK) return EXIT_FAILURE;
    }
    printf("%016llx\n", (unsigned long long)checksum_of(world));
    lariat_world_destroy(world);
    free(saved.bytes);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    if (count > 1) return play_on(arguments[1]);
    unsigned long long hash = rich_scene_hash();
    printf("%#llx%s\n", hash, hash == RICH_SCENE_HASH ? "" : ", which is not the expected hash");
    return hash != RICH_SCENE_HASH;
}
