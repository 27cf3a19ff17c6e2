// The page's address, which says what a reload or a shared link starts.
import { MENU } from "./run.ts";

/** The app to start, and its `NAME=VALUE` settings. */
export function readAddress(): [app: string, settings: string[]] {
  const query = new URLSearchParams(location.search);
  return [query.get("app") || MENU, query.getAll("set")];
}

export function writeAddress(app: string, settings: string[]): void {
  if (JSON.stringify(readAddress()) === JSON.stringify([app, settings])) return;
  const address = new URL(location.href);
  const query = address.searchParams;
  if (app === MENU) query.delete("app");
  else query.set("app", app);
  query.delete("set");
  settings.forEach((setting) => query.append("set", setting));
  history.replaceState(null, "", address);
}
