#include "footprint.h"

#include "../stress/stress.h"
#include "crowd.h"

static LariatWorldDef counted_in(Ledger *ledger) {
    return (LariatWorldDef){.allocate = ledger_allocate, .allocate_context = ledger};
}

static size_t bytes_of_crowd(int discs, int ropes) {
    Ledger ledger = {0};
    LariatWorldDef def = counted_in(&ledger);
    Crowd *crowd = crowd_create(&def, discs, 0, ropes);
    crowd_play(crowd, CROWD_PERIOD);
    size_t bytes = ledger.bytes;
    crowd_destroy(crowd);
    return bytes;
}

double bytes_for_each_circle(int circles) {
    return (double)bytes_of_crowd(circles, 0) / circles;
}

double bytes_for_each_rope_bead(int ropes) {
    return (double)(bytes_of_crowd(ropes, ropes) - bytes_of_crowd(ropes, 0)) / (ropes * CROWD_BEADS);
}

double bytes_for_each_chain_bead(int chains) {
    Ledger ledger = {0};
    LariatWorldDef def = counted_in(&ledger);
    def.gravity.y = 980;
    LariatWorld *world;
    must(lariat_world_create(&def, &world));
    LariatChainDef chain_def = lariat_chain_defaults();
    chain_def.links = 64;
    for (int i = 0; i < chains; i++) {
        LariatVec top = crowd_disc_center(i);
        LariatChain chain;
        must(lariat_chain_create(world, top, (LariatVec){top.x + 320, top.y}, &chain_def, &chain));
        must(lariat_chain_pin(chain, 0, NULL));
    }
    for (int frame = 0; frame < 30; frame++) must(lariat_world_update(world, 1 / 60.0));
    size_t bytes = ledger.bytes;
    lariat_world_destroy(world);
    return (double)bytes / (double)(chains * (chain_def.links + 1));
}
