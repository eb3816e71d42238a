# `make windows`, `make web` and `make site`. Each port runs the main Makefile again with its own compiler, and with
# PORT set, which brings in its build.mk. Runtimes go to $(BUILD)/windows and $(BUILD)/web, where `lariat export` looks.
PLATFORMS := lua/host/platform
PORTS_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/lariat/ports
SOURCES := $(PORTS_CACHE)/sources

PORT_PACKAGES := lua5.4 pkg-config python3-glad libstb-dev lua-dkjson ttf-bitstream-vera dpkg-dev xz-utils
windows_PACKAGES := $(PORT_PACKAGES) g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev libluajit-5.1-dev zip
web_PACKAGES := $(PORT_PACKAGES) emscripten
SITE_PACKAGES := libjs-codemirror

windows_SETTINGS := PLATFORM_PARTS='desktop cross windows' CC=x86_64-w64-mingw32-gcc CXX=x86_64-w64-mingw32-g++ \
	AR=x86_64-w64-mingw32-ar
web_SETTINGS := PLATFORM_PARTS='cross web' CC=emcc CXX=em++

# What to make in the port. The tests add to it.
PORT_GOALS ?= runtime

.PHONY: windows web site runtime lint-port windows-packages web-packages

ifndef PORT
windows web: %: %-packages
	@bash $(PLATFORMS)/cross/fetch-sources '$(SOURCES)'
	@$(MAKE) --no-print-directory $(IN_PARALLEL) PORT=$@ $($@_SETTINGS) BUILD=$(BUILD)/ports/$@ RUNTIME=$(BUILD)/$@ \
		CFLAGS='$(filter-out -g,$(CFLAGS))' $(PORT_GOALS)

# The zip takes in the browser's runtime.
windows: | $(filter web site,$(MAKECMDGOALS))

windows-packages web-packages: %-packages:
	@sh .ci/install-packages $($*_PACKAGES)

site: web run-packages
	@sh .ci/install-packages $(SITE_PACKAGES)
	@$(MAKE) --no-print-directory $(IN_PARALLEL) $(BUILD)/lariat
	$(LUA) docs/site/build.lua $(BUILD)

include tests/ports/tests.mk
else
include $(PLATFORMS)/$(PORT)/build.mk
endif
