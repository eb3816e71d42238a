// Exports games into a temporary folder, serves it on loopback with no special headers, and opens it in Chromium.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { after, before } = require("node:test");
const { chromium } = require("playwright-core");

const BUILD = path.resolve(process.env.LARIAT_BUILD ?? "build");
const PATIENCE_MILLISECONDS = 120_000;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-proxy-server"];

const root = fs.mkdtempSync(path.join(os.tmpdir(), "lariat-"));
let browser;

const server = http.createServer((request, response) => {
  const file = path.join(root, new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html"));
  fs.readFile(file, (error, bytes) => {
    response.statusCode = error ? 404 : 200;
    response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "application/octet-stream");
    response.end(bytes);
  });
});

before(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: FLAGS });
  fs.symlinkSync(path.join(BUILD, "site"), path.join(root, "site"));
});

after(async () => {
  await browser?.close();
  server.close();
  fs.rmSync(root, { recursive: true });
});

/** Exports a game's folder, or files given by name, to be served at `name`/. Returns the export's folder. */
function publish(name, game) {
  if (typeof game !== "string") {
    const files = game;
    game = path.join(root, "sources", name);
    fs.mkdirSync(game, { recursive: true });
    for (const [file, contents] of Object.entries(files)) fs.writeFileSync(path.join(game, file), contents);
  }
  execFileSync(path.join(BUILD, "lariat"), ["export", game, "--web", path.join(root, name)]);
  return path.join(root, name);
}

/** A page with its console's `lines`, the errors and warnings among them as `complaints`, and `hear` to await one. */
async function open(test, address, { beforeLoad, ...settings } = {}) {
  const context = await browser.newContext({ viewport: { width: 1100, height: 700 }, ...settings });
  test.after(() => context.close());
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const lines = [];
  const page = Object.assign(await context.newPage(), { lines, complaints: [] });
  page.on("pageerror", (error) => page.complaints.push(error.message));
  page.on("console", (message) => {
    lines.push(message.text());
    // These speak of the software renderer's speed, and of how SDL plays sound.
    const isHarmless = /GPU stall|ScriptProcessorNode|AudioContext was not allowed/.test(message.text());
    if (["error", "warning"].includes(message.type()) && !isHarmless) page.complaints.push(message.text());
  });

  let heard = 0;
  page.hear = async (wanted) => {
    const start = heard;
    for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline; await page.waitForTimeout(20)) {
      while (heard < lines.length) {
        const line = lines[heard++];
        if (wanted instanceof RegExp ? wanted.test(line) : line === wanted) return line;
        if (line.startsWith("lariat: ")) throw new Error(`Waiting for ${wanted}: ${line}`);
      }
    }
    throw new Error(`Never heard ${wanted}, only:\n${lines.slice(start).join("\n")}`);
  };
  if (beforeLoad) await page.addInitScript(beforeLoad);
  await page.goto(`http://127.0.0.1:${server.address().port}/${address}`);
  return page;
}

module.exports = { BUILD, open, publish };
