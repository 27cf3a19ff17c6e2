// One page of the manual, from its Markdown.
import { posix } from "node:path";
import { Marked, Renderer, type Tokens } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { codeBlock } from "./highlight.ts";

/** Gives the address of a file of the project, or nothing if the site cannot link to it. */
export type Locate = (path: string) => string | undefined;

/** The library's own renderer, for the same page as `renderer`. */
const plain = ({ parser }: Renderer): Renderer => Object.assign(new Renderer(), { parser });

/** `path` is the text's place in the project, which its links start from. */
export function renderMarkdown(text: string, path: string, locate: Locate): string {
  function addressOf(href: string): string | undefined {
    if (href.startsWith("#") || URL.canParse(href)) return href;
    const [file = "", anchor] = href.split("#");
    const address = locate(posix.join(posix.dirname(path), file));
    return address && anchor ? `${address}#${anchor}` : address;
  }

  const renderer = {
    code: ({ text, lang }: Tokens.Code): string => codeBlock(text, lang),
    link(this: Renderer, token: Tokens.Link): string {
      const href = addressOf(token.href);
      return href ? plain(this).link({ ...token, href }) : this.parser.parseInline(token.tokens);
    },
    image(this: Renderer, token: Tokens.Image): string {
      return plain(this).image({ ...token, href: addressOf(token.href) ?? token.href });
    },
    // A wide table scrolls by itself, and not with the page.
    table(this: Renderer, token: Tokens.Table): string {
      return `<div class="table" tabindex="0">${plain(this).table(token)}</div>`;
    },
  };
  return new Marked(gfmHeadingId(), { renderer }).parse(text, { async: false });
}
