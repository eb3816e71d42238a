# The front door. premake5.lua builds the same folders for other toolchains.
BUILD ?= build
CFLAGS ?= -O2 -g
LUA ?= lua5.4

HOST_PACKAGES := lua5.4 sdl2 freetype2 stb sndfile physfs

under = $(sort $(wildcard $(1)/$(2) $(1)/*/$(2) $(1)/*/*/$(2)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

CORE := $(call objects,$(call under,core,*.c))
BINDING := $(call objects,$(call under,lua/binding,*.c)) $(BUILD)/gen/module_files.o $(BUILD)/gen/pending.o
HOST := $(call objects,$(call under,lua/host,*.c)) $(BUILD)/gen/host_files.o $(BUILD)/gen/glad/src/gl.o
CORE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/core/*_test.c))
TEST_SUPPORT := $(call objects,$(filter-out %_test.c,$(wildcard tests/core/*.c)))

# Fused multiply-adds would make results differ between machines.
COMPILE = $(CC) -std=c11 -Wall -Wextra -ffp-contract=off -fno-math-errno -fPIC -fvisibility=hidden -MMD -MP \
	-Icore $(INCLUDES) $(CFLAGS)
$(BINDING): INCLUDES = -Ilua $(shell pkg-config --cflags lua5.4)
$(HOST): INCLUDES = -Ilua -I$(BUILD)/gen/glad/include $(shell pkg-config --cflags $(HOST_PACKAGES))

.PHONY: all test test-core test-lua test-host clean
.SECONDARY:
all: $(BUILD)/lariat $(BUILD)/liblariat.a $(BUILD)/lariat.so

$(BUILD)/liblariat.a: $(CORE)
	@mkdir -p $(@D)
	$(RM) $@ && $(AR) rcs $@ $^

$(BUILD)/lariat.so: $(BINDING) $(CORE)
	$(CC) -shared $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/lariat: $(HOST) $(BINDING) $(CORE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs $(HOST_PACKAGES)) -lm

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c
	$(COMPILE) -c -o $@ $<

$(BUILD)/gen/module_files.c: $(call under,lua/lariat,*.lua) $(call under,shaders,*.glsl) lua/embed.lua
$(BUILD)/gen/host_files.c: $(call under,lua/host,*.lua) $(call under,lua/host,*.glsl) $(call under,lua/definitions,*.lua) lua/embed.lua
$(BUILD)/gen/%_files.c:
	@mkdir -p $(@D)
	$(LUA) lua/embed.lua $@ lariat_$*_files $(filter-out lua/embed.lua,$^)

# Until the core defines all that its header declares, a call of a missing function aborts with its name.
$(BUILD)/gen/pending.c: core/lariat.h
	@mkdir -p $(@D)
	{ printf '#include <stdio.h>\n#include <stdlib.h>\n'; grep -o 'lariat_[a-z_]*(' $< | sort -u | \
		sed 's/\(.*\)(/__attribute__((weak)) void \1(void) { fputs("\1 is missing\\n", stderr); abort(); }/'; } > $@

$(HOST): | $(BUILD)/gen/glad/src/gl.c
$(BUILD)/gen/glad/src/gl.c:
	/usr/bin/python3 -m glad --quiet --reproducible --api gl:core=4.3 --extensions '' --out-path $(BUILD)/gen/glad c

$(BUILD)/tests/core/%: $(BUILD)/obj/tests/core/%.o $(TEST_SUPPORT) $(BUILD)/liblariat.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka -lm

BUSTED = LARIAT_BUILD=$(abspath $(BUILD)) $(LUA) /usr/bin/busted --cpath='$(BUILD)/?.so' --lpath='./?.lua'

test: test-core test-lua test-host

test-core: $(CORE_TESTS)
	@for test in $^; do $$test || exit; done

test-lua: $(BUILD)/lariat.so
	$(BUSTED) tests/lua

test-host: $(BUILD)/lariat
	$(BUSTED) tests/host

clean:
	$(RM) -r $(BUILD)

-include $(call under,$(BUILD)/obj,*.d) $(call under,$(BUILD)/obj/*/*,*.d)
