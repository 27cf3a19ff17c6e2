// Makes the install command fetch the tarball from wherever this site is served.
import { find } from "./dom.ts";

/** How long the button says that it has copied, in ms. */
const CONFIRMATION = 2000;

/** An address as one word of a command, in any shell. */
function forShell({ href }: HTMLAnchorElement): string {
  // A shell acts on these two even between quotes.
  const address = href.replaceAll("$", "%24").replaceAll("!", "%21");
  return /^[\w:./-]+$/.test(address) ? address : `"${address}"`;
}

for (const box of document.querySelectorAll(".install")) {
  const command = find("code", box);
  const button = find("button", box);
  command.textContent = `npm install ${forShell(find<HTMLAnchorElement>("a", box))}`;

  // Only a secure page has a clipboard.
  button.hidden = !navigator.clipboard;
  const confirm = (): void => {
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), CONFIRMATION);
  };
  const select = (): void => getSelection()?.selectAllChildren(command);
  button.onclick = () => navigator.clipboard.writeText(command.textContent).then(confirm, select);
}
