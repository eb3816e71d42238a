// The browser's runtime and the site, in Chromium. `make test-web` runs this.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const test = require("node:test");
const { gzipSync } = require("node:zlib");
const { BUILD, open, publish } = require("./browser");

// Prints each event. Each key in ACTIONS runs its code, and prints what that returned or raised.
const PROBE = `
local function say(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  print(table.concat(words, " "))
end
for name in ("textinput mousepressed wheelmoved touchpressed gamepadpressed resize"):gmatch("%S+") do
  love[name] = function(first, ...) say(name, first, ...) end
end
function love.keypressed(key)
  if ACTIONS[key] then say(key, select(2, pcall(ACTIONS[key]))) else say("keypressed", key) end
end
function love.load() say("started", love.system.getOS(), love.filesystem.read("score")) end
`;

async function probe(t, name, { actions = "", window = "", files = {}, ...settings } = {}) {
  const conf = `function love.conf(t) t.window.width, t.window.height = 400, 300 ${window} end`;
  publish(name, { "main.lua": `ACTIONS = { ${actions} }${PROBE}`, "conf.lua": conf, ...files });
  const page = await open(t, `${name}/`, settings);
  await page.hear(/^started Web/);
  page.press = async (key, wanted) => {
    await page.keyboard.press(key);
    return page.hear(wanted);
  };
  return page;
}

test("under node, the core gives Linux's hash, and plays on a world that was saved there to the same bits", () => {
  const run = (command, words) => execFileSync(command, words, { encoding: "utf8" });
  // Emscripten 3.1.6 would take node's `fetch` for a browser's.
  const script = ["-e", "delete globalThis.fetch; require(process.argv[1])", `${BUILD}/ports/web/hash.js`];
  for (const words of [[], ["tests/core/saved/world-1.lariat"]]) {
    assert.equal(run(process.execPath, [...script, ...words]), run(`${BUILD}/hash`, words));
  }
});

test("Tether is under 1.5 MB gzipped", (t) => {
  const folder = publish("tether", "games/tether");
  const size = fs
    .readdirSync(folder)
    .reduce((sum, name) => sum + gzipSync(fs.readFileSync(`${folder}/${name}`)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 1.5e6);
});

test("Tether is won by its replay", async (t) => {
  const folder = publish("replayed", `${BUILD}/ports/replayed`);
  const html = fs.readFileSync(`${folder}/index.html`, "utf8");
  const files = JSON.stringify({ "won.replay": fs.readFileSync("tests/host/replays/tether.replay", "utf8") });
  const settings = `files: ${files}, options: ["--headless", "--replay", "won.replay"], archive:`;
  fs.writeFileSync(
    `${folder}/index.html`,
    html.replace("archive:", () => settings),
  );
  const page = await open(t, "replayed/");
  assert.equal(await page.hear(/^won/), "won\ttrue");
  await page.getByText("The game has ended.").waitFor();
  assert.deepEqual(page.complaints, []);
});

test("lariat.draw passes its pixel checks", async (t) => {
  publish("strokes", "tests/host/strokes");
  const page = await open(t, "strokes/");
  await page.getByText("The game has ended.").waitFor();
  const checks = page.lines.filter((line) => line.includes("\t"));
  const failures = checks.filter((line) => !line.endsWith("\tok"));
  assert.ok(checks.length > 20);
  assert.deepEqual([...failures, ...page.complaints], []);
});

test("keys, the mouse, touches and a gamepad arrive, in the game's units", async (t) => {
  const page = await probe(t, "input", { viewport: { width: 200, height: 150 }, hasTouch: true });
  await page.press("ArrowLeft", "keypressed left");
  await page.press("Shift+Q", "textinput Q");
  await page.mouse.click(50, 30, { button: "right" });
  await page.hear(/^mousepressed 100 60 2 false/);
  await page.mouse.wheel(0, 200);
  await page.hear(/^wheelmoved 0 -\d/);
  await page.touchscreen.tap(20, 40);
  await page.hear(/^touchpressed \S+ 40\.0\d* 80\.0/);

  await page.evaluate(async () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const gamepad = {
      id: "Pad",
      index: 0,
      connected: true,
      mapping: "standard",
      timestamp: 1,
      axes: [0, 0, 0, 0],
      buttons,
    };
    navigator.getGamepads = () => [gamepad];
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
    setInterval(() => (buttons[0] = { pressed: gamepad.timestamp++ % 2 === 0, value: gamepad.timestamp % 2 }), 200);
  });
  await page.hear(/^gamepadpressed Joystick.* a$/);
  assert.deepEqual(page.complaints, []);
});

test("the window follows the page's size, its pixels and full screen", async (t) => {
  const page = await probe(t, "window", {
    window: "t.window.resizable, t.window.highdpi = true, true",
    actions: `p = function() return love.graphics.getPixelDimensions() end,
      f = function() return love.window.setFullscreen(true) end,
      g = function() return love.window.getFullscreen() end`,
    viewport: { width: 300, height: 200 },
    deviceScaleFactor: 2,
  });
  await page.press("p", "p 600 400");
  await page.setViewportSize({ width: 320, height: 240 });
  await page.hear("resize 320 240");
  await page.press("p", "p 640 480");
  await page.press("f", "f true");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.press("g", "g true desktop");
  await page.evaluate(() => document.exitFullscreen());
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.press("g", "g false desktop");
  assert.deepEqual(page.complaints, []);
});

