// Mixes voices into the sound device, each at its own speed and with its own gain for either ear.
#pragma once

#include "host/audio/decoder.h"

enum { VOICE_BLOCK = 2048 }; // frames that a streaming voice decodes at a time

typedef struct Voice {
    const short *samples; // the whole sound; NULL to stream from the decoder
    Decoder decoder;
    int64_t frames;
    int channels; // 1 or 2
    int rate;

    // Change these between mixer_lock and mixer_unlock.
    double pitch;
    float gains[2];
    bool is_looping;

    // The mixer's own.
    double position; // in frames
    short block[2 * VOICE_BLOCK];
    int64_t block_start;
    float held[2][2];
    int64_t held_frame;
    struct Voice *next;
} Voice;

void mixer_lock(void);
void mixer_unlock(void);

// The first call opens the device. Without one, voices are silent.
void mixer_play(Voice *voice, double position);
void mixer_stop(Voice *voice);
void mixer_close(void);
