# The front door: `make run` and `make test`. docs/install.md lists the other targets.
# premake5.lua builds the same folders for other toolchains.
BUILD ?= build
CFLAGS ?= -O2 -g
LUA ?= lua5.4
GAME ?= games/tether
PREFIX ?= /usr/local
# The default font, which is built in. LÖVE's is Bitstream Vera Sans.
FONT ?= /usr/share/fonts/truetype/ttf-bitstream-vera/Vera.ttf
DKJSON ?= /usr/share/lua/5.4/dkjson.lua
VERSION := $(shell sed -n 's/^.define LARIAT_VERSION "\(.*\)"/\1/p' core/lariat.h)

# Debian's and Ubuntu's names. Only `run`, `test`, `bench` and .ci/run install them.
RUN_PACKAGES := gcc g++ libc6-dev pkg-config lua5.4 liblua5.4-dev python3-glad libsdl2-dev libgl1-mesa-dri \
	libfreetype-dev libstb-dev libsndfile1-dev libmpg123-dev libopenmpt-dev libphysfs-dev ttf-bitstream-vera \
	libbox2d-dev libdeflate-dev libminizip-dev liblz4-dev libmbedtls-dev libexpat1-dev lua-dkjson
TEST_PACKAGES := $(RUN_PACKAGES) libcmocka-dev lua-busted love luajit libluajit-5.1-dev xvfb xauth xdotool zip
BENCH_PACKAGES := $(RUN_PACKAGES)
CI_PACKAGES = $(TEST_PACKAGES) $(BENCH_PACKAGES) $(PORT_TEST_PACKAGES) git ccache clang libclang-rt-dev clang-format \
	clang-tidy lua-check glslang-tools luarocks gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user

# pkg-config's names.
HOST_PACKAGES := lua5.4 sdl2 freetype2 stb sndfile libmpg123 libopenmpt physfs box2d libdeflate minizip liblz4
LUA_CFLAGS ?= $(shell pkg-config --cflags lua5.4)
LUAJIT_CFLAGS ?= $(shell pkg-config --cflags luajit)
# SDL.h would otherwise bring in every vector intrinsic, which takes longer to compile than most files do.
HOST_CFLAGS = -I$(BUILD)/gen/glad/include -DSDL_DISABLE_IMMINTRIN_H $(shell pkg-config --cflags $(HOST_PACKAGES))

.PHONY: all run love module library clean dist install install-module uninstall lint fuzz bench \
	test test-core test-lua test-host test-love test-sanitized test-install \
	run-packages test-packages bench-packages ci-packages
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/lariat library module
library: $(BUILD)/liblariat.a
module: $(BUILD)/lariat.so
love: $(BUILD)/love/lariat.so

IN_PARALLEL = $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

run: run-packages
	@$(MAKE) --no-print-directory $(IN_PARALLEL) all
	$(BUILD)/lariat $(GAME) --workbench

run-packages:
	@sh .ci/install-packages $(RUN_PACKAGES)
test-packages:
	@sh .ci/install-packages $(TEST_PACKAGES)
bench-packages:
	@sh .ci/install-packages $(BENCH_PACKAGES)
ci-packages:
	@sh .ci/install-packages $(CI_PACKAGES)

clean:
	$(RM) -r $(BUILD)

# Building ----------------------------------------------------------------------------------------------------

under = $(sort $(wildcard $(foreach depth,/ /*/ /*/*/ /*/*/*/,$(addprefix $(1)$(depth),$(2)))))
objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))

