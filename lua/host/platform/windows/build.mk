# Windows on x86-64, with MinGW. The program is one file, and needs only what Windows itself has.
TOOLS := x86_64-w64-mingw32-

# MinGW's own printf and strtod follow C99, as Lua expects.
PORT_CFLAGS := -D__USE_MINGW_ANSI_STDIO=1
SDL_SYSTEMS := $(addsuffix /windows,core filesystem haptic joystick loadso locale misc power thread timer video) \
	audio/wasapi audio/directsound audio/disk audio/winmm hidapi joystick/hidapi joystick/virtual video/dummy
SDL_FILES := thread/generic/SDL_syscond.c
SDL_FLAGS := -O1 -DHAVE_LIBC
# Keeps out the vector intrinsics that MinGW's <intrin.h> would bring in, which halves the time that SDL takes.
SDL_HEADERS := -D_X86INTRIN_H_INCLUDED
FREETYPE_FLAGS := -DFT_CONFIG_OPTION_SYSTEM_ZLIB
LUA_FLAGS := '-DLUA_POLL=(void)0'
TEST_SUFFIX := .exe
TEST_LDFLAGS := -static
TIDY_FLAGS := --target=x86_64-w64-mingw32 -isystem /usr/x86_64-w64-mingw32/include
LICENCES := MinGW-w64=/usr/share/doc/mingw-w64-common/copyright zlib_and_MiniZip=$(SOURCES)/minizip/debian/copyright
include $(PLATFORMS)/cross/libraries.mk

$(call library,minizip,minizip,ioapi.c zip.c,-DNOCRYPT -DUSE_FILE32API)
SYSTEM_LIBRARIES := $(addprefix -l,z dinput8 gdi32 imm32 ole32 oleaut32 setupapi shell32 uuid version winmm)
ARCHIVE := $(dir $(RUNTIME))lariat-$(VERSION)-windows.zip
RUNTIME_FILES := $(addprefix $(RUNTIME)/,lariat.exe lua5.4/lariat.dll love/lariat.dll LICENSES.txt)

runtime: $(ARCHIVE)

# The stack is as large as on Linux.
$(RUNTIME)/lariat.exe: $(HOST) $(BINDING) $(MODULE_FILES) $(CORE) $(LIBRARIES) $(minizip_OBJECTS) $(BUILD)/program.o
	@mkdir -p $(@D)
	@$(CXX) -static -s -Wl,--stack,0x800000 -o $@ $^ $(SYSTEM_LIBRARIES)

$(BUILD)/program.o: $(PLATFORMS)/windows/program.rc $(PLATFORMS)/windows/program.manifest
	@mkdir -p $(@D)
	$(TOOLS)windres -I $(<D) -o $@ $<

$(RUNTIME)/lua5.4/lariat.dll: $(BINDING) $(MODULE_FILES) $(CORE) $(expat_OBJECTS) $(BUILD)/lua54.a
$(RUNTIME)/love/lariat.dll: $(LOVE_BINDING) $(MODULE_FILES) $(CORE) $(expat_OBJECTS) $(BUILD)/lua51.a
$(RUNTIME)/%/lariat.dll:
	@mkdir -p $(@D)
	@$(CC) -shared -static -s -o $@ $^

# An import library for the DLL that holds the user's Lua, made from the names that the binding calls.
$(BUILD)/lua54.a: $(BINDING)
$(BUILD)/lua51.a: $(LOVE_BINDING)
$(BUILD)/lua%.a:
	@{ echo EXPORTS; $(TOOLS)nm -uj $^ | grep -E '^luaL?_' | sort -u; } >$@.def
	$(TOOLS)dlltool --dllname lua$*.dll --input-def $@.def --output-lib $@ --temp-prefix $@

# With the games, and with the browser's runtime if that has been built, so that its user can export for both.
WEB_RUNTIME := $(wildcard $(dir $(RUNTIME))web/lariat.wasm)
$(ARCHIVE): $(RUNTIME_FILES) $(WEB_RUNTIME) $(call under,games,*) $(PLATFORMS)/windows/README.txt
	@$(RM) -r $@ $(BUILD)/lariat-$(VERSION) && cp -R $(RUNTIME) $(BUILD)/lariat-$(VERSION)
	@cp -R games $(PLATFORMS)/windows/README.txt $(WEB_RUNTIME:%/lariat.wasm=%) $(BUILD)/lariat-$(VERSION)
	cd $(BUILD) && zip -qr $(abspath $@) lariat-$(VERSION) && $(RM) -r lariat-$(VERSION)

# A Lua 5.4 interpreter in the usual two files, for `make test-ports` to load the module in.
$(call library,interpreter,lua5.4/src,lua.c)
$(BUILD)/lua.exe: $(interpreter_OBJECTS) $(lua_OBJECTS)
	@$(CC) -shared -static -o $(@D)/lua54.dll $(lua_OBJECTS)
	@$(CC) -o $@ $< $(@D)/lua54.dll

# LuaJIT, whose lua51.dll is the one that LÖVE ships. Its own makefile builds among its sources.
LUAJIT := $(PORTS_CACHE)/windows/luajit
$(LUAJIT)/src/luajit.exe:
	@$(RM) -r $(LUAJIT) && mkdir -p $(LUAJIT) && cp -R $(SOURCES)/luajit/. $(LUAJIT)
	@env -u MAKEFLAGS -u CFLAGS make -s -C $(LUAJIT)/src CC=gcc CROSS=$(TOOLS) TARGET_SYS=Windows CCOPT=-w >/dev/null
$(BUILD)/luajit.exe: $(LUAJIT)/src/luajit.exe
	@cp $< $(<D)/lua51.dll $(@D)

# The C library in use, also for `make test-ports`.
$(BUILD)/example.exe: docs/example.c $(BUILD)/liblariat.a
	@$(CC) $(LANGUAGE) $(CFLAGS) -o $@ $^
