// The script that the fixture runs in a page before any of the page's own.
import { REPLAY } from "../../tape/recorder.js";
import { PLAYER, type Script } from "../protocol.js";
import { Player } from "./player.js";

export function install(script: Script): void {
  const player = new Player(script);
  Object.assign(globalThis, { [Symbol.for(PLAYER)]: player, [REPLAY]: () => player.join() });
}
