// The apps' wasm module. `player/src/page.rs` is the other side of these imports.
import url from "../../../generated/player.wasm?url";
import type { Screens } from "./screens.ts";
import type { Speaker } from "./speaker.ts";
import * as storage from "./storage.ts";

/** The exports that answer with lines of a name, a space and a title. */
type Listing = "apps" | "folders";
/** The exports that answer with a fact about the run. */
type Question = "app" | "running" | "scene_setting" | "tape" | "hashes" | "summary";
/** The exports that take or answer with text. */
type TextExport = Listing | Question | "start" | "start_scene" | "replay" | "import";

export interface Player {
  step: (...controls: number[]) => number;
  draw: () => void;
  wants_text: () => number;
  wants_escape: () => number;
  awaits_replies: () => number;
  discard_tape: () => void;
  refresh_listings: () => void;
  typed: (codePoint: number) => void;
  closing: () => void;
  menu: () => void;
  /** Throws the cause of a failure. */
  ask: (name: TextExport, argument?: string | Uint8Array) => string;
  list: (listing: Listing) => [name: string, title: string][];
  /** How many saves and removals the storage has refused so far. */
  failedWrites: () => number;
}

export interface Devices {
  screens: Screens;
  speaker: Speaker;
  onWarning: (text: string) => void;
  onFilesChanged: () => void;
}

const STATUS = { missing: -1, full: -2, forbidden: -3 };

export async function loadPlayer({ screens, speaker, onWarning, onFilesChanged }: Devices): Promise<Player> {
  let answer = "";
  let failure = "";
  let failedWrites = 0;
  let pending: Uint8Array = new Uint8Array();
  // The memory may grow during any call, so a view of it is never kept.
  const memory = (): ArrayBuffer => (instance.exports.memory as WebAssembly.Memory).buffer;
  const bytes = (start: number, length: number) => new Uint8Array(memory(), start >>> 0, length);
  const text = (start: number, length: number) =>
    new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes(start, length));
  const stage = (given: string | Uint8Array) =>
    (pending = typeof given === "string" ? new TextEncoder().encode(given) : given).length;

  function read(call: () => string | null): number {
    try {
      const found = call();
      return found === null ? STATUS.missing : stage(found);
    } catch {
      return STATUS.forbidden;
    }
  }

  function write(path: string, contents: string | null): number {
    try {
      storage.replace(path, contents);
      queueMicrotask(onFilesChanged);
      return stage("");
    } catch (error) {
      failedWrites++;
      return (error as Error).name === "QuotaExceededError" ? STATUS.full : STATUS.forbidden;
    }
  }

  const page = {
    answer: (start: number, length: number) => (answer += text(start, length)),
    fail: (start: number, length: number) => (failure = text(start, length)),
    warn: (start: number, length: number) => onWarning(text(start, length)),
    copy_pending: (start: number, length: number) => bytes(start, length).set(pending),
    clear: (area: number, length: number, rgb: number) => screens.clear(new Uint16Array(memory(), area, length), rgb),
    has_image: (digest: bigint) => screens.hasImage(digest),
    add_png: (start: number, length: number, digest: bigint) => screens.addPng(digest, bytes(start, length)),
    add_rgba: (start: number, length: number, digest: bigint, width: number, height: number) =>
      screens.addImage(digest, new ImageData(new Uint8ClampedArray(bytes(start, length)), width, height)),
    triangles: (start: number, floats: number, clip: number, length: number, digest: bigint, isAdditive: number) =>
      screens.triangles(
        new Float32Array(memory(), start, floats),
        new Uint16Array(memory(), clip, length),
        digest,
        !!isAdditive,
      ),
    samples: (start: number, pairs: number) => speaker.play(new Int16Array(memory(), start, 2 * pairs)),
    load: (path: number, length: number) => read(() => storage.load(text(path, length))),
    save: (path: number, length: number, start: number, size: number) => write(text(path, length), text(start, size)),
    remove: (path: number, length: number) => write(text(path, length), null),
    list: (folder: number, length: number) => read(() => storage.list(text(folder, length)).join("\n")),
  };
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} for their code`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { page });

  function ask(name: TextExport, argument: string | Uint8Array = ""): string {
    answer = "";
    failure = "";
    (instance.exports[name] as (length: number) => void)(stage(argument));
    if (failure) throw new Error(failure);
    return answer;
  }
  const list: Player["list"] = (listing) =>
    [...ask(listing).matchAll(/^(\S+) (.+)$/gm)].map(([, name = "", title = ""]) => [name, title]);
  return { ...(instance.exports as unknown as Player), ask, list, failedWrites: () => failedWrites };
}
