// Links to the source and to the 3DS files. With no WOBBLE_REPOSITORY, there are none.
import type { Plugin } from "vite";
import { escape } from "./highlight.ts";

/** The repository's address, with no slash or `.git` at its end. */
export function readRepository(setting = ""): string | undefined {
  if (!setting.trim()) return undefined;
  const url = URL.parse(setting.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error("WOBBLE_REPOSITORY must be a web address that starts with https://, and has no name or password");
  }
  return url.origin + url.pathname.replace(/(\.git)?\/*$/, "");
}

export function repositoryLinks(repository: string | undefined): Plugin {
  const link = (path: string, words: string): string => `<a href="${escape(repository + path)}">${words}</a>`;
  const download = (file: string): string => link(`/releases/latest/download/${file}`, file);
  const links = repository ? link("", "Source") + download("wobble.3dsx") + download("wobble.cia") : "";
  return {
    name: "repository-links",
    transformIndexHtml: (html) => html.replaceAll("<!-- repository links -->", () => links),
  };
}
