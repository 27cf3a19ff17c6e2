// Lets a visitor record the gallery and download the result. The link that starts it loads the page afresh, so the
// recording begins as a replay will.
import { find } from "./dom.ts";

async function startRecording(): Promise<void> {
  // The address goes on the tape, and a replay must not open the recorder.
  history.replaceState(null, "", location.pathname);
  const { record } = await import("wobble-physics/tape");
  await document.fonts.ready;
  const panel = find("#recorder");
  const status = find("p", panel);
  const stop = find("button", panel);
  status.textContent = "Recording";
  panel.hidden = false;
  const recording = record();

  stop.onclick = () => {
    const { tape, hashes } = recording.stop();
    const links = panel.querySelectorAll("a");
    for (const [index, text] of [tape, hashes].entries()) {
      links[index]!.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      links[index]!.hidden = false;
    }
    status.textContent = `${hashes.trimEnd().split("\n").length - 1} ticks. Save both files:`;
    stop.hidden = true;
    links[0]!.focus();
  };
}

if (new URLSearchParams(location.search).has("record")) addEventListener("load", () => void startRecording());
