// The apps' files, in the browser's storage. Each call throws where a browser forbids that.

const PREFIX = "wobble/";

export const load = (path: string): string | null => localStorage.getItem(PREFIX + path);
export const save = (path: string, text: string): void => localStorage.setItem(PREFIX + path, text);
export const remove = (path: string): void => localStorage.removeItem(PREFIX + path);

export function list(folder: string): string[] {
  const start = `${PREFIX}${folder}/`;
  const names = Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  return names.filter((name) => !name.includes("/")).sort();
}
