#include "host/audio/decoder.h"

#include "host/platform/platform.h"

static void close_codec(Decoder *decoder) {
    if (decoder->state) decoder->codec->close(decoder->state);
    decoder->state = NULL;
}

bool decoder_open(Decoder *decoder, const char *bytes, size_t size) {
    *decoder = (Decoder){.bytes = bytes, .size = size};
    if (size <= SDL_MAX_SINT32) decoder->file = SDL_RWFromConstMem(bytes, (int)size);
    for (const Codec *const *codec = platform_codecs; decoder->file && *codec; codec++) {
        SDL_RWseek(decoder->file, 0, RW_SEEK_SET);
        decoder->codec = *codec;
        if (decoder->codec->open(decoder)) return true;
        close_codec(decoder);
    }
    return false;
}

void decoder_close(Decoder *decoder) {
    close_codec(decoder);
    if (decoder->file) SDL_RWclose(decoder->file);
    decoder->file = NULL;
}

int64_t decoder_read(Decoder *decoder, int64_t first, int64_t count, short *samples) {
    // Floats, because libsndfile's own conversion wraps round where a loud ogg overshoots.
    enum { CHUNK = 2048 };
    float chunk[CHUNK];
    int channels = decoder->format.channels;
    bool is_there = first == decoder->next_frame || decoder->codec->seek(decoder->state, first);
    int64_t done = 0;
    while (is_there && done < count) {
        int got = decoder->codec->read(decoder, chunk, (int)SDL_min(count - done, CHUNK / channels));
        for (int i = 0; i < got * channels; i++)
            samples[done * channels + i] = (short)SDL_min(SDL_max(chunk[i] * 32768, -32768), 32767);
        done += got;
        is_there = got > 0;
    }
    SDL_memset(samples + done * channels, 0, (size_t)((count - done) * channels) * sizeof *samples);
    decoder->next_frame = done > 0 ? first + done : -1;
    return done;
}
