#include "host/audio/decoder.h"

#include <SDL.h>

static sf_count_t get_size(void *user) {
    return ((Decoder *)user)->size;
}

static sf_count_t tell(void *user) {
    return ((Decoder *)user)->offset;
}

static sf_count_t seek(sf_count_t offset, int whence, void *user) {
    Decoder *decoder = user;
    if (whence == SF_SEEK_CUR) offset += decoder->offset;
    if (whence == SF_SEEK_END) offset += decoder->size;
    decoder->offset = SDL_clamp(offset, 0, decoder->size);
    return decoder->offset;
}

static sf_count_t read_bytes(void *out, sf_count_t count, void *user) {
    Decoder *decoder = user;
    count = SDL_clamp(count, 0, decoder->size - decoder->offset);
    SDL_memcpy(out, decoder->bytes + decoder->offset, (size_t)count);
    decoder->offset += count;
    return count;
}

bool decoder_open(Decoder *decoder, const char *bytes, size_t size) {
    SF_VIRTUAL_IO memory = {.get_filelen = get_size, .seek = seek, .read = read_bytes, .tell = tell};
    *decoder = (Decoder){.bytes = bytes, .size = (sf_count_t)size};
    decoder->file = sf_open_virtual(&memory, SFM_READ, &decoder->info, decoder);
    return decoder->file != NULL;
}

void decoder_close(Decoder *decoder) {
    if (decoder->file) sf_close(decoder->file);
    decoder->file = NULL;
}

sf_count_t decoder_read(Decoder *decoder, sf_count_t first, sf_count_t count, short *samples) {
    // Floats, because libsndfile's own conversion wraps round where a loud ogg or mp3 overshoots.
    enum { CHUNK = 2048 };
    float chunk[CHUNK];
    int channels = decoder->info.channels;
    bool is_there = first == decoder->next_frame || sf_seek(decoder->file, first, SF_SEEK_SET) == first;
    sf_count_t done = 0;
    while (is_there && done < count) {
        sf_count_t got = sf_readf_float(decoder->file, chunk, SDL_min(count - done, CHUNK / channels));
        for (sf_count_t i = 0; i < got * channels; i++)
            samples[done * channels + i] = (short)SDL_min(SDL_max(chunk[i] * 32768, -32768), 32767);
        done += got;
        is_there = got > 0;
    }
    SDL_memset(samples + done * channels, 0, (size_t)((count - done) * channels) * sizeof *samples);
    decoder->next_frame = done > 0 ? first + done : -1;
    return done;
}
