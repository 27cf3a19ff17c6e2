// The manual: the README, CONTRIBUTING.md and docs/, each poured into manual/index.html.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { lexer, type Tokens } from "marked";
import type { Plugin } from "vite";
import { escape } from "./highlight.ts";
import { renderMarkdown } from "./markdown.ts";
import { PROJECT, SITE } from "./paths.ts";
import { installBox } from "./tarball.ts";

const TEMPLATE = "manual/index.html";

const read = (path: string): string => readFileSync(join(PROJECT, path), "utf8").replace(/^\uFEFF/, "");
const filesIn = (folder: string): string[] => readdirSync(join(PROJECT, folder)).map((name) => `${folder}/${name}`);
const titleOf = (path: string): string => escape(/^# (.*)/m.exec(read(path))?.[1]?.replace(/[`*]/g, "") ?? path);

/** Each source's path in the project, and its address in the manual. */
function listFiles(): Map<string, string> {
  const pages = ["CONTRIBUTING.md", ...filesIn("docs").filter((path) => path.endsWith(".md"))];
  return new Map([
    ["README.md", "index.html"],
    ...pages.map((path) => [path, `${posix.basename(path, ".md").toLowerCase()}.html`] as const),
    ...filesIn("docs/images").map((path) => [path, posix.relative("docs", path)] as const),
  ]);
}

/** The table of contents. Its groups are the README's two tables of pages. */
function contents(files: Map<string, string>, current: string): string {
  const tables = lexer(read("README.md")).filter((token): token is Tokens.Table => token.type === "table");
  const link = (path: string): string =>
    `<a href="${files.get(path)}"${path === current ? ' aria-current="page"' : ""}>${titleOf(path)}</a>`;
  const groups = ["Guide", "Reference"].map((name) => {
    const rows = tables.find(({ header }) => header[0]?.text === name)?.rows ?? [];
    const paths = rows.flatMap(([cell]) => cell!.tokens.map((token) => (token as Tokens.Link).href));
    const pages = paths.filter((path) => files.has(path));
    return `<h2>${name}</h2>${pages.map(link).join("")}`;
  });
  return link("README.md") + groups.join("");
}

/** A page in its template, or an image as it is. */
function render(path: string, template: string, repository: string | undefined): string | Buffer {
  if (!path.endsWith(".md")) return readFileSync(join(PROJECT, path));
  const files = listFiles();
  const page = renderMarkdown(
    read(path),
    path,
    (to) => files.get(to) ?? (repository && `${repository}/blob/HEAD/${to}`),
  );
  return template
    .replace("<title>", () => `<title>${titleOf(path)} · `)
    .replace("<!-- contents -->", () => contents(files, path))
    .replace("<!-- page -->", () => page.replace("<!-- install -->", installBox(`/${TEMPLATE}`)));
}

export function manual(repository: string | undefined): Plugin {
  return {
    name: "manual",
    generateBundle: {
      // By then, Vite has put the addresses of the styles and the script in the template.
      order: "post",
      handler(_, bundle) {
        const index = bundle[TEMPLATE];
        if (index?.type !== "asset") return this.error(`${TEMPLATE} is not among the site's pages`);
        const template = index.source.toString();
        for (const [path, address] of listFiles()) {
          const [fileName, source] = [`manual/${address}`, render(path, template, repository)];
          if (fileName === TEMPLATE) index.source = source;
          else this.emitFile({ type: "asset", fileName, source });
        }
      },
    },
    configureServer(server) {
      server.middlewares.use("/manual", ({ url = "" }, response, next) => {
        const [path] = [...listFiles()].find(([, address]) => address === (url.slice(1) || "index.html")) ?? [];
        if (!path) return next();
        server
          .transformIndexHtml(`/${TEMPLATE}`, readFileSync(join(SITE, TEMPLATE), "utf8"))
          .then((template) => response.end(render(path, template, repository)), next);
      });
    },
  };
}
