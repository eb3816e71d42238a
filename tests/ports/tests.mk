# The ports' tests, which `make test` leaves out because they need so much. docs/install.md says what each covers.
.PHONY: test-ports test-web test-windows test-wine web-tools wine-packages

BROWSER_PACKAGES := chromium $(if $(shell command -v npm),,npm)
WINE_PACKAGES := wine wine64 unzip
PORT_TEST_PACKAGES := $(windows_PACKAGES) $(web_PACKAGES) $(SITE_PACKAGES) $(BROWSER_PACKAGES) $(WINE_PACKAGES)

NODE_TOOLS := $(abspath $(BUILD))/ports/npm
WITH_NODE_TOOLS := NODE_PATH=$(NODE_TOOLS)/node_modules PATH="$(NODE_TOOLS)/node_modules/.bin:$$PATH"
SCRIPTS := $(PLATFORMS)/web/player.js docs/site/playground.js

in_port = $(MAKE) --no-print-directory $(1) PORT_GOALS='runtime lint-port $(addprefix $(BUILD)/ports/$(1)/,$(2))'
WINE := WINEPREFIX=$(PORTS_CACHE)/wine xvfb-run -a sh tests/ports/with-wine

test-ports:
	+@$(MAKE) --no-print-directory test-web; status=$$?; $(MAKE) --no-print-directory test-windows && exit $$status

web-tools: web-packages
	@sh .ci/install-packages $(BROWSER_PACKAGES)
	@mkdir -p $(NODE_TOOLS) && cp tests/ports/package.json $(NODE_TOOLS)
	cd $(NODE_TOOLS) && npm install --silent --no-audit --no-fund --ignore-scripts

test-web: web-tools $(BUILD)/hash
	+@$(call in_port,web,hash.js)
	+@$(MAKE) --no-print-directory site
	$(WITH_NODE_TOOLS) prettier --print-width 120 --log-level warn --check $(PLATFORMS)/web docs/site tests/ports
	$(WITH_NODE_TOOLS) eslint --config tests/ports/eslint.config.js $(SCRIPTS) tests/ports
	$(WITH_NODE_TOOLS) tsc --allowJs --checkJs --noEmit --target es2022 --typeRoots $(NODE_TOOLS)/node_modules/@types \
		--types codemirror --allowUmdGlobalAccess --moduleResolution node $(SCRIPTS) tests/ports/emscripten.d.ts
	LARIAT_BUILD=$(BUILD) $(LUA) tests/ports/replayed.lua $(BUILD)/ports/replayed
	$(WITH_NODE_TOOLS) LARIAT_BUILD=$(BUILD) node --test-reporter=spec tests/ports/browser_test.js

wine-packages: test-packages
	@sh .ci/install-packages $(WINE_PACKAGES)

test-windows: wine-packages $(BUILD)/lariat $(BUILD)/hash love
	+@$(call in_port,windows,lua.exe luajit.exe example.exe hash.exe)
	$(WINE) env $(call busted,$(LUA),$(BUILD)) tests/ports/windows_spec.lua

# The program's own tests, with lariat.exe in its place. Those tagged #posix cannot run there.
test-wine: wine-packages windows module
	$(WINE) env LARIAT_PROGRAM=$(abspath tests/ports/lariat-in-wine) $(call busted,$(LUA),$(BUILD)) --exclude-tags=posix \
		$(or $(ONLY),tests/host)
