# The libraries that both ports link, compiled from what fetch-sources unpacked. Their objects are kept in the cache,
# under a checksum of the compiler and the flags. A port sets SDL_SYSTEMS, SDL_FILES and LUA_FLAGS first.
COMPILER_VERSION := $(shell $(CC) --version | head -1)
LIBRARY_CFLAGS := -O2 -w -DNDEBUG -ffp-contract=off $(PORT_CFLAGS)

# $(call library,NAME,FOLDER,PATTERNS,FLAGS) sets NAME_OBJECTS.
library = $(eval $(call library_rules,$(1),$(SOURCES)/$(2),$(3),$(LIBRARY_CFLAGS) $(4),$(PORTS_CACHE)/$(PORT)/$(1)-$(firstword \
	$(shell echo '$(COMPILER_VERSION) $(LIBRARY_CFLAGS)' $(4) | cksum))))
define library_rules
$(1)_OBJECTS := $(patsubst $(2)/%,$(5)/%.o,$(sort $(wildcard $(addprefix $(2)/,$(3)))))
$(5)/%.o: $(2)/%
	@mkdir -p $$(@D)
	@$(CC) $(4) -c -o $$@.draft $$< && mv $$@.draft $$@
endef

SDL_HEADERS += -isystem $(SOURCES)/libsdl2/include -DSDL_DISABLE_IMMINTRIN_H
SDL_PARTS := . atomic audio audio/dummy cpuinfo events file haptic joystick libm locale misc power render \
	render/software sensor sensor/dummy stdlib thread timer video video/yuv2rgb $(SDL_SYSTEMS)
