// Keeping as many links as there is material. It comes and goes at the hand, and the other beads keep their
// place in it. A large gift is shared by all, and the rope then swells to take it up.
#include "simulate/slack/slack.h"

#define UNEVEN 0.05 // of the mean link, from which `redistribute` evens them out

enum { MOST_FED_LINKS = 2 }; // in a step; more than this would crowd the hand

bool lr_slack_respace(Workspace *work, Slack *slack, uint32_t first, uint32_t links) {
    uint32_t last = slack->masses.count - 1, old_links = last - first;
    if (!array_reserve(&work->memory, &slack->masses, first + links + 1) ||
        !lr_strand_respace(work, &slack->strand, first, last, links)) {
        return false;
    }
    Mass *masses = slack->masses.items + first;
    for (uint32_t k = 0; k <= links; k++) {
        uint32_t i = links > old_links ? links - k : k; // the order in which no source is overwritten
        masses[i].velocity = masses[(uint64_t)i * old_links / links].velocity;
    }
    slack->masses.count = first + links + 1;
    lr_slack_relax(slack, first, first + links);
    return true;
}

static bool is_uneven(const Slack *slack) {
    double mean = lr_strand_length(&slack->strand) / (slack->masses.count - 1);
    for (uint32_t i = 0; i + 1 < slack->masses.count; i++) {
        if (fabs(strand_link(&slack->strand, i).length - mean) > UNEVEN * mean) return true;
    }
    return false;
}

bool lr_slack_fit_links(Workspace *work, Slack *slack) {
    uint32_t wanted = slack_link_count(slack), links = slack->masses.count - 1;
    bool is_gift = wanted > links + MOST_FED_LINKS;
    if (is_gift) slack_swell(slack);
    if (is_gift || (slack->redistributes && (wanted != links || is_uneven(slack))))
        return lr_slack_respace(work, slack, 0, wanted);
    if (wanted == links) return true;
    uint32_t kept = (wanted < links ? wanted : links) - 1;
    return lr_slack_respace(work, slack, kept, wanted - kept);
}
