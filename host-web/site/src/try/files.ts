// Files that leave the page, and files that come to it.
import { find } from "../dom.ts";

/** The module has to hold a file several times over. */
const MAX_FILE_MIB = 64;
const TAPE_NAME = /\.tape(\W.*)?\.json$/i;
/** A tape under any other name is known by its one required track. */
const TAPE_TEXT = /^\s*\{.*"masks"\s*:/s;
const SCENE_ENDING = /(\.txt)?(\.bak)?$/i;
/** What `wobble_contracts::host::Path` refuses in a name. */
const NOT_IN_NAMES = /^[.\s]+|[\p{Cc}\\/:*?"<>|]/gu;
/** In characters. At four bytes each, the name still fits in a `Path`. */
const MAX_NAME_LENGTH = 40;

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `open` with the files that are dropped on the page, or chosen. */
export function acceptFiles(open: (files: File[]) => Promise<void>): void {
  const input = find<HTMLInputElement>("#file");
  for (const button of document.querySelectorAll<HTMLElement>(".open")) button.onclick = () => input.click();
  input.onchange = () => {
    void open([...(input.files ?? [])]);
    input.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void open([...event.dataTransfer.files]);
    });
  }
}

/** A file's contents. UTF-16, which Windows calls "Unicode", is converted to UTF-8. */
export async function readFile(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_FILE_MIB << 20) throw new Error(`it is not a tape or a scene of up to ${MAX_FILE_MIB} MiB`);
  const contents = await file.arrayBuffer().catch(() => {
    throw new Error("it is not a tape or a scene, but a folder or a file that cannot be read");
  });
  const bytes = new Uint8Array(contents);
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}

export function isTape(name: string, bytes: Uint8Array): boolean {
  return TAPE_NAME.test(name) || TAPE_TEXT.test(new TextDecoder().decode(bytes));
}

/** The name for a scene that came in this file, in a form that every host can store. */
export function sceneName(fileName: string): string {
  const name = fileName.normalize().replace(SCENE_ENDING, "").replace(NOT_IN_NAMES, " ");
  return [...name].slice(0, MAX_NAME_LENGTH).join("").trim() || "Scene";
}
