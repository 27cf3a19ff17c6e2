// The panel that says what the console is playing, and offers its tape and those of earlier runs.
import { FRAME_RATE } from "../../../generated/wire.ts";
import { add, find } from "../dom.ts";
import { download } from "./files.ts";
import type { Player } from "./player.ts";
import { earlierRecordings, forgetRecordings, type KeptRecording } from "./recordings.ts";
import type { Run } from "./run.ts";
import { runStatus } from "./status.ts";

const tapeButton = find<HTMLButtonElement>("#tape");
const hashesButton = find("#hashes");

export function offerTape(player: Player): void {
  tapeButton.onclick = () => {
    const app = player.ask("app");
    download(`${app}.tape.json`, player.ask("tape"));
    // The run goes on until the second click, so the hashes are taken now.
    const hashes = player.ask("hashes");
    hashesButton.onclick = () => download(`${app}.hashes`, hashes);
    hashesButton.hidden = false;
    runStatus.show("tape", `Downloading ${app}.tape.json: ${player.ask("summary")}`);
  };
}

export function showMode({ mode, tapeName }: Run, player: Player): void {
  const words = {
    loading: "Loading…",
    recording: "Recording this run.",
    replaying: `Playing ${tapeName}.`,
    ended: `${tapeName} has ended: ${player.ask("summary")}`,
    live: "You are playing on from the tape. Open the menu or pick an app to record again.",
  };
  runStatus.show(mode === "recording" ? "live" : "tape", words[mode]);
  tapeButton.disabled = mode === "live";
  find(".console").dataset.mode = mode;
}

export async function showEarlierRuns(run: Run, player: Player): Promise<void> {
  const recordings = await earlierRecordings(run.recording);
  const titles = new Map(player.list("apps"));
  const list = find("#recordings");
  list.replaceChildren();
  for (const recording of recordings) {
    const button = add(list, "switch", "button");
    button.textContent = describe(recording, titles.get(recording.app) ?? "From the menu");
    button.onclick = () => download(`${recording.app}.tape.json`, recording.tape);
  }
  find("#earlier").hidden = !recordings.length;
  find("#clear-recordings").onclick = async () => {
    if (!confirm("Clear the tapes of these earlier runs?")) return;
    await forgetRecordings(recordings);
    await showEarlierRuns(run, player);
  };
}

function describe({ time, frames }: KeptRecording, title: string): string {
  const when = new Date(time).toLocaleString("en", {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const seconds = Math.ceil(frames / FRAME_RATE);
  return `${title} · ${when} · ${seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}`;
}
