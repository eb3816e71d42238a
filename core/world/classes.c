// What each type of object does. The store calls them through this table, and so depends on none of them.
#include "world/chain.h"
#include "world/grip.h"

const ObjectClass *const lr_classes[TYPE_COUNT] = {
    [LARIAT_SOLVER] = &lr_rope_class, [LARIAT_ROPE] = &lr_rope_class, [LARIAT_BODY] = &lr_body_class,
    [LARIAT_CHAIN] = &lr_chain_class, [LARIAT_GRIP] = &lr_grip_class,
};
