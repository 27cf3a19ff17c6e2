// The keyboard, as the console's controls, as text and as shortcuts.
import { type Controls, isControl } from "./controls.ts";
import { MENU, type Run } from "./run.ts";

/** The characters of `wobble_contracts::host::key`. */
const TYPED: Record<string, string> = { Backspace: "\b", Enter: "\n" };
const REDO = "\x19";
const UNDO = "\x1a";
const ESCAPE = "\x1b";

export function listenToKeys(controls: Controls, run: Run): void {
  /** Returns whether the key is the console's. */
  function press(event: KeyboardEvent): boolean {
    const key = labelOf(event);
    const character = TYPED[event.key] ?? ([...event.key].length === 1 ? event.key : undefined);
    if (isForFocusedElement(event)) return false;
    if (isShortcut(event)) return type(shortcutCharacter(event, key));
    if (character && run.wantsText) return type(character);
    if (key !== "escape" && key !== "0" && !isControl(key)) return type(key.length === 1 ? key : character);
    // A held Escape would close a sheet and then leave the app.
    if (event.repeat) return true;

    if (key === "escape" && run.wantsEscape) {
      run.type(ESCAPE);
    } else if (isControl(key)) {
      run.noteInput();
      controls.press(event.code || key, key === "enter" && run.app === MENU ? "a" : key);
    } else {
      run.openMenu();
    }
    return true;
  }

  function type(character?: string): boolean {
    if (character) run.type(character);
    return !!character;
  }

  addEventListener("keydown", (event) => press(event) && event.preventDefault());
  addEventListener("keyup", (event) => {
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") controls.releaseAll();
    else controls.release(event.code || labelOf(event));
  });
}

/** A letter goes by what it types, so that the page's labels hold on any layout. Where that fails, the place counts. */
function labelOf({ key, code }: KeyboardEvent): string {
  const isNotAscii = /^[^ -~]$/u.test(key);
  const byPlace = isNotAscii ? /^(?:Key|Digit)(.)$/ : /^Digit([1-4])$/;
  return (byPlace.exec(code)?.[1] ?? key).toLowerCase();
}

function isForFocusedElement({ key, target }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement) return true;
  return [" ", "Enter"].includes(key) && target instanceof Element && target.matches("a, button");
}

/** Ctrl with Alt is AltGr, and Alt alone types punctuation on a Mac. */
function isShortcut({ key, metaKey, ctrlKey, altKey }: KeyboardEvent): boolean {
  return metaKey || (ctrlKey && !altKey) || (altKey && !ctrlKey && /^[\p{L}\d ]/u.test(key));
}

function shortcutCharacter({ ctrlKey, altKey, shiftKey }: KeyboardEvent, key: string): string | undefined {
  if (altKey) return undefined;
  if (key === "z") return shiftKey ? REDO : UNDO;
  return key === "y" && ctrlKey ? REDO : undefined;
}
