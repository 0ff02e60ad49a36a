// Starts the page: as a game for a playtester, or else as the author's editor.

import { reason } from "../../board/dom";
import { Core } from "./core";
import { hasLink, linkedList } from "./links";
import { attempt, message, tell } from "./message";
import { Page } from "./page";
import { Playtest } from "./playtest";
import { Shelf } from "./shelf";

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark", dark.matches);
document.documentElement.classList.toggle("dark", dark.matches);
document.body.append(message);

attempt(async () => {
  const module = await WebAssembly.compile(await (await fetch("babalint.wasm")).arrayBuffer());
  const core = await Core.start(module);
  let damage = "";
  if (hasLink("play")) {
    try {
      new Playtest(core, await linkedList((it) => typeof it === "string"));
      addEventListener("hashchange", () => location.reload());
      return;
    } catch (error) {
      damage = reason(error);
    }
  }
  const shelf = new Shelf(core, tell);
  await shelf.restore();
  await new Page(module, core, shelf).start();
  if (damage) {
    tell(damage);
  }
});
