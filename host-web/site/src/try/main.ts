import { FRAME_RATE } from "../../../generated/wire.ts";
import { add, find } from "../dom.ts";
import { Controls } from "./controls.ts";
import { acceptFiles, download, listScenes, SCENES } from "./files.ts";
import { loadPlayer, type Player } from "./player.ts";
import { Screens } from "./screens.ts";
import { Speaker } from "./speaker.ts";
import * as storage from "./storage.ts";

/** Time lost in a longer stall is dropped, not caught up. */
const MAX_FRAMES_AT_ONCE = 5;
/** The module has to hold a file several times over. */
const MAX_FILE_MIB = 64;

const canvas = find<HTMLCanvasElement>("canvas");
const status = find("#status");
/** The name of the tape that is playing. */
let playing: string | undefined;

function show(kind: "live" | "tape" | "trouble", words: string): void {
  status.dataset.kind = kind;
  status.textContent = words;
}

function run(player: Player, screens: Screens, controls: Controls): void {
  let then = performance.now();
  // Starting halfway keeps a 60 Hz display's jitter from ever doubling or dropping a frame.
  let due = 0.5;
  requestAnimationFrame(function frame(now) {
    due += Math.min(Math.max((now - then) * FRAME_RATE, 0) / 1000, MAX_FRAMES_AT_ONCE);
    then = now;
    if (due >= 1) {
      for (; due >= 1; due--) {
        if (player.step(...controls.next()) || !playing) continue;
        show("tape", `${playing} has ended: ${player.ask("summary")}`);
        playing = undefined;
      }
      screens.frame(player.draw);
    }
    requestAnimationFrame(frame);
  });
}

async function main(): Promise<void> {
  const [screens, speaker] = [new Screens(canvas), new Speaker()];
  const onWarning = (text: string): void => queueMicrotask(() => status.append(` Note: ${text}.`));
  const player = await loadPlayer({ screens, speaker, onWarning, onFilesChanged: listScenes });
  const controls = new Controls(canvas, player);

  /** Gives the app a frame in which to save what it keeps. */
  function close(): void {
    player.closing();
    player.step(...controls.next());
  }

  function start(app: string): void {
    close();
    const failure = player.ask("start", app);
    playing = undefined;
    if (failure) start("launcher");
    show(failure ? "trouble" : "live", failure || "Recording this run.");
    canvas.focus({ preventScroll: true });
  }

  function keepScene(name: string, bytes: Uint8Array): string {
    const taken = storage.list(SCENES);
    // A scene that is already here is never replaced.
    let free = name;
    for (let copy = 2; taken.includes(free); copy++) free = name.replace(/\.txt$/, ` ${copy}.txt`);
    const path = new TextEncoder().encode(`${SCENES}/${free}\n`);
    const failure = player.ask("import", Uint8Array.from([...path, ...bytes]));
    if (!failure) show("live", `${free} is now among the Sandbox's scenes.`);
    return failure;
  }

  function playTape(name: string, bytes: Uint8Array): string {
    close();
    const failure = player.ask("replay", bytes);
    if (!failure) show("tape", `Playing ${(playing = name)}. Pick an app to play by hand again.`);
    return failure;
  }

  acceptFiles(async (file) => {
    try {
      if (file.size > MAX_FILE_MIB << 20) throw new Error(`it is over ${MAX_FILE_MIB} MiB`);
      const name = file.name.replace(/\.txt$/i, ".txt");
      const failure = (name.endsWith(".txt") ? keepScene : playTape)(name, new Uint8Array(await file.arrayBuffer()));
      if (failure) throw new Error(failure);
    } catch (error) {
      show("trouble", `Cannot open ${file.name}: ${(error as Error).message}.`);
    }
  });

  // The run goes on between the two clicks, so the hashes are taken with the tape.
  let hashes: [name: string, text: string] | undefined;
  const hashesButton = find("#hashes");
  find("#tape").onclick = () => {
    const app = player.ask("app");
    download(`${app}.tape.json`, player.ask("tape"));
    hashes = [`${app}.hashes`, player.ask("hashes")];
    hashesButton.hidden = false;
    if (!playing) show("live", `Saved ${app}.tape.json: ${player.ask("summary")}`);
  };
  hashesButton.onclick = () => hashes && download(...hashes);

  for (const line of player.ask("apps").trim().split("\n")) {
    const [name = "", ...title] = line.split(" ");
    Object.assign(add(find("#apps"), "button lilac", "button"), {
      textContent: title.join(" "),
      onclick: () => start(name),
    });
  }
  find("#menu").onclick = () => {
    player.menu();
    canvas.focus({ preventScroll: true });
  };
  const sound = find("#sound");
  sound.onclick = () => (sound.ariaPressed = `${(speaker.isOn = !speaker.isOn)}`);
  for (const type of ["pointerdown", "pointerup", "keydown"]) addEventListener(type, () => speaker.unlock());
  document.addEventListener("visibilitychange", () => document.hidden && close());

  listScenes();
  start(new URLSearchParams(location.search).get("app") ?? "launcher");
  run(player, screens, controls);
  canvas.dataset.ready = "";
}

main().catch((error: Error) => show("trouble", `The apps cannot start: ${error.message}.`));
