// Files that leave the page, and files that come to it.
import { add, find } from "../dom.ts";
import * as storage from "./storage.ts";

export const SCENES = "sandbox/scenes";

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `open` with each file that is dropped on the page, or chosen. */
export function acceptFiles(open: (file: File) => Promise<void>): void {
  const input = find<HTMLInputElement>("#file");
  const openAll = (files?: FileList | null): void => [...(files ?? [])].forEach((file) => void open(file));
  find("#open").onclick = () => input.click();
  input.onchange = () => {
    openAll(input.files);
    input.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openAll(event.dataTransfer?.files);
    });
  }
}

export function listScenes(): void {
  const list = find("#scenes");
  list.replaceChildren();
  try {
    for (const name of storage.list(SCENES)) {
      const button = add(list, "switch", "button");
      button.textContent = name;
      button.onclick = () => download(name, storage.load(`${SCENES}/${name}`) ?? "");
    }
  } catch {
    // With storage forbidden there are no scenes. The app says so when it tries to save one.
  }
  find("#kept").hidden = !list.childElementCount;
}
