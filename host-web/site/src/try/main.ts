import { FRAME_RATE } from "../../../generated/wire.ts";
import { add, find } from "../dom.ts";
import { addressOf, readAddress, writeAddress } from "./address.ts";
import { Controls } from "./controls.ts";
import { acceptFiles, isTape, readFile, sceneName } from "./files.ts";
import { listenToKeys } from "./keyboard.ts";
import { loadOptions, saveOptions } from "./options.ts";
import { loadPlayer, type Player } from "./player.ts";
import { listenToPointers, showControls } from "./pointers.ts";
import { MENU, Run } from "./run.ts";
import { showScenes } from "./scene-panel.ts";
import { Screens } from "./screens.ts";
import { offerSharing, openLink } from "./share-panel.ts";
import { Speaker } from "./speaker.ts";
import { runStatus, sceneStatus } from "./status.ts";
import { onChangeElsewhere } from "./storage.ts";
import { offerTape, showEarlierRuns, showMode } from "./tape-panel.ts";

/** Time lost in a longer stall is dropped, not caught up. */
const MAX_FRAMES_AT_ONCE = 5;

const canvas = find<HTMLCanvasElement>("canvas");
const handheld = find(".console");

function animate(step: () => void, draw: () => void): void {
  let last: number | undefined;
  // Starting halfway keeps a 60 Hz display's jitter from ever doubling or dropping a frame.
  let due = 0.5;
  requestAnimationFrame(function frame(now) {
    due += Math.min(((now - (last ?? now)) * FRAME_RATE) / 1000, MAX_FRAMES_AT_ONCE);
    last = now;
    try {
      if (due >= 1) {
        for (; due >= 1; due--) step();
        draw();
      }
      requestAnimationFrame(frame);
    } catch (error) {
      showFailure(error as Error);
    }
  });
}

function showFailure({ message }: Error): void {
  runStatus.show("trouble", `The apps cannot run: ${message}.`);
  handheld.dataset.mode = "failed";
}

/** Keeps the panels and the address true to the run. */
function followRun(run: Run, player: Player): void {
  const folders = player.list("folders");
  let shown: Pick<Run, "mode" | "recording" | "tapeName"> | undefined;
  run.onChange = () => {
    const { app, mode, recording, tapeName } = run;
    // Settings would replace the player's work in an app that resumes it.
    const hasWork = run.hasInput && folders.some(([path]) => path.startsWith(`${app}/`));
    if (!run.isTape) writeAddress(hasWork ? addressOf(app) : addressOf(app, run.settings, run.fragment));

    if (shown?.mode === mode && shown.recording === recording && shown.tapeName === tapeName) return;
    shown = { mode, recording, tapeName };
    showMode(run, player);
    void showEarlierRuns(run, player);
  };
}

function offerApps(run: Run, player: Player): void {
  for (const [name, title] of player.list("apps")) {
    const button = add(find("#apps"), "button lilac", "button");
    button.textContent = title;
    button.onclick = () => {
      run.start(name);
      canvas.focus({ preventScroll: true });
      handheld.scrollIntoView({ block: "nearest" });
    };
  }
  find("#menu").onclick = () => {
    run.openMenu();
    canvas.focus({ preventScroll: true });
  };
}

function offerSound(speaker: Speaker): void {
  const button = find("#sound");
  const turn = (isOn: boolean): void => {
    speaker.isOn = isOn;
    button.ariaPressed = `${isOn}`;
  };
  button.onclick = () => {
    turn(!speaker.isOn);
    saveOptions({ sound: speaker.isOn });
  };
  turn(loadOptions().sound);
  onChangeElsewhere(() => turn(loadOptions().sound));
  for (const type of ["pointerdown", "pointerup", "keydown"]) addEventListener(type, () => speaker.unlock());
}

/** Replays a tape, or adds a scene to its app's folder, and says how that went. */
async function openFile(file: File, run: Run, player: Player): Promise<void> {
  let status = sceneStatus;
  try {
    const bytes = await readFile(file);
    if (isTape(file.name, bytes)) {
      status = runStatus;
      run.replay(file.name, bytes);
      canvas.focus({ preventScroll: true });
      return handheld.scrollIntoView({ block: "nearest" });
    }
    const named = await new Blob([`${sceneName(file.name)}\n`, bytes]).arrayBuffer();
    status.add("scene", player.ask("import", new Uint8Array(named)));
    run.invalidateListings();
  } catch (error) {
    status.add("trouble", `Cannot open ${file.name}: ${(error as Error).message}.`);
  }
  status.scrollIntoView();
}

function saveOnLeaving(run: Run): void {
  document.addEventListener("visibilitychange", () => document.hidden && run.saveWork());
  addEventListener("pagehide", () => run.saveWork());
  // If storage refuses the work, the browser asks before the page goes.
  addEventListener("beforeunload", (event) => run.saveWork() || event.preventDefault());
}

async function main(): Promise<void> {
  const speaker = new Speaker();
  offerSound(speaker);
  const screens = new Screens(canvas, [find(".screen.top"), find(".screen.touch")]);
  const onWarning = (text: string): void => queueMicrotask(() => runStatus.add("trouble", `Note: ${text}.`));
  const onFilesChanged = (): void => showScenes(player.list("folders"));
  const player = await loadPlayer({ screens, speaker, onWarning, onFilesChanged });
  const controls = new Controls();
  const run = new Run(player, controls);

  listenToKeys(controls, run);
  listenToPointers(controls, () => run.noteInput());
  addEventListener("blur", () => controls.releaseAll());
  // A clicked button would keep the focus, and take Space and Enter from the console.
  addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof HTMLButtonElement) canvas.focus({ preventScroll: true });
  });
  followRun(run, player);
  offerApps(run, player);
  offerTape(player);
  offerSharing(run, player);
  saveOnLeaving(run);
  acceptFiles(async (files) => {
    sceneStatus.clear();
    showMode(run, player);
    for (const file of files) await openFile(file, run, player);
  });
  const refresh = (): void => {
    run.invalidateListings();
    onFilesChanged();
  };
  onChangeElsewhere(refresh);
  addEventListener("focus", refresh);
  onFilesChanged();

  await openLink(run);
  try {
    if (run.mode === "loading") run.start(...readAddress());
  } catch (error) {
    run.start(MENU);
    runStatus.show("trouble", `Cannot start: ${(error as Error).message}.`);
  }
  // A browser does not reload the page for a link that differs only in its fragment.
  addEventListener("hashchange", () => void openLink(run));
  canvas.focus({ preventScroll: true });
  animate(
    () => run.step(),
    () => {
      screens.frame(player.draw);
      showControls(controls);
    },
  );
  canvas.dataset.ready = "";
}

main().catch(showFailure);
