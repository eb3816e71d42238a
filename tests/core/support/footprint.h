// The bytes that a world holds for each of many things, scratch and spare capacity included.
#pragma once

double bytes_for_each_circle(int circles);

// In a crowd of ropes that have been in motion.
double bytes_for_each_rope_bead(int ropes);

// In swinging chains of 64 links.
double bytes_for_each_chain_bead(int chains);
