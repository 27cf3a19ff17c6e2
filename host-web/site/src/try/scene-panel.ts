// The panel that lists the saved scenes and their backups.
import { add, find } from "../dom.ts";
import { download } from "./files.ts";
import { sceneStatus } from "./status.ts";
import * as storage from "./storage.ts";

type Folder = [path: string, app: string];

/** Shows a button that downloads each scene, app by app. */
export function showScenes(folders: Folder[]): void {
  const list = find("#scenes");
  const clearButton = find("#clear-backups");
  const fresh = document.createElement("dl");
  try {
    folders.forEach((folder) => addFolder(fresh, folder));
    clearButton.hidden = !storage.backups().length;
  } catch {
    find("#no-storage").hidden = false;
  }
  // A button that was replaced would lose the focus, or a click that is under way.
  if (fresh.innerHTML !== list.innerHTML) list.replaceChildren(...fresh.children);
  clearButton.onclick = () => {
    clearBackups();
    showScenes(folders);
  };
}

function addFolder(list: HTMLElement, [path, app]: Folder): void {
  const names = storage.list(path);
  if (!names.length) return;
  add(list, "", "dt").textContent = app;
  const row = add(list, "row", "dd");
  for (const name of names) {
    const button = add(row, storage.isBackup(name) ? "switch backup" : "switch", "button");
    button.textContent = name;
    button.onclick = () => download(name, storage.load(`${path}/${name}`) ?? "");
  }
}

function clearBackups(): void {
  if (!confirm("Clear every backup? Your scenes stay, but not their earlier versions or the ones you removed.")) return;
  storage.backups().forEach((path) => storage.write(path, null));
  sceneStatus.show("scene", "The backups are cleared.");
}
