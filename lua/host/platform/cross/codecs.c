// Sound files, through libraries that are small and free to link statically: SDL for wav, stb for ogg,
// dr_libs for flac and mp3, and libmodplug for tracker modules.
#include "host/platform/platform.h"

#include <dr_flac.h>
#include <dr_mp3.h>
#include <modplug.h>
#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

// wav: decoded whole, into a stream of floats
// -----------------------------------------------------------------

typedef struct {
    float *samples;
    int64_t next_frame;
} Wave;

static bool open_wave(Decoder *decoder) {
    SDL_AudioSpec spec;
    Uint8 *bytes = NULL;
    Uint32 size = 0;
    Wave *wave = decoder->state = SDL_calloc(1, sizeof *wave);
    if (!wave || !SDL_LoadWAV_RW(decoder->file, false, &spec, &bytes, &size)) return false;
    SDL_AudioCVT change;
    if (SDL_BuildAudioCVT(&change, spec.format, spec.channels, spec.freq, AUDIO_F32SYS, spec.channels,
                          spec.freq) >= 0)
        wave->samples = SDL_calloc(SDL_max(size, 1), (size_t)change.len_mult);
    if (wave->samples) SDL_memcpy(wave->samples, bytes, size);
    SDL_FreeWAV(bytes);
    change.buf = (Uint8 *)wave->samples;
    change.len = (int)size;
    if (!wave->samples || SDL_ConvertAudio(&change) != 0) return false;
    decoder->format =
        (SoundFormat){spec.freq, spec.channels, change.len_cvt / (int)sizeof(float) / spec.channels};
    return true;
}

static bool seek_wave(void *state, int64_t frame) {
    ((Wave *)state)->next_frame = frame;
    return true;
}

static int read_wave(Decoder *decoder, float *samples, int count) {
    Wave *wave = decoder->state;
    int channels = decoder->format.channels;
    count = (int)SDL_clamp(decoder->format.frames - wave->next_frame, 0, count);
    if (count > 0)
        SDL_memcpy(samples, wave->samples + wave->next_frame * channels, sizeof *samples * count * channels);
    wave->next_frame += count;
    return count;
}

static void close_wave(void *state) {
    SDL_free(((Wave *)state)->samples);
    SDL_free(state);
}

// ogg -------------------------------------------------------------------------------------------------------

static bool open_ogg(Decoder *decoder) {
    decoder->state = stb_vorbis_open_memory((const Uint8 *)decoder->bytes, (int)decoder->size, NULL, NULL);
    if (!decoder->state) return false;
    stb_vorbis_info info = stb_vorbis_get_info(decoder->state);
    decoder->format = (SoundFormat){(int)info.sample_rate, info.channels,
                                    stb_vorbis_stream_length_in_samples(decoder->state)};
    return true;
}

static bool seek_ogg(void *state, int64_t frame) {
    return stb_vorbis_seek(state, (unsigned)frame);
}

static int read_ogg(Decoder *decoder, float *samples, int count) {
    int channels = decoder->format.channels;
    return stb_vorbis_get_samples_float_interleaved(decoder->state, channels, samples, count * channels);
}

static void close_ogg(void *state) {
    stb_vorbis_close(state);
}

// flac ------------------------------------------------------------------------------------------------------

static bool open_flac(Decoder *decoder) {
    const drflac *flac = decoder->state = drflac_open_memory(decoder->bytes, decoder->size, NULL);
    if (flac)
        decoder->format =
            (SoundFormat){(int)flac->sampleRate, flac->channels, (int64_t)flac->totalPCMFrameCount};
    return flac;
}

static bool seek_flac(void *state, int64_t frame) {
    return drflac_seek_to_pcm_frame(state, (drflac_uint64)frame);
}

static int read_flac(Decoder *decoder, float *samples, int count) {
    return (int)drflac_read_pcm_frames_f32(decoder->state, (drflac_uint64)count, samples);
}

static void close_flac(void *state) {
    drflac_close(state);
}

// Tracker modules -------------------------------------------------------------------------------------------

// libmodplug's default of 44100 Hz in 16-bit stereo is what is wanted.
enum { MOST_FRAMES = 256, FRAME_SIZE = 2 * sizeof(int16_t) };

