// Changing either end of a long path, at a cost that does not depend on what lies between.
#pragma once

#include "solve/path.h"

// Each puts a path's nodes in the place of some others, and measures them. At least one node must stay. The
// first replaces those before `end`, and the second those from `first` on.
bool lr_path_replace_head(Memory *memory, Path *path, uint32_t end, const Node *nodes, uint32_t count);
bool lr_path_replace_tail(Memory *memory, Path *path, uint32_t first, const Node *nodes, uint32_t count);

// The anchor is moved as the hand of the path reversed. Of a long path, that is only a copy of the first few
// nodes, and the move is made again on more of them if it uses those up:
//
//     Reversal reversal;
//     reversal.count = 0;
//     do move_hand(lr_path_turn_round(memory, path, &reversal));
//     while (!lr_path_turn_back(memory, path, &reversal));
typedef struct {
    uint32_t count; // of the nodes in the copy, or 0 if the path itself is reversed
    Path copy;
} Reversal;

Path *lr_path_turn_round(Memory *memory, Path *path, Reversal *reversal);
bool lr_path_turn_back(Memory *memory, Path *path, Reversal *reversal);
