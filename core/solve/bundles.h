// A long path notes a box round each bundle of its legs, so that a search skips those that are far off.
#pragma once

#include "solve/path.h"

// Notes the bundles that have been changed or added. Nothing else needs them to be there.
void lr_path_survey(Memory *memory, Path *path);

// The bundle that starts at a node, or null.
static inline const Bundle *path_bundle_at(const Path *path, uint32_t index) {
    if (index + BUNDLE_LEGS >= path->journal.intact || !path->aids) return NULL;
    const Bundles *bundles = &path->aids->bundles;
    uint32_t offset = index - (uint32_t)bundles->origin;
    if (index < bundles->first || offset % BUNDLE_LEGS != 0) return NULL;
    return &bundles->list.items[offset / BUNDLE_LEGS];
}

// The next node from `index` on that may be odd, or be in the box with its arc or its leg. So is the one that
// a leg would reach which was as thick as the discs at its ends.
static inline uint32_t path_skip_to(const Path *path, uint32_t index, Box box) {
    for (const Bundle *bundle; (bundle = path_bundle_at(path, index)); index += BUNDLE_LEGS) {
        if (bundle->has_odd_node || boxes_overlap(box_grown(bundle->box, bundle->widest), box)) break;
    }
    return index;
}
