// Plays a Lariat game in the whole of this page. lariat.js, which Emscripten writes, must be loaded first.
/* global createLariat */
/* exported playLariat */
"use strict";

/**
 * @param {object} game
 * @param {string} game.name names its saves
 * @param {string} [game.archive] the address of a .love; without one, the game is `files`
 * @param {Object<string, string>} [game.files] texts by name, for the working folder
 * @param {string[]} [game.options] as on the command line
 * @returns {Promise<{write: (name: string, text: string) => void} | undefined>} to change a file as the game runs
 */
async function playLariat({ name, archive, files = {}, options = [] }) {
  const view = createView();
  try {
    if (!document.createElement("canvas").getContext("webgl2")) {
      throw new Error("it needs WebGL 2, which this browser lacks or has turned off.");
    }
    if (location.protocol === "file:") {
      throw new Error("a browser will not load it from a file. Put its folder on a web server.");
    }
    const [wasmBinary, packed] = await download(["lariat.wasm", ...(archive ? [archive] : [])], view.showProgress);

    const saves = `/saves/${name}`;
    const module = await createLariat({
      wasmBinary,
      canvas: view.canvas,
      page: view.page,
      printErr: view.logError,
      // SDL's silent driver, which --headless would choose, needs a thread.
      preRun: [({ ENV }) => Object.assign(ENV, { XDG_DATA_HOME: saves, SDL_AUDIODRIVER: "emscripten" })],
    });
    const { FS } = module;
    await keepSaves(FS, saves, view.page.showProblem);

    // A new file each time, which is how hot reload tells two changes in one second apart.
    const write = (file, text) => {
      FS.writeFile("/tmp/draft", text);
      FS.rename("/tmp/draft", `/games/${name}/${file}`);
    };
    FS.mkdirTree(`/games/${name}`);
    FS.chdir(`/games/${name}`);
    for (const [file, text] of Object.entries(files)) write(file, text);
    if (packed) FS.writeFile(`/games/${name}.love`, packed);

    // SDL tries this when a touch starts, which is too early for a phone.
    addEventListener("pointerup", () => module.SDL2?.audioContext?.resume());

    view.begin();
    module.callMain([`/games/${name}${packed ? ".love" : ""}`, ...options]);
    return { write };
  } catch (error) {
    view.tell(`The game cannot start: ${error.message ?? error}`);
  }
}

/** Fetches several files at once, and reports the share that has arrived. */
async function download(addresses, showProgress) {
  const responses = await Promise.all(addresses.map((address) => fetch(address, { cache: "no-cache" })));
  const total = responses.reduce((sum, response) => sum + Number(response.headers.get("Content-Length")), 0);
  let arrived = 0;
  return Promise.all(
    responses.map(async (response, i) => {
      if (!response.ok) throw new Error(`the server answered ${response.status} for ${addresses[i]}.`);
      const chunks = [];
      const reader = response.body.getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        chunks.push(part.value);
        arrived += part.value.length;
        showProgress(arrived / total);
      }
      return new Uint8Array(await new Blob(chunks).arrayBuffer());
    }),
  );
}

/** Fills a folder from IndexedDB, and writes it back after each frame that changed it. */
async function keepSaves(FS, folder, showProblem) {
  const copy = (isLoading) =>
    new Promise((resolve, reject) => FS.syncfs(isLoading, (error) => (error ? reject(error) : resolve())));
  FS.mkdirTree(folder);
  FS.mount(FS.filesystems.IDBFS, {}, folder);
  try {
    await copy(true);
  } catch {
    FS.chmod(folder, 0o555); // so that love.filesystem.write says that it failed
    return;
  }

  let isQueued = false;
  let queue = Promise.resolve();
  const storeSoon = () => {
    if (isQueued) return;
    isQueued = true;
    queue = queue
      .then(() => ((isQueued = false), copy(false)))
      .catch((error) => showProblem(`The browser would not keep the saved game: ${error.message ?? error}`));
  };
  for (const operation of ["mknod", "write", "truncate", "rename", "unlink", "rmdir"]) {
    const original = FS[operation];
    FS[operation] = (target, ...rest) => {
      if (typeof target !== "object" || target.path?.startsWith(folder)) storeSoon();
      return original(target, ...rest);
    };
  }
}

