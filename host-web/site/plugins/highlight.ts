import hljs from "highlight.js/lib/common";

/** Any text, as it must be written in HTML. */
export const escape = (text: string): string => hljs.highlight(text, { language: "plaintext" }).value;

/** A block of code in colour. It takes the focus, so that a keyboard can scroll it. */
export function codeBlock(code: string, language = ""): string {
  const markup = hljs.getLanguage(language) ? hljs.highlight(code, { language }).value : escape(code);
  return `<pre class="listing" tabindex="0"><code>${markup}</code></pre>`;
}
