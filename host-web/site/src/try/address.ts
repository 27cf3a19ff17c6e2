// The page's address, which says what a reload or a shared link starts.
import { MENU } from "./run.ts";

/** The app to start, and its `NAME=VALUE` settings. */
export function readAddress(): [app: string, settings: string[]] {
  const query = new URLSearchParams(location.search);
  return [query.get("app") || MENU, query.getAll("set")];
}

/** This page's address for an app and its settings, or for a fragment, whose scene chooses its own app. */
export function addressOf(app: string, settings: string[] = [], fragment = ""): URL {
  const address = new URL(location.href);
  const query = address.searchParams;
  if (app === MENU || fragment) query.delete("app");
  else query.set("app", app);
  query.delete("set");
  settings.forEach((setting) => query.append("set", setting));
  // Only the first equals sign of a pair is special, so the others can stay readable.
  address.search = address.search.replaceAll("%3D", "=");
  address.hash = fragment;
  return address;
}

export function writeAddress(address: URL): void {
  if (address.href !== location.href) history.replaceState(null, "", address);
}
