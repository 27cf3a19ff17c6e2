// The panel that makes a link to the scene on the screens, and says how opening a link went.
import { find } from "../dom.ts";
import { addressOf } from "./address.ts";
import { decodeScene, encodeScene, hasScene } from "./link.ts";
import type { Player } from "./player.ts";
import type { Run } from "./run.ts";
import { linkStatus } from "./status.ts";

const SCENE_SETTING = "scene=";
/** Some chat apps cut a message that is longer than this. */
const LONG_LINK = 2000;

const field = find<HTMLInputElement>("#link");

export function offerSharing(run: Run, player: Player): void {
  find("#share").onclick = () => void share(run.app, player.ask("scene_setting"));
  field.onfocus = () => field.select();
}

async function share(app: string, setting: string): Promise<void> {
  field.hidden = !setting;
  if (!setting) return linkStatus.show("trouble", "Open the Sandbox or a puzzle first, and then share it.");
  const { href } = setting.startsWith(SCENE_SETTING)
    ? addressOf(app, [], await encodeScene(setting.slice(SCENE_SETTING.length)))
    : addressOf(app, [setting]);
  field.value = href;
  try {
    await navigator.clipboard.writeText(href);
    linkStatus.show("scene", "The link is copied. Paste it anywhere.");
  } catch {
    field.focus();
    linkStatus.show("scene", "Copy this link, and paste it anywhere.");
  }
  if (href.length > LONG_LINK) {
    linkStatus.add("trouble", `It has ${href.length.toLocaleString("en")} characters, so a chat app may cut it.`);
  }
}

/** Plays the scene in the page's address, if there is one. A bad link leaves the run as it is. */
export async function openLink(run: Run): Promise<void> {
  const fragment = location.hash;
  if (!hasScene(fragment)) return;
  field.hidden = true;
  try {
    run.startScene(await decodeScene(fragment), fragment);
    linkStatus.clear();
  } catch (error) {
    linkStatus.show("trouble", `Cannot open this link: ${(error as Error).message}.`);
    linkStatus.scrollIntoView();
  }
}
