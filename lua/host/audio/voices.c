#include "host/audio/voices.h"

#include "host/audio/mixer.h"
#include "host/class.h"

#include <SDL.h>
#include <lauxlib.h>

#define VOICE "host.Voice"

// The voice keeps the string in the first argument alive.
static Voice *push_voice(lua_State *L) {
    Voice *voice = lua_newuserdatauv(L, sizeof *voice, 1);
    *voice = (Voice){.pitch = 1};
    luaL_setmetatable(L, VOICE);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    return voice;
}

// newVoice(samples, rate, channels), of 16-bit samples
static int new_voice(lua_State *L) {
    size_t size = 0;
    const char *samples = luaL_checklstring(L, 1, &size);
    int rate = (int)luaL_checkinteger(L, 2);
    int channels = (int)luaL_checkinteger(L, 3);
    luaL_argcheck(L, rate > 0 && (channels == 1 || channels == 2), 2, "bad format");
    Voice *voice = push_voice(L);
    voice->samples = (const short *)samples;
    voice->rate = rate;
    voice->channels = channels;
    voice->frames = (int64_t)(size / sizeof(short)) / channels;
    return 1;
}

// newStream(fileContents) -> voice, rate, channels, frames; or nil and why not
static int new_stream(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 1, &size);
    Voice *voice = push_voice(L);
    bool is_open = decoder_open(&voice->decoder, bytes, size);
    if (!is_open || voice->decoder.format.channels > 2) {
        lua_pushnil(L);
        lua_pushstring(L, is_open ? "It has more than two channels."
                                  : "Its format is unknown, or it is damaged.");
        return 2;
    }
    lua_pushinteger(L, voice->rate = voice->decoder.format.rate);
    lua_pushinteger(L, voice->channels = voice->decoder.format.channels);
    lua_pushinteger(L, voice->frames = voice->decoder.format.frames);
    return 4;
}

// stream:decode() -> all of its 16-bit samples. The stream must never have played.
static int voice_decode(lua_State *L) {
    Voice *voice = luaL_checkudata(L, 1, VOICE);
    luaL_argcheck(L, voice->decoder.state, 1, "not a stream");
    luaL_Buffer samples;
    luaL_buffinit(L, &samples);
    int64_t count = VOICE_BLOCK;
    for (int64_t first = 0; count > 0; first += count) {
        count =
            decoder_read(&voice->decoder, first, SDL_min(voice->frames - first, VOICE_BLOCK), voice->block);
        luaL_addlstring(&samples, (const char *)voice->block,
                        (size_t)(count * voice->channels) * sizeof(short));
    }
    luaL_pushresult(&samples);
    return 1;
}

// voice:set(pitch, leftGain, rightGain, isLooping)
static int voice_set(lua_State *L) {
    Voice *voice = luaL_checkudata(L, 1, VOICE);
    mixer_lock();
    voice->pitch = lua_tonumber(L, 2);
    voice->gains[0] = (float)lua_tonumber(L, 3);
    voice->gains[1] = (float)lua_tonumber(L, 4);
    voice->is_looping = lua_toboolean(L, 5);
    mixer_unlock();
    return 0;
}

// voice:play(seconds)
static int voice_play(lua_State *L) {
    Voice *voice = luaL_checkudata(L, 1, VOICE);
    double seconds = luaL_checknumber(L, 2);
    luaL_argcheck(L, seconds >= 0, 2, "before the start");
    mixer_play(voice, seconds * voice->rate);
    return 0;
}

static int voice_stop(lua_State *L) {
    mixer_stop(luaL_checkudata(L, 1, VOICE));
    return 0;
}

static int voice_free(lua_State *L) {
    Voice *voice = luaL_checkudata(L, 1, VOICE);
    mixer_stop(voice);
    decoder_close(&voice->decoder);
    voice->frames = 0; // another finalizer may yet play it
    return 0;
}

int luaopen_host_voices(lua_State *L) {
    static const luaL_Reg methods[] = {{"decode", voice_decode}, {"set", voice_set},   {"play", voice_play},
                                       {"stop", voice_stop},     {"__gc", voice_free}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"newVoice", new_voice}, {"newStream", new_stream}, {NULL, NULL}};
    host_define_class(L, VOICE, methods);
    luaL_newlib(L, functions);
    return 1;
}