CORE := $(call objects,$(call under,core,*.c))
BINDING := $(call objects,$(call under,lua/binding,*.c))
LOVE_BINDING := $(BINDING:$(BUILD)/obj/%=$(BUILD)/obj/love/%)
MODULE_FILES := $(BUILD)/gen/module_files.o
# lua/host/platform/platform.h says which of the folders there each system takes.
PLATFORM_PARTS := desktop unix
HOST_SOURCES := $(filter-out lua/host/platform/%,$(call under,lua/host,*.c *.cpp)) \
	$(wildcard $(PLATFORM_PARTS:%=lua/host/platform/%/*.c))
HOST := $(call objects,$(HOST_SOURCES)) $(BUILD)/gen/host_files.o $(BUILD)/gen/glad/src/gl.o
GLAD := $(BUILD)/gen/glad/src/gl.c

# Fused multiply-adds would make results differ between machines. Left to pair up x and y, GCC does it through
# memory, and stalls.
LANGUAGE := -std=c11 -Wall -Wextra -ffp-contract=off -fno-math-errno -fno-tree-slp-vectorize -Icore
COMPILE = $(CC) $(LANGUAGE) -fPIC -fno-plt -fvisibility=hidden -MMD -MP $(INCLUDES) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^
$(BINDING) $(MODULE_FILES): INCLUDES = -Ilua $(LUA_CFLAGS)
$(LOVE_BINDING): INCLUDES = -Ilua $(LUAJIT_CFLAGS)
$(HOST): INCLUDES = -Ilua $(HOST_CFLAGS)

# A module takes Lua's functions from the program that loads it. It stays loaded for the last finalizers.
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
AS_MODULE := $(if $(findstring darwin,$(TARGET)),-bundle -undefined dynamic_lookup,-shared -z nodelete)

$(BUILD)/lariat: $(HOST) $(BINDING) $(MODULE_FILES) $(CORE)
	$(LINK) $(shell pkg-config --libs $(HOST_PACKAGES)) -lexpat -lmbedcrypto -lstdc++ -lm

$(BUILD)/lariat.so: $(BINDING) $(MODULE_FILES) $(CORE)
	$(LINK) $(AS_MODULE) -lexpat -lm

$(BUILD)/love/lariat.so: $(LOVE_BINDING) $(MODULE_FILES) $(CORE)
	@mkdir -p $(@D)
	$(LINK) $(AS_MODULE) -lexpat -lm

# On Linux the core becomes one object that shows only lariat_*, so its inner names cannot clash with a game's.
$(BUILD)/liblariat.a: $(if $(findstring linux,$(TARGET)),$(BUILD)/obj/lariat.o,$(CORE))
	$(RM) $@ && $(AR) rcs $@ $^

$(BUILD)/obj/lariat.o: $(CORE)
	$(CC) -r -nostdlib -o $@ $^
	$(shell $(CC) -print-prog-name=objcopy) --wildcard --keep-global-symbol='lariat_*' $@

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# The C compiler also takes C++, so that one CC chooses the toolchain.
$(BUILD)/obj/lua/%.o: lua/%.cpp
	@mkdir -p $(@D)
	$(subst -std=c11,-std=c++17 -fno-exceptions -fno-rtti,$(COMPILE)) -c -o $@ $<

$(BUILD)/obj/love/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c
	$(COMPILE) -c -o $@ $<

# The folders are prerequisites too, so that a deleted file is noticed.
embedded = $(1) $(sort $(dir $(1)))
$(BUILD)/gen/module_files.c: $(call embedded,$(call under,lua/lariat,*.lua) $(call under,shaders,*.glsl)) $(DKJSON)
$(BUILD)/gen/host_files.c: $(call embedded,$(call under,lua/host,*.lua) $(call under,lua/host,*.glsl) \
	$(wildcard lua/definitions/*.lua)) LICENSE $(FONT)
$(BUILD)/gen/%_files.c: lua/embed.lua
	@mkdir -p $(@D)
	@$(LUA) $< $(EMBED_OPTION) $@ lariat_$*_files \
		$(patsubst $(DKJSON),lua/lariat/dkjson.lua=$(DKJSON),$(patsubst $(FONT),fonts/default=$(FONT),$(filter-out $< %/,$^)))

$(FONT):
	$(error The font $@ is missing. Install ttf-bitstream-vera, or set FONT to a TrueType file)

$(DKJSON):
	$(error $@ is missing. Install lua-dkjson, or set DKJSON to the file of the dkjson rock)

$(HOST): | $(GLAD)
GLAD_COMMAND = /usr/bin/python3 -m glad --quiet --reproducible --extensions '' --out-path $(BUILD)/gen/glad
$(GLAD):
	if /usr/bin/python3 -c 'import glad.generator' 2>/dev/null; then $(GLAD_COMMAND) --api gl:core=4.3 c; \
	else $(GLAD_COMMAND) --api gl=4.3 --profile core --generator c --no-loader && mv $(@D)/glad.c $@; fi # glad 1

# Testing -----------------------------------------------------------------------------------------------------

CORE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/core/*_test.c))
TEST_SUPPORT := $(call objects,$(filter-out %_test.c,$(call under,tests/core,*.c)))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*_fuzz.c))
# The same inputs in every run: traced comparisons would bring addresses into them.
FUZZ_FLAGS ?= -seed=1 -runs=2000 -use_cmp=0 -use_memmem=0 -reload=0
SANITIZE := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

CMOCKA ?= -lcmocka
TEST_LUA ?= $(LUA)
busted = LARIAT_BUILD=$(abspath $(BUILD)) $(1) $(shell command -v busted) --cpath='$(2)/?.so' --lpath='./?.lua'

# The longest job, test-lua, starts first.
test: test-packages
	@$(MAKE) --no-print-directory $(IN_PARALLEL) --keep-going --output-sync all test-lua test-host test-love test-core

test-core: $(CORE_TESTS:=.run)

$(BUILD)/tests/core/%.run: $(BUILD)/tests/core/%
	@$(EMULATOR) $<

test-lua: module
	$(call busted,$(TEST_LUA),$(BUILD)) tests/lua

# These start the program for every test, so each file is a job of its own.
test-host: $(addsuffix .run,$(call under,tests/host,*_spec.lua))

tests/host/%.run: $(BUILD)/lariat module $(if $(IS_SANITIZED),,love)
	@echo tests/host/$* && $(call busted,$(TEST_LUA),$(BUILD)) tests/host/$*

test-love: love module $(BUILD)/lariat
	$(call busted,luajit,$(BUILD)/love) tests/lua/binding
	$(call busted,$(LUA),$(BUILD)) tests/love

test-install:
	$(call busted,$(LUA),$(BUILD)) tests/install

# Stock LÖVE cannot load a sanitized module, so tests that start it get the plain one.
SANITIZED = $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' IS_SANITIZED=yes
SANITIZED_TESTS ?= test-lua test-host test-core
test-sanitized: love
	+$(SANITIZED) $(BUILD)/sanitized/interpreter
	ln -sfn ../love $(BUILD)/sanitized/love
	+$(SANITIZED) TEST_LUA=$(BUILD)/sanitized/interpreter $(SANITIZED_TESTS)

$(BUILD)/tests/core/%: $(BUILD)/obj/tests/core/%.o $(TEST_SUPPORT) $(CORE)
	@mkdir -p $(@D)
	$(LINK) $(CMOCKA) -pthread -lm

HASH := $(call objects,tests/determinism/hash.c tests/core/support/rich_scene.c tests/core/support/saving.c)
$(BUILD)/hash: $(HASH) $(CORE)
	$(LINK) -lm

$(BUILD)/interpreter: tests/lua/support/interpreter.c
	@mkdir -p $(@D)
	$(LINK) $(LUA_CFLAGS) $(shell pkg-config --libs lua5.4)

# New inputs go to the build folder, and the seeds come from tests/fuzz/<name>_corpus.
fuzz:
	+$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		$(addsuffix .run,$(if $(FUZZER),$(BUILD)/fuzz/tests/fuzz/$(FUZZER)_fuzz,$(FUZZERS:$(BUILD)/%=$(BUILD)/fuzz/%)))

$(BUILD)/tests/fuzz/%_fuzz.run: $(BUILD)/tests/fuzz/%_fuzz
	@mkdir -p $(@D)/$*_corpus
	$< -artifact_prefix=$(@D)/ $(FUZZ_FLAGS) $(@D)/$*_corpus $(wildcard tests/fuzz/$*_corpus) $(MORE_SEEDS)
$(BUILD)/tests/fuzz/load_fuzz.run: MORE_SEEDS = -max_len=65536 -timeout=60 tests/core/saved

$(BUILD)/obj/tests/fuzz/%.o: INCLUDES = $(LUA_CFLAGS)
$(BUILD)/tests/fuzz/core_fuzz: $(call objects,$(wildcard tests/core/stress/*.c) tests/core/support/marks.c)
$(BUILD)/tests/fuzz/load_fuzz: $(call objects,$(addprefix tests/core/support/,forgery.c marks.c saving.c))
$(BUILD)/tests/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(CORE)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer $(shell pkg-config --libs lua5.4) -lm

BENCH := $(call objects,$(wildcard tests/bench/*.c tests/core/support/*.c tests/core/stress/*.c)) \
	$(BUILD)/obj/tests/bench/box2d.o

bench: bench-packages
	@$(MAKE) --no-print-directory -s $(IN_PARALLEL) all $(BUILD)/bench
	@$(BUILD)/bench
	@LARIAT_BUILD=$(BUILD) $(LUA) tests/bench/hand.lua
	@$(BUILD)/lariat tests/bench/physics --headless
	@$(BUILD)/lariat tests/bench/draw --headless
	@LARIAT_BUILD=$(abspath $(BUILD)) $(LUA) tests/bench/editing.lua

$(BUILD)/bench: $(BENCH) $(CORE)
	$(CXX) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lbox2d -pthread

$(BUILD)/obj/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) -Wall -Wextra -Icore -MMD -MP $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

lint: $(GLAD)
	@BUILD='$(abspath $(BUILD))' FLAGS='$(LANGUAGE) -Ilua $(patsubst -I%,-isystem %,$(HOST_CFLAGS))' \
		bash .ci/lint $(ONLY)

# Installing --------------------------------------------------------------------------------------------------

ROOT = $(DESTDIR)$(PREFIX)
MODULE_DIR ?= $(PREFIX)/lib/lua/5.4

# With whichever of `make web`, `make windows` and `make love` have been run, for `lariat export`.
install: all install-module
	install -d "$(ROOT)/bin" "$(ROOT)/include" "$(ROOT)/lib/pkgconfig" "$(ROOT)/share/lariat/definitions"
	install -m 755 $(BUILD)/lariat "$(ROOT)/bin"
	install -m 644 $(BUILD)/liblariat.a "$(ROOT)/lib"
	install -m 644 core/lariat.h "$(ROOT)/include"
	install -m 644 lua/definitions/*.lua "$(ROOT)/share/lariat/definitions"
	install -m 644 LICENSE "$(ROOT)/share/lariat"
	{ printf 'prefix=%s\n' "$(PREFIX)" | sed 's/ /\\ /g'; sed 's/@VERSION@/$(VERSION)/' core/lariat.pc.in; } \
		> "$(ROOT)/lib/pkgconfig/lariat.pc"
	chmod 644 "$(ROOT)/lib/pkgconfig/lariat.pc"
	(cd $(BUILD) && find web windows love -type f 2>/dev/null) | while read -r file; do \
		install -d "$(ROOT)/lib/lariat/$${file%/*}" && \
		install -m 644 $(BUILD)/"$$file" "$(ROOT)/lib/lariat/$$file" || exit; done

install-module: module
	install -d "$(DESTDIR)$(MODULE_DIR)"
	install -m 755 $(BUILD)/lariat.so "$(DESTDIR)$(MODULE_DIR)"

uninstall:
	$(RM) "$(ROOT)/bin/lariat" "$(ROOT)/lib/liblariat.a" "$(ROOT)/include/lariat.h" \
		"$(ROOT)/lib/pkgconfig/lariat.pc" "$(DESTDIR)$(MODULE_DIR)/lariat.so"
	$(RM) -r "$(ROOT)/share/lariat" "$(ROOT)/lib/lariat"

DIST := lariat-$(VERSION)
DIST_FILES := core lua shaders games tests docs premake5.lua Makefile README.md LICENSE \
	.ci .clang-format .clang-tidy .gitignore .luacheckrc .luarc.json

dist:
	$(RM) -r $(BUILD)/$(DIST) && mkdir -p $(BUILD)/$(DIST)
	cp -R $(wildcard $(DIST_FILES)) $(BUILD)/$(DIST)
	tar -czf $(BUILD)/$(DIST).tar.gz -C $(BUILD) $(DIST)
	$(RM) -r $(BUILD)/$(DIST)

include lua/host/platform/ports.mk

-include $(call under,$(BUILD)/obj,*.d) $(call under,$(BUILD)/obj/*/*/*,*.d)