// Its own figure is rounded to whole seconds, so that only bounds the count.
static int64_t count_song_frames(ModPlugFile *song) {
    int64_t frames = 0, bound = ((int64_t)ModPlug_GetLength(song) / 1000 + 1) * SONG_RATE;
    int16_t unheard[2 * MOST_FRAMES];
    for (int size = 1; size > 0 && frames < bound; frames += size / FRAME_SIZE)
        size = ModPlug_Read(song, unheard, sizeof unheard);
    return frames;
}

static bool open_song(Decoder *decoder) {
    ModPlugFile *counted = ModPlug_Load(decoder->bytes, (int)decoder->size);
    if (!counted) return false;
    decoder->format = (SoundFormat){SONG_RATE, 2, count_song_frames(counted)};
    ModPlug_Unload(counted);
    decoder->state = ModPlug_Load(decoder->bytes, (int)decoder->size);
    return decoder->state;
}

static bool seek_song(void *state, int64_t frame) {
    ModPlug_Seek(state, (int)(frame * 1000 / SONG_RATE));
    return true;
}

static int read_song(Decoder *decoder, float *samples, int count) {
    int16_t whole[2 * MOST_FRAMES];
    count = ModPlug_Read(decoder->state, whole, SDL_min(count, MOST_FRAMES) * FRAME_SIZE) / FRAME_SIZE;
    for (int i = 0; i < 2 * count; i++) samples[i] = (float)whole[i] / 32768;
    return count;
}

static void close_song(void *state) {
    ModPlug_Unload(state);
}

// mp3 -------------------------------------------------------------------------------------------------------

// dr_mp3 would search a tag's cover art for sound. An ID3v2 tag gives its size in four digits of 7 bits.
static size_t measure_opening_tag(const Uint8 *bytes, size_t size) {
    enum { HEADER = 10 };
    if (size < HEADER || SDL_memcmp(bytes, "ID3", 3) != 0) return 0;
    size_t tag = HEADER + (size_t)(bytes[6] << 21 | bytes[7] << 14 | bytes[8] << 7 | bytes[9]);
    return SDL_min(tag, size);
}

// It would also drop the frame before an ID3v1 tag, which is the last 128 bytes.
static size_t measure_closing_tag(const Uint8 *bytes, size_t size) {
    enum { TAG = 128 };
    return size >= TAG && SDL_memcmp(bytes + size - TAG, "TAG", 3) == 0 ? TAG : 0;
}

static bool open_mp3(Decoder *decoder) {
    const Uint8 *bytes = (const Uint8 *)decoder->bytes;
    size_t end = decoder->size - measure_closing_tag(bytes, decoder->size);
    size_t start = measure_opening_tag(bytes, end);
    drmp3 *mp3 = SDL_malloc(sizeof *mp3);
    if (!mp3 || !drmp3_init_memory(mp3, bytes + start, end - start, NULL)) {
        SDL_free(mp3);
        return false;
    }
    decoder->state = mp3;
    decoder->format =
        (SoundFormat){(int)mp3->sampleRate, (int)mp3->channels, (int64_t)drmp3_get_pcm_frame_count(mp3)};
    return true;
}

static bool seek_mp3(void *state, int64_t frame) {
    return drmp3_seek_to_pcm_frame(state, (drmp3_uint64)frame);
}

static int read_mp3(Decoder *decoder, float *samples, int count) {
    return (int)drmp3_read_pcm_frames_f32(decoder->state, (drmp3_uint64)count, samples);
}

static void close_mp3(void *state) {
    drmp3_uninit(state);
    SDL_free(state);
}

static const Codec wave = {open_wave, seek_wave, read_wave, close_wave};
static const Codec ogg = {open_ogg, seek_ogg, read_ogg, close_ogg};
static const Codec flac = {open_flac, seek_flac, read_flac, close_flac};
static const Codec song = {open_song, seek_song, read_song, close_song};
static const Codec mp3 = {open_mp3, seek_mp3, read_mp3, close_mp3};

// An mp3 has no signature, so it is the last to be tried.
const Codec *const platform_codecs[] = {&wave, &ogg, &flac, &song, &mp3, NULL};
