// Prints the rich scene's hash, and fails unless it is the expected one. It needs no test library, so it builds
// for any target.
#include <stdio.h>

#include "../core/support/rich_scene.h"

int main(void) {
    unsigned long long hash = rich_scene_hash();
    printf("%#llx%s\n", hash, hash == RICH_SCENE_HASH ? "" : ", which is not the expected hash");
    return hash != RICH_SCENE_HASH;
}