$(call library,sdl,libsdl2/src,$(SDL_PARTS:=/*.c) $(SDL_FILES),$(SDL_HEADERS) $(SDL_FLAGS) \
	-isystem $(SOURCES)/libsdl2/src/video/khronos -DSDL_dynapi_h_ -DSDL_DYNAMIC_API=0 -DSDL_LEAN_AND_MEAN=1)

LUA_CFLAGS := -isystem $(SOURCES)/lua5.4/src
$(call library,lua,lua5.4/src,l[!u]*.c lundump.c lutf8lib.c,-DLUA_COMPAT_5_3 $(LUA_FLAGS))

$(call library,deflate,libdeflate/lib,*.c x86/*.c,-Os -I$(SOURCES)/libdeflate)
$(call library,mbedtls,mbedtls/library,base64.c constant_time.c md5.c platform_util.c sha1.c sha256.c sha512.c, \
	-I$(SOURCES)/mbedtls/include '-DMBEDTLS_CONFIG_FILE=<stddef.h>' $(patsubst %,-DMBEDTLS_%_C,BASE64 MD5 SHA1 SHA256 SHA512))
$(call library,lz4,lz4/lib,lz4.c lz4hc.c,-Os)

# With the features of Debian's own build: its security patches do not link without XML_DTD.
EXPAT_HEADERS := -isystem $(SOURCES)/expat/expat/lib -DXML_STATIC
$(call library,expat,expat/expat/lib,xmlparse.c xmlrole.c xmltok.c,-Os $(EXPAT_HEADERS) -DBYTEORDER=1234 \
	$(addprefix -DXML_,DTD GE=1 NS CONTEXT_BYTES=1024 MIN_SIZE POOR_ENTROPY))

FREETYPE_HEADERS := -isystem $(SOURCES)/freetype/include
FREETYPE_FILES := base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftmm base/ftsystem autofit/autofit cff/cff \
	gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames raster/raster sfnt/sfnt smooth/smooth truetype/truetype
$(call library,freetype,freetype/src,$(FREETYPE_FILES:=.c),-Os $(FREETYPE_HEADERS) -DFT2_BUILD_LIBRARY $(FREETYPE_FLAGS))

$(call library,physfs,love/src/libraries/physfs,*.c,-Os -DPHYSFS_NO_CDROM_SUPPORT \
	$(patsubst %,-DPHYSFS_SUPPORTS_%=0,7Z GRP HOG ISO9660 MVL QPAK SLB VDF WAD))

BOX2D_HEADERS := -isystem $(SOURCES)/box2d/include
$(call library,box2d,box2d/src,collision/*.cpp common/*.cpp dynamics/*.cpp,-fno-exceptions $(BOX2D_HEADERS) \
	-I$(SOURCES)/box2d/src)

$(call library,modplug,libmodplug/src,*.cpp,-Os -std=c++11 -fno-exceptions -I$(SOURCES)/libmodplug/src/libmodplug \
	-DMODPLUG_STATIC -DMODPLUG_BASIC_SUPPORT -DHAVE_STDINT_H -DHAVE_SINF $(MODPLUG_FLAGS))

# Libraries of one header, which are compiled by defining a name.
SINGLE_HEADERS := include/stb/stb_image.h include/stb/stb_image_write.h include/stb/stb_vorbis.h \
	libsdl2-mixer/src/codecs/dr_libs/dr_*.h
$(call library,single,.,$(SINGLE_HEADERS),-Os -x c -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION \
	-DDR_MP3_IMPLEMENTATION -DDR_FLAC_IMPLEMENTATION -DDR_FLAC_NO_CRC)

LIBRARIES := $(foreach name,sdl lua deflate mbedtls lz4 expat freetype physfs box2d modplug single,$($(name)_OBJECTS))
HOST_CFLAGS = -I$(BUILD)/gen/glad/include $(LUA_CFLAGS) $(SDL_HEADERS) $(FREETYPE_HEADERS) $(BOX2D_HEADERS) \
	$(addprefix -isystem $(SOURCES)/,include libdeflate lz4/lib mbedtls/include love/src/libraries/physfs \
		libmodplug/src libsdl2-mixer/src/codecs/dr_libs) \
	-DMODPLUG_STATIC -DSDL_MAIN_HANDLED
$(BINDING) $(LOVE_BINDING): INCLUDES += -isystem $(SOURCES)/include $(EXPAT_HEADERS)
override CFLAGS += $(PORT_CFLAGS)

# For `make test-ports`.
$(BUILD)/hash$(TEST_SUFFIX): $(HASH) $(CORE)
	@$(CXX) $(CFLAGS) -o $@ $^ $(TEST_LDFLAGS)

# The port's own C, which only its own headers can check.
lint-port: $(GLAD)
	clang-tidy --quiet $(filter-out $(PLATFORMS)/desktop/%,$(filter $(PLATFORMS)/%,$(HOST_SOURCES))) -- $(LANGUAGE) -Ilua \
		$(patsubst -I%,-isystem %,$(HOST_CFLAGS)) $(TIDY_FLAGS) 2>&1 | { ! grep -A2 -E ' (error|warning): '; }

# Each part, and the file that holds its licence.
LICENCES += Lariat=LICENSE Lua=$(SOURCES)/lua5.4/debian/copyright SDL=$(SOURCES)/libsdl2/debian/copyright \
	FreeType=$(SOURCES)/freetype/docs/FTL.TXT Box2D=$(SOURCES)/box2d/LICENSE LZ4=$(SOURCES)/lz4/lib/LICENSE \
	libdeflate=$(SOURCES)/libdeflate/COPYING Mbed_TLS=$(SOURCES)/mbedtls/LICENSE \
	PhysicsFS=$(SOURCES)/love/physfs-licence.txt \
	libmodplug=$(SOURCES)/libmodplug/COPYING dr_mp3_and_dr_flac=$(SOURCES)/libsdl2-mixer/src/codecs/dr_libs/LICENSE \
	Expat=$(SOURCES)/expat/expat/COPYING dkjson=/usr/share/doc/lua-dkjson/copyright \
	stb=/usr/share/doc/libstb-dev/copyright Bitstream_Vera=/usr/share/doc/ttf-bitstream-vera/copyright

$(RUNTIME)/LICENSES.txt: LICENSE $(PLATFORMS)/cross/libraries.mk $(PLATFORMS)/$(PORT)/build.mk
	@mkdir -p $(@D)
	@{ echo 'The Lariat runtime is made of these parts. Portions are copyright The FreeType Project (www.freetype.org).'; \
		for part in $(LICENCES); do printf '\n\n======== %s\n\n' "$${part%%=*}" | tr _ ' '; cat "$${part#*=}" || exit; done; } >$@
