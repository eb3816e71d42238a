// Sound files, through the system's libraries: libsndfile for wav, ogg, flac and more, libopenmpt for tracker
// modules, and libmpg123 for mp3.
#include "host/platform/platform.h"

#include <libopenmpt/libopenmpt.h>
#include <mpg123.h>
#include <sndfile.h>

// libsndfile ------------------------------------------------------------------------------------------------

static sf_count_t size_for_sndfile(void *file) {
    return SDL_RWsize(file);
}

static sf_count_t tell_for_sndfile(void *file) {
    return SDL_RWtell(file);
}

static sf_count_t seek_for_sndfile(sf_count_t offset, int whence, void *file) {
    return SDL_RWseek(file, offset, whence);
}

static sf_count_t read_for_sndfile(void *out, sf_count_t count, void *file) {
    return (sf_count_t)SDL_RWread(file, out, 1, (size_t)count);
}

static bool open_sampled(Decoder *decoder) {
    // Since 1.1 it reads mp3 too, but guesses the length from the file's size, cover art and all.
    enum { FORMAT_MPEG = 0x230000 };
    SF_VIRTUAL_IO io = {size_for_sndfile, seek_for_sndfile, read_for_sndfile, NULL, tell_for_sndfile};
    SF_INFO info = {0};
    decoder->state = sf_open_virtual(&io, SFM_READ, &info, decoder->file);
    decoder->format = (SoundFormat){info.samplerate, info.channels, info.frames};
    return decoder->state && (info.format & SF_FORMAT_TYPEMASK) != FORMAT_MPEG;
}

static bool seek_sampled(void *state, int64_t frame) {
    return sf_seek(state, frame, SF_SEEK_SET) == frame;
}

static int read_sampled(Decoder *decoder, float *samples, int count) {
    return (int)sf_readf_float(decoder->state, samples, count);
}

static void close_sampled(void *state) {
    sf_close(state);
}

// libopenmpt ------------------------------------------------------------------------------------------------

static bool open_song(Decoder *decoder) {
    decoder->state = openmpt_module_create_from_memory2(
        decoder->bytes, decoder->size, openmpt_log_func_silent, NULL, NULL, NULL, NULL, NULL, NULL);
    if (!decoder->state) return false;
    double seconds = SDL_min(openmpt_module_get_duration_seconds(decoder->state), 24 * 3600);
    decoder->format = (SoundFormat){SONG_RATE, 2, (int64_t)(seconds * SONG_RATE)};
    return true;
}

static bool seek_song(void *state, int64_t frame) {
    openmpt_module_set_position_seconds(state, (double)frame / SONG_RATE);
    return true;
}

static int read_song(Decoder *decoder, float *samples, int count) {
    return (int)openmpt_module_read_interleaved_float_stereo(decoder->state, SONG_RATE, (size_t)count,
                                                             samples);
}

static void close_song(void *state) {
    openmpt_module_destroy(state);
}

// libmpg123 -------------------------------------------------------------------------------------------------

static ssize_t read_for_mpg123(void *file, void *out, size_t count) {
    return (ssize_t)SDL_RWread(file, out, 1, count);
}

static off_t seek_for_mpg123(void *file, off_t offset, int whence) {
    return (off_t)SDL_RWseek(file, offset, whence);
}

// The scan counts the frames, which is the only sure way to the length.
static bool open_mp3(Decoder *decoder) {
    mpg123_handle *mp3 = decoder->state = mpg123_new(NULL, NULL);
    long rate = 0;
    int channels = 0;
    if (!mp3 || mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT, 0) != MPG123_OK ||
        mpg123_param(mp3, MPG123_RESYNC_LIMIT, -1, 0) != MPG123_OK ||
        mpg123_replace_reader_handle(mp3, read_for_mpg123, seek_for_mpg123, NULL) != MPG123_OK ||
        mpg123_open_handle(mp3, decoder->file) != MPG123_OK || mpg123_scan(mp3) != MPG123_OK ||
        mpg123_getformat(mp3, &rate, &channels, NULL) != MPG123_OK)
        return false;
    // Files that were joined can change format part-way. Have those converted to the first.
    mpg123_format_none(mp3);
    mpg123_format(mp3, rate, channels, MPG123_ENC_FLOAT_32);
    decoder->format = (SoundFormat){(int)rate, channels, mpg123_length(mp3)};
    return decoder->format.frames > 0;
}

static bool seek_mp3(void *state, int64_t frame) {
    return mpg123_seek(state, (off_t)frame, SEEK_SET) == frame;
}

static int read_mp3(Decoder *decoder, float *samples, int count) {
    size_t frame_size = sizeof *samples * (size_t)decoder->format.channels;
    size_t done = 0;
    mpg123_read(decoder->state, samples, frame_size * (size_t)count, &done);
    return (int)(done / frame_size);
}

static void close_mp3(void *state) {
    mpg123_delete(state);
}

static const Codec sampled = {open_sampled, seek_sampled, read_sampled, close_sampled};
static const Codec song = {open_song, seek_song, read_song, close_song};
static const Codec mp3 = {open_mp3, seek_mp3, read_mp3, close_mp3};

// An mp3 has no signature, so it is the last to be tried.
const Codec *const platform_codecs[] = {&sampled, &song, &mp3, NULL};
