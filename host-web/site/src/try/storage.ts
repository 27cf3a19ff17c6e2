// The apps' files, in the browser's storage. Each call throws where a browser forbids that.

const PREFIX = "wobble/";
/** The suffix under which a file's previous text is kept when it is saved or removed. */
const BACKUP = ".bak";

export const load = (path: string): string | null => localStorage.getItem(PREFIX + path);

export function save(path: string, text: string): void {
  const before = load(path);
  if (before === text) return;
  backUp(path, before);
  localStorage.setItem(PREFIX + path, text);
}

export function remove(path: string): void {
  const before = load(path);
  // First, so that a full storage has room for the backup.
  localStorage.removeItem(PREFIX + path);
  backUp(path, before);
}

function backUp(path: string, text: string | null): void {
  if (text !== null) localStorage.setItem(PREFIX + path + BACKUP, text);
}

export function list(folder: string): string[] {
  const start = `${PREFIX}${folder}/`;
  const names = Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  return names.filter((name) => !name.includes("/")).sort();
}
