// Reads a sound file that is held in memory, with whichever of the platform's codecs knows its format.
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum { SONG_RATE = 44100 }; // frames per second at which tracker modules are played

typedef struct {
    int rate;
    int channels;
    int64_t frames;
} SoundFormat;

typedef struct Codec Codec;

typedef struct {
    const char *bytes; // must outlive the decoder
    size_t size;
    SDL_RWops *file; // the same bytes
    const Codec *codec;
    void *state; // the codec's
    SoundFormat format;
    int64_t next_frame;
} Decoder;

struct Codec {
    bool (*open)(Decoder *decoder); // sets `format` and `state`, which is closed even after a failure
    bool (*seek)(void *state, int64_t frame);
    int (*read)(Decoder *decoder, float *samples, int count); // returns how many frames it read
    void (*close)(void *state);
};

// Close the decoder whether or not this succeeds.
bool decoder_open(Decoder *decoder, const char *bytes, size_t size);
void decoder_close(Decoder *decoder);

// Reads `count` frames from `first` on, with silence for any that the file lacks. Returns how many it had.
int64_t decoder_read(Decoder *decoder, int64_t first, int64_t count, short *samples);
