#include "host/audio/mixer.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>

enum { RATE = 44100, DEVICE_FRAMES = 1024 };

static SDL_AudioDeviceID device;
static bool has_tried_device;
static Voice *playing;

static void read_frame(Voice *voice, int64_t frame, float *ears) {
    const short *samples = voice->samples;
    if (!samples) {
        int64_t start = frame - frame % VOICE_BLOCK;
        if (start != voice->block_start) decoder_read(&voice->decoder, start, VOICE_BLOCK, voice->block);
        voice->block_start = start;
        samples = voice->block;
        frame -= start;
    }
    ears[0] = samples[frame * voice->channels];
    ears[1] = samples[frame * voice->channels + voice->channels - 1];
}

// Keeps the frames either side of the position, so that a stream is never asked to step back.
static void hold_frame(Voice *voice, int64_t frame) {
    if (frame == voice->held_frame) return;
    if (frame == voice->held_frame + 1) {
        SDL_memcpy(voice->held[0], voice->held[1], sizeof voice->held[0]);
    } else {
        read_frame(voice, frame, voice->held[0]);
    }
    read_frame(voice, SDL_min(frame + 1, voice->frames - 1), voice->held[1]);
    voice->held_frame = frame;
}

// Returns whether the voice has more to play.
static bool mix_voice(Voice *voice, float *out, int count) {
    double step = voice->pitch * voice->rate / RATE;
    for (int i = 0; i < count; i++) {
        if (voice->position >= (double)voice->frames) {
            if (!voice->is_looping || voice->frames == 0) return false;
            voice->position = fmod(voice->position, (double)voice->frames);
        }
        hold_frame(voice, (int64_t)voice->position);
        float share = (float)(voice->position - (double)voice->held_frame);
        for (int ear = 0; ear < 2; ear++)
            *out++ +=
                (voice->held[0][ear] * (1 - share) + voice->held[1][ear] * share) * voice->gains[ear] / 32768;
        voice->position += step;
    }
    return true;
}

static void fill_device(void *user, Uint8 *bytes, int size) {
    (void)user;
    float *out = (float *)bytes;
    int sample_count = size / (int)sizeof(float);
    SDL_memset(bytes, 0, (size_t)size);
    for (Voice **link = &playing; *link;) {
        if (mix_voice(*link, out, sample_count / 2)) {
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
        }
    }
    for (int i = 0; i < sample_count; i++) out[i] = SDL_clamp(out[i], -1, 1);
}

static void open_device(void) {
    has_tried_device = true;
    SDL_AudioSpec format = {.freq = RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = DEVICE_FRAMES,
                            .callback = fill_device};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (device) {
        SDL_PauseAudioDevice(device, 0);
    } else {
        fprintf(stderr, "lariat: no sound device (%s), so the game is silent\n", SDL_GetError());
    }
}

void mixer_lock(void) {
    if (device) SDL_LockAudioDevice(device);
}

void mixer_unlock(void) {
    if (device) SDL_UnlockAudioDevice(device);
}

void mixer_stop(Voice *voice) {
    mixer_lock();
    Voice **link = &playing;
    while (*link && *link != voice) link = &(*link)->next;
    if (*link) *link = voice->next;
    mixer_unlock();
}

void mixer_play(Voice *voice, double position) {
    if (!has_tried_device) open_device();
    if (!device) return;
    mixer_stop(voice);
    mixer_lock();
    voice->position = position;
    voice->held_frame = -2;
    voice->block_start = -1;
    voice->next = playing;
    playing = voice;
    mixer_unlock();
}

void mixer_close(void) {
    if (device) SDL_CloseAudioDevice(device);
    device = 0;
}
