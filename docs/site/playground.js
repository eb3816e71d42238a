// The editor beside a running recipe, and the list of games. A pause in typing saves main.lua, and hot reload
// does the rest.
/* global CodeMirror */
"use strict";

const TYPING_PAUSE_MILLISECONDS = 300;

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function listGames(games) {
  for (const { name, about, picture } of games) {
    const card = add(document.querySelector("#games"), "a", { href: `play.html?game=${name}` });
    if (picture) add(card, "img", { src: picture, alt: "", loading: "lazy" });
    add(card, "h3", { textContent: name });
    add(card, "p", { textContent: about?.replaceAll("`", "") ?? "" });
  }
}

function openPlayground(recipes) {
  const menu = document.querySelector("select");
  const frame = document.querySelector("iframe");
  const editor = CodeMirror(document.querySelector("#editor"), {
    theme: "material-darker",
    lineNumbers: true,
    lineWrapping: true,
    screenReaderLabel: "main.lua",
    extraKeys: { Tab: false, "Shift-Tab": false }, // so that the keyboard can leave it
  });

  // Each recipe keeps its own edits and their history.
  const documents = recipes.map(({ code }) => CodeMirror.Doc(code, "lua"));
  for (const { title } of recipes) add(menu, "option", { textContent: title });

  let started;
  frame.onload = () => {
    const files = { "main.lua": editor.getValue() };
    started = /** @type {any} */ (frame.contentWindow).playLariat?.({ name: "playground", files });
  };
  const restart = () => {
    editor.swapDoc(documents[menu.selectedIndex]);
    started = undefined;
    frame.contentWindow.location.replace("play.html");
  };
  menu.onchange = restart;
  document.querySelector("#restart").addEventListener("click", restart);
  restart();

  let pause;
  editor.on("changes", () => {
    clearTimeout(pause);
    pause = setTimeout(async () => (await started)?.write("main.lua", editor.getValue()), TYPING_PAUSE_MILLISECONDS);
  });
}

fetch("catalogue.json")
  .then((response) => response.json())
  .then(({ games, recipes }) => {
    listGames(games);
    openPlayground(recipes);
  })
  .catch((error) => {
    document.querySelector("#hint").textContent = `This page must be on a web server, and whole: ${error.message}`;
  });
