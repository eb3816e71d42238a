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

static bool open_song(Decoder *decoder) {
    enum { RATE = 44100 };
    decoder->song = openmpt_module_create_from_memory2(
        decoder->bytes, (size_t)decoder->size, openmpt_log_func_silent, NULL, NULL, NULL, NULL, NULL, NULL);
    if (!decoder->song) return false;
    double seconds = SDL_min(openmpt_module_get_duration_seconds(decoder->song), 24 * 3600);
    decoder->info = (SF_INFO){.frames = (sf_count_t)(seconds * RATE), .samplerate = RATE, .channels = 2};
    return true;
}

static bool go_to(Decoder *decoder, sf_count_t frame) {
    if (decoder->file) return sf_seek(decoder->file, frame, SF_SEEK_SET) == frame;
    openmpt_module_set_position_seconds(decoder->song, (double)frame / decoder->info.samplerate);
    return true;
}

static sf_count_t read_frames(Decoder *decoder, float *samples, sf_count_t count) {
    if (decoder->file) return sf_readf_float(decoder->file, samples, count);
    return (sf_count_t)openmpt_module_read_interleaved_float_stereo(decoder->song, decoder->info.samplerate,
                                                                    (size_t)count, samples);
}

bool decoder_open(Decoder *decoder, const char *bytes, size_t size) {
    SF_VIRTUAL_IO memory = {.get_filelen = get_size, .seek = seek, .read = read_bytes, .tell = tell};
    *decoder = (Decoder){.bytes = bytes, .size = (sf_count_t)size};
    decoder->file = sf_open_virtual(&memory, SFM_READ, &decoder->info, decoder);
    return decoder->file || open_song(decoder);
}

void decoder_close(Decoder *decoder) {
    if (decoder->file) sf_close(decoder->file);
    if (decoder->song) openmpt_module_destroy(decoder->song);
    decoder->file = NULL;
    decoder->song = NULL;
}

sf_count_t decoder_read(Decoder *decoder, sf_count_t first, sf_count_t count, short *samples) {
    // Floats, because libsndfile's own conversion wraps round where a loud ogg or mp3 overshoots.
    enum { CHUNK = 2048 };
    float chunk[CHUNK];
    int channels = decoder->info.channels;
    bool is_there = first == decoder->next_frame || go_to(decoder, first);
    sf_count_t done = 0;
    while (is_there && done < count) {
        sf_count_t got = read_frames(decoder, chunk, SDL_min(count - done, CHUNK / channels));
        for (sf_count_t i = 0; i < got * channels; i++)
            samples[done * channels + i] = (short)SDL_min(SDL_max(chunk[i] * 32768, -32768), 32767);
        done += got;
        is_there = got > 0;
    }
    SDL_memset(samples + done * channels, 0, (size_t)((count - done) * channels) * sizeof *samples);
    decoder->next_frame = done > 0 ? first + done : -1;
    return done;
}
