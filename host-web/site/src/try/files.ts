// Files that leave the page, and files that come to it.
import { add, find } from "../dom.ts";
import * as storage from "./storage.ts";

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `open` with each file that is dropped on the page, or chosen. */
export function acceptFiles(open: (file: File) => Promise<void>): void {
  const input = find<HTMLInputElement>("#file");
  const openAll = (files?: FileList | null): void => [...(files ?? [])].forEach((file) => void open(file));
  for (const button of document.querySelectorAll<HTMLElement>(".open")) button.onclick = () => input.click();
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

/** Shows a button that downloads each scene, app by app. */
export function listScenes(folders: [folder: string, app: string][]): void {
  const list = find("#scenes");
  list.replaceChildren();
  for (const [folder, app] of folders) {
    const names = namesIn(folder);
    if (!names.length) continue;
    add(list, "", "dt").textContent = app;
    const row = add(list, "row", "dd");
    for (const name of names) {
      const button = add(row, "switch", "button");
      button.textContent = name;
      button.onclick = () => download(name, storage.load(`${folder}/${name}`) ?? "");
    }
  }
}

function namesIn(folder: string): string[] {
  try {
    return storage.list(folder);
  } catch {
    // With storage forbidden there are no scenes. The app says so when it tries to save one.
    return [];
  }
}