/** Builds the page's elements. `page` is what lua/host/platform/web/init.lua calls. */
function createView() {
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const canvas = add(document.body, "canvas", { id: "canvas", tabIndex: 0 });
  const button = add(document.body, "button", { id: "fullscreen", textContent: "Full screen", hidden: true });
  const problem = add(document.body, "p", { id: "problem", role: "alert" });
  const notice = add(document.body, "div", { id: "notice", role: "status" });
  const words = add(notice, "p", { textContent: `Loading ${document.title}…` });
  const progress = add(notice, "progress", {});
  const again = add(notice, "button", { textContent: "Start again", hidden: true, onclick: () => location.reload() });

  const tell = (text) => {
    words.textContent = text;
    notice.hidden = again.hidden = false;
    progress.hidden = button.hidden = true;
  };

  // A page may go full screen only just after a click or a key. Otherwise the wish waits for the next.
  let wantsFullscreen = false;
  const followWish = () => {
    if (wantsFullscreen && !document.fullscreenElement) document.documentElement.requestFullscreen().catch(() => {});
  };
  const setFullscreen = (isOn) => {
    if (isOn && !document.fullscreenEnabled) return false;
    const wasOn = wantsFullscreen;
    wantsFullscreen = Boolean(isOn);
    queueMicrotask(() => {
      if (wasOn && !wantsFullscreen && document.fullscreenElement) document.exitFullscreen().catch(() => {});
      if (navigator.userActivation?.isActive ?? true) followWish();
    });
    return true;
  };
  addEventListener("keydown", followWish);
  addEventListener("pointerup", followWish);
  addEventListener("fullscreenchange", () => (wantsFullscreen &&= Boolean(document.fullscreenElement)));
  button.onclick = () => document.documentElement.requestFullscreen().then(() => canvas.focus());

  // The game keeps its shape. It shrinks to fit the page, and grows only to fill the screen.
  let shape = [800, 600];
  const layOut = () => {
    const [width, height] = shape;
    const scale = Math.min(innerWidth / width, innerHeight / height, document.fullscreenElement ? Infinity : 1);
    Object.assign(canvas.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    return scale;
  };
  addEventListener("resize", layOut);

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = () => canvas.focus(); // SDL cancels the click, so a framed page would get no keys
  canvas.addEventListener("webglcontextlost", () => tell("The browser took the graphics away from the game."));
  addEventListener("error", (event) => tell(`The game has crashed: ${event.message}`));

  let lastError = "";
  return {
    canvas,
    tell,
    showProgress(share) {
      if (Number.isFinite(share)) progress.value = share;
    },
    begin() {
      notice.hidden = true;
      button.hidden = !document.fullscreenEnabled;
      if (document.hasFocus()) canvas.focus();
    },
    logError(line) {
      lastError = line.startsWith("lariat: ") ? line.slice("lariat: ".length) : `${lastError}\n${line}`;
      console.error(line);
    },
    page: {
      getRoom: () => [innerWidth, innerHeight],
      fitCanvas(width, height, isSharp) {
        shape = [width, height];
        const scale = layOut();
        const down = Math.round(height * (isSharp ? Math.max(scale * devicePixelRatio, 1) : 1));
        const across = Math.round((width * down) / height);
        if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
        return [across, down];
      },
      setFullscreen,
      isFullscreen: () => wantsFullscreen,
      setIcon: (address) => document.querySelector("link[rel=icon]").setAttribute("href", address),
      alert: (text) => alert(text),
      confirm: (text) => confirm(text),
      copy(text) {
        const refuse = () => (problem.textContent = "The browser did not let the game copy to the clipboard.");
        navigator.clipboard ? navigator.clipboard.writeText(text).catch(refuse) : refuse();
      },
      showProblem(text) {
        if (problem.textContent !== text) problem.textContent = text;
      },
      end(status) {
        if (document.fullscreenElement) document.exitFullscreen();
        tell(status === 0 || !lastError ? "The game has ended." : `The game has stopped: ${lastError}`);
      },
    },
  };
}
