// Switches the overlay on and off. Its code is fetched at the first press.
import { find } from "./dom.ts";

const button = find("#overlay-button");

async function toggle(): Promise<void> {
  const { showOverlay } = await import("wobble-physics/overlay");
  const overlay = showOverlay();
  if (button.ariaPressed === "true") return overlay.close();
  button.ariaPressed = "true";
  await overlay.closed;
  button.ariaPressed = "false";
}

button.onclick = toggle;
