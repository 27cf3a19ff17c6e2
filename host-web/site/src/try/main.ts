import { FRAME_RATE } from "../../../generated/wire.ts";
import { add, find } from "../dom.ts";
import { Controls } from "./controls.ts";
import { acceptFiles, download, listScenes } from "./files.ts";
import { loadPlayer, type Player } from "./player.ts";
import { Screens } from "./screens.ts";
import { Speaker } from "./speaker.ts";

/** Time lost in a longer stall is dropped, not caught up. */
const MAX_FRAMES_AT_ONCE = 5;
/** The module has to hold a file several times over. */
const MAX_FILE_MIB = 64;
const SCENE_ENDING = /(\.txt)?(\.bak)?$/i;
/** A tape is a JSON object, under any name. */
const TAPE_START = /^\s*\{/;

const canvas = find<HTMLCanvasElement>("canvas");
const status = find("#status");
const sceneStatus = find("#scene-status");
/** The name of the tape that is playing. */
let playing: string | undefined;

function show(kind: "live" | "tape" | "scene" | "trouble", words: string, line = status): void {
  line.dataset.kind = kind;
  line.textContent = words;
}

function run(player: Player, screens: Screens, controls: Controls): void {
  let last = performance.now();
  // Starting halfway keeps a 60 Hz display's jitter from ever doubling or dropping a frame.
  let due = 0.5;
  requestAnimationFrame(function frame(now) {
    due += Math.min(Math.max((now - last) * FRAME_RATE, 0) / 1000, MAX_FRAMES_AT_ONCE);
    last = now;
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

function offerTape(player: Player): void {
  const hashesButton = find("#hashes");
  find("#tape").onclick = () => {
    const app = player.ask("app");
    download(`${app}.tape.json`, player.ask("tape"));
    // The run goes on until the second click, so the hashes are taken now.
    const hashes = player.ask("hashes");
    hashesButton.onclick = () => download(`${app}.hashes`, hashes);
    hashesButton.hidden = false;
    if (!playing) show("live", `Saved ${app}.tape.json: ${player.ask("summary")}`);
  };
}

function offerSound(speaker: Speaker): void {
  const button = find("#sound");
  button.onclick = () => (button.ariaPressed = `${(speaker.isOn = !speaker.isOn)}`);
  for (const type of ["pointerdown", "pointerup", "keydown"]) addEventListener(type, () => speaker.unlock());
}

async function main(): Promise<void> {
  const screens = new Screens(canvas);
  const speaker = new Speaker();
  const onWarning = (text: string): void => queueMicrotask(() => status.append(` Note: ${text}.`));
  const onFilesChanged = (): void => listScenes(player.list("folders"));
  const player = await loadPlayer({ screens, speaker, onWarning, onFilesChanged });
  const controls = new Controls(canvas, player);

  /** Gives the app a frame in which to save its work. */
  function close(): void {
    player.closing();
    player.step(...controls.next());
  }

  /** Each setting is `NAME=VALUE`. */
  function start(app: string, settings: string[] = []): void {
    close();
    playing = undefined;
    try {
      player.ask("start", [app, ...settings].join("\n"));
      show("live", "Recording this run.");
    } catch (error) {
      player.ask("start", "launcher");
      show("trouble", `Cannot start: ${(error as Error).message}.`);
    }
    canvas.focus({ preventScroll: true });
  }

  acceptFiles(async (file) => {
    let line = status;
    try {
      if (file.size > MAX_FILE_MIB << 20) throw new Error(`it is over ${MAX_FILE_MIB} MiB`);
      const isScene = !/\.json$/i.test(file.name) && !TAPE_START.test(await file.text());
      if (isScene) line = sceneStatus;
      const parts = isScene ? [`${file.name.replace(SCENE_ENDING, "")}\n`, file] : [file];
      const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
      if (isScene) return show("scene", player.ask("import", bytes), line);
      close();
      player.ask("replay", bytes);
      show("tape", `Playing ${(playing = file.name)}. Pick an app to play by hand again.`);
    } catch (error) {
      show("trouble", `Cannot open ${file.name}: ${(error as Error).message}.`, line);
    } finally {
      (line.dataset.kind === "tape" ? canvas : line).scrollIntoView({ block: "nearest" });
    }
  });

  for (const [name, title] of player.list("apps")) {
    const button = add(find("#apps"), "button lilac", "button");
    button.textContent = title;
    button.onclick = () => {
      start(name);
      history.replaceState(null, "", `?app=${name}`);
      canvas.scrollIntoView({ block: "nearest" });
    };
  }
  find("#menu").onclick = () => {
    player.menu();
    canvas.focus({ preventScroll: true });
  };
  offerTape(player);
  offerSound(speaker);
  document.addEventListener("visibilitychange", () => document.hidden && close());

  onFilesChanged();
  const address = new URLSearchParams(location.search);
  start(address.get("app") ?? "launcher", address.getAll("set"));
  run(player, screens, controls);
  canvas.dataset.ready = "";
}

main().catch((error: Error) => show("trouble", `The apps cannot start: ${error.message}.`));
