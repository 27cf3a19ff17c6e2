// The one bubble that letters and toys talk in.
import type { Body } from "wobble-physics";
import { find } from "../dom.ts";
import { clamp } from "./math.ts";
import { after } from "./clock.ts";
import { room } from "./stage.ts";

const SECONDS = 1.8;

const bubble = find(".speech");
let line: { speaker: Body; height: number; size: [number, number]; cancel: () => void } | undefined;

/** `height` is how far above the speaker's middle the bubble points. */
export function say(speaker: Body, height: number, words: string): void {
  line?.cancel();
  bubble.textContent = words;
  bubble.style.opacity = "1";
  line = { speaker, height, size: [bubble.offsetWidth, bubble.offsetHeight], cancel: after(SECONDS, hideBubble) };
  followSpeaker();
}

function hideBubble(): void {
  bubble.style.opacity = "0";
  line = undefined;
}

export function followSpeaker(): void {
  if (!line) return;
  const { speaker, height, size } = line;
  if (speaker.destroyed) return hideBubble();
  const x = clamp(speaker.x - size[0] / 2, 4, room.width - size[0] - 4);
  bubble.style.translate = `${x}px ${Math.max(speaker.y - height - size[1] - 8, 2)}px`;
}