test("saves survive a restart and a reload of the page", async (t) => {
  const page = await probe(t, "saves", { actions: `s = function() return love.filesystem.write("score", "é12") end` });
  await page.press("s", "s true");
  await page.press("F5", "started Web é12 4");
  await page.waitForTimeout(500);
  await page.reload();
  await page.hear("started Web é12 4");
  assert.deepEqual(page.complaints, []);
});

test("each kind of sound is heard after a key", async (t) => {
  const sounds = fs.readdirSync("tests/host/sounds");
  const page = await probe(t, "sound", {
    files: Object.fromEntries(sounds.map((name) => [name, fs.readFileSync(`tests/host/sounds/${name}`)])),
    actions: sounds.map(
      (name, i) => `["${i}"] = function() return love.audio.newSource("${name}", "stream"):play() end`,
    ),
    beforeLoad: () => {
      const create = AudioContext.prototype.createScriptProcessor;
      AudioContext.prototype.createScriptProcessor = function (...settings) {
        const node = create.apply(this, settings);
        const listen = ({ outputBuffer }) => {
          const peak = Math.max(...outputBuffer.getChannelData(0));
          console.log(peak === 0 ? "silent" : `peak ${peak.toFixed(1)}`);
        };
        queueMicrotask(() => node.addEventListener("audioprocess", listen));
        return node;
      };
    },
  });
  for (const i of sounds.keys()) {
    await page.press(`${i}`, "peak 0.5");
    await page.hear("silent");
  }
});

test("what a page cannot do raises an error, and a loop that never ends is stopped", async (t) => {
  const page = await probe(t, "limits", {
    actions: `a = function() love.graphics.setWireframe(true) end,
      b = function() love.window.minimize() end,
      c = function() coroutine.wrap(love.event.wait)() end,
      d = function() love.graphics.newCanvas():setWrap("clampzero") end,
      w = function() print("waiting") repeat until love.event.wait() == "mousepressed" return "woke" end,
      z = function() while true do end end`,
  });
  await page.press("a", "a main.lua:1: love.graphics.setWireframe cannot work in a browser");
  for (const key of "bcd") await page.press(key, /cannot work in a browser$/);
  await page.press("w", "waiting");
  await page.mouse.click(550, 350);
  await page.hear("w woke");
  await page.press("z", /stuck here for 5 seconds/);
});

test("the page says in words what is wrong, and keeps a title as text", async (t) => {
  const title = `</title><script>document.title = "ran"</script> & "é" {{name}}`;
  const folder = publish("broken", {
    "conf.lua": `function love.conf(t) t.window.title = [[${title}]] end`,
    "main.lua": "function love.update()\n  error('<b>no rope</b>')\nend",
  });
  const page = await open(t, "broken/");
  await page.getByRole("alert").getByText("main.lua:2: <b>no rope</b>").waitFor();

  const old = await open(t, "broken/", { beforeLoad: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  await old.getByText("it needs WebGL 2").waitFor();
  assert.equal(await old.title(), title);

  fs.rmSync(`${folder}/game.love`);
  await page.reload();
  await page.getByText("the server answered 404 for game.love").waitFor();
});

test("typing in the playground changes the running recipe, which keeps its state", async (t) => {
  const page = await open(t, "site/");
  await page.frameLocator("#game").locator("canvas").waitFor();
  await page.locator(".CodeMirror").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("\nfunction love.keypressed() kept = 'kept' print('ready') end");
  await page.keyboard.insertText("\nfunction love.reloaded() print('one', kept) end");
  await page.hear("one\tnil");
  await page.locator("#game").click();
  await page.keyboard.press("k");
  await page.hear("ready");
  await page.locator(".CodeMirror").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("\nfunction love.reloaded() print('two', kept) end");
  await page.hear("two\tkept");
});

test("the site's games and recipes run, with nothing in the console", async (t) => {
  const { games, recipes } = JSON.parse(fs.readFileSync(`${BUILD}/site/catalogue.json`, "utf8"));
  assert.equal(games.length, fs.readdirSync("games").filter((name) => !name.startsWith(".")).length);
  assert.ok(recipes.length > 4 && recipes.every(({ title }) => title));
  const page = await open(t, "site/play.html", { viewport: { width: 400, height: 300 } });
  const options = ["--frames", "3"];
  const all = [
    ...games.map(({ name }) => ({ name, archive: `games/${name}.love`, options })),
    ...recipes.map(({ title, code }, i) => ({ name: `recipe${i}`, title, files: { "main.lua": code }, options })),
  ];
  for (const game of all) {
    await page.reload();
    await page.evaluate((game) => void globalThis.playLariat(game), game);
    await page.getByText("Start again").waitFor();
    assert.deepEqual(page.complaints, [], game.title ?? game.name);
  }
});
