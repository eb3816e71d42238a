# The browser, with Emscripten. Debian's needs to be told where Debian keeps its node modules.
export NODE_PATH := /usr/share/nodejs

# emcc takes longer to start than Clang takes over most files, so it only names the flags, and links.
override CC := clang-$(shell em-config CLANG_ADD_VERSION) $(shell emcc --cflags)

# Only the core and the interpreter are worth their size in speed.
$(HOST) $(BINDING): override CFLAGS += -Os
EMBED_OPTION := --brief

PORT_CFLAGS := -fno-pic -msimd128
SDL_SYSTEMS := $(addsuffix /emscripten,audio filesystem joystick locale misc power video) \
	haptic/dummy loadso/dummy thread/generic timer/unix
SDL_FLAGS := -Os
LUA_FLAGS := '-DLUA_POLL=(void)(--lariat_steps_to_poll || (lariat_poll(), 0))'
MODPLUG_FLAGS := -DHAVE_SETENV
TEST_SUFFIX := .js
TEST_LDFLAGS := -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sNODERAWFS
TIDY_FLAGS = --target=wasm32-unknown-emscripten --sysroot=$(shell em-config CACHE)/sysroot -DEMSCRIPTEN
LICENCES := Emscripten=/usr/share/doc/emscripten/copyright
include $(PLATFORMS)/cross/libraries.mk

# player.js makes the module, lays out its files, and calls `main`.
EMSCRIPTEN_SETTINGS := MODULARIZE EXPORT_NAME=createLariat ENVIRONMENT=web INVOKE_RUN=0 FORCE_FILESYSTEM \
	EXPORTED_RUNTIME_METHODS=FS,ENV,callMain MIN_WEBGL_VERSION=2 MAX_WEBGL_VERSION=2 \
	ALLOW_MEMORY_GROWTH INITIAL_MEMORY=64MB TOTAL_STACK=8MB 'DEFAULT_LIBRARY_FUNCS_TO_INCLUDE=$$autoResumeAudioContext,$$dynCall'

PAGE_FILES := $(addprefix $(RUNTIME)/,index.html player.css player.js)
runtime: $(RUNTIME)/lariat.js $(RUNTIME)/LICENSES.txt $(PAGE_FILES)

$(RUNTIME)/lariat.js: $(HOST) $(BINDING) $(MODULE_FILES) $(CORE) $(LIBRARIES)
	@mkdir -p $(@D)
	@$(CXX) -Os $(PORT_CFLAGS) $(addprefix -s,$(EMSCRIPTEN_SETTINGS)) -lidbfs.js -o $@ $^

$(PAGE_FILES): $(RUNTIME)/%: $(PLATFORMS)/web/%
	@mkdir -p $(@D)
	cp $< $@
