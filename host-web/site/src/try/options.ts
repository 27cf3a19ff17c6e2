// The page's own options, which the browser remembers.
import * as storage from "./storage.ts";

const FILE = "page/options.json";
const VERSION = 1;

export interface Options {
  sound: boolean;
}

/** The stored options. One that is missing or unreadable has its default. */
export function loadOptions(): Options {
  return { sound: readFile().sound !== false };
}

/** Remembers the options where that is possible. A newer page's file is left as it is. */
export function saveOptions(options: Options): void {
  if (Number(readFile().v) > VERSION) return;
  try {
    storage.write(FILE, JSON.stringify({ v: VERSION, ...options }));
  } catch {
    // They still hold until the page is closed.
  }
}

function readFile(): Record<string, unknown> {
  try {
    return { ...(JSON.parse(storage.load(FILE) ?? "{}") as object) };
  } catch {
    return {};
  }
}
