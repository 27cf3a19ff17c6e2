// The apps' files, in the browser's storage. Each call throws where that is forbidden, and each write where it is full.

const PREFIX = "wobble/";
/** The suffix under which a file's previous text is kept when it is saved or removed. */
const BACKUP = ".bak";

export const load = (path: string): string | null => localStorage.getItem(PREFIX + path);

/** Sets a file's text, or with `null` removes it, and makes no backup. */
export function write(path: string, text: string | null): void {
  if (text === null) localStorage.removeItem(PREFIX + path);
  else localStorage.setItem(PREFIX + path, text);
}

/** As `write`, but the previous text becomes the backup. A failure leaves both as they were. */
export function replace(path: string, text: string | null): void {
  const before = load(path);
  if (before === text) return;
  write(path, text);
  try {
    if (before !== null) write(path + BACKUP, before);
  } catch (error) {
    write(path, before);
    throw error;
  }
}

export function list(folder: string): string[] {
  const start = `${folder}/`;
  const names = paths().flatMap((path) => (path.startsWith(start) ? [path.slice(start.length)] : []));
  return names.filter((name) => !name.includes("/")).sort();
}

export const isBackup = (path: string): boolean => path.endsWith(BACKUP);

export const backups = (): string[] => paths().filter(isBackup);

/** Calls `listener` when another tab has changed a file. */
export function onChangeElsewhere(listener: () => void): void {
  // With no key, the whole storage was cleared.
  addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && listener());
}

function paths(): string[] {
  return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
}
