// The script that the fixture runs in a page before any of the page's own.
import { REPLAY } from "../../tape/recorder.js";
import { PLAYER, type Script } from "../protocol.js";
import { Player } from "./player.js";

/** `gutter` is how much narrower the window is than it was, to make up for a scrollbar that this browser hides. */
export function install(script: Script, gutter: number): void {
  const width = Object.getOwnPropertyDescriptor(window, "innerWidth")!;
  if (gutter)
    Object.defineProperty(window, "innerWidth", { ...width, get: () => (width.get!.call(window) as number) + gutter });
  const player = new Player(script);
  Object.assign(globalThis, { [Symbol.for(PLAYER)]: player, [REPLAY]: () => player.join() });
}
