// Cutting a slack in two and joining two into one, without changing their shape.
#pragma once

#include "simulate/slack/slack.h"

// A place on a strand.
typedef struct {
    uint32_t link;
    double along;
} Spot;

// Both pass over cut links. `distance` is measured along the links.
Spot lr_strand_nearest(const Strand *strand, Vec point);
Spot lr_strand_spot(const Strand *strand, double distance);

// The spot nearest to the point among those about `share` of the way along, which tells laps apart. A
// negative share means anywhere.
Spot lr_strand_nearest_about(const Strand *strand, Vec point, double share);

double lr_spot_distance(const Strand *strand, Spot spot);
Vec lr_spot_point(const Strand *strand, Spot spot);

// The rest are for a slack that is not locked. After a failure it is fit only to be locked or freed.

// Drops all that is beyond the spot, seen from the end that is `kept`.
void lr_slack_trim(Workspace *work, Slack *slack, Spot spot, LariatEnd kept);

// Adds the beads of `tail`, which starts where the slack ends.
void lr_slack_append(Memory *memory, Slack *slack, const Slack *tail);
