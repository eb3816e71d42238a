#include "solve/workspace.h"

void lr_workspace_free(Workspace *work) {
    Memory *memory = &work->memory;
    for (int i = 0; i < CACHE_COUNT; i++) array_free(memory, &work->nearby[i].edges);
    for (int i = 0; i < 2; i++) {
        array_free(memory, &work->tracks[i]);
        array_free(memory, &work->spare_tracks[i]);
    }
    array_free(memory, &work->trail);
    array_free(memory, &work->outline);
    array_free(memory, &work->detour);
    array_free(memory, &work->corners);
    array_free(memory, &work->leg_corners);
    array_free(memory, &work->folds);
    lr_path_free(memory, &work->folded);
    array_free(memory, &work->points);
    array_free(memory, &work->seams);
    array_free(memory, &work->bytes);
    lr_path_free(memory, &work->trial);
    lr_path_free(memory, &work->link);
    lr_path_free(memory, &work->guide);
    lr_path_free(memory, &work->merged);
}
