// Reads a sound file that is held in memory: wav, ogg, mp3, flac and more through libsndfile, and tracker
// modules through libopenmpt.
#pragma once

#include <libopenmpt/libopenmpt.h>
#include <sndfile.h>
#include <stdbool.h>

typedef struct {
    const char *bytes; // must outlive the decoder
    sf_count_t size;
    sf_count_t offset;
    SNDFILE *file; // one of these two
    openmpt_module *song;
    SF_INFO info;
    sf_count_t next_frame;
} Decoder;

// The decoder must not move while it is open. On failure, sf_strerror(NULL) says why.
bool decoder_open(Decoder *decoder, const char *bytes, size_t size);
void decoder_close(Decoder *decoder);

// Reads `count` frames from `first` on, with silence for any that the file lacks. Returns how many it had.
sf_count_t decoder_read(Decoder *decoder, sf_count_t first, sf_count_t count, short *samples);
