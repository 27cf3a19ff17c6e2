// Whether the visitor wants a calm page: the system's preference, unless they have chosen otherwise.

/** The apps' files share the prefix, but no file's path has a colon. */
const KEY = "wobble/:calm";
const CALM = "wobble-calm 1 on";
const LIVELY = "wobble-calm 1 off";

const system = matchMedia("(prefers-reduced-motion: reduce)");
let choice = load();

export const isCalm = (): boolean => choice ?? system.matches;

/** Runs the switch, and calls `onChange` after each change. */
export function connectCalmSwitch(button: HTMLElement, onChange: () => void): void {
  const show = (): void => {
    document.documentElement.className = isCalm() ? "calm" : "lively";
    button.ariaPressed = `${isCalm()}`;
  };
  system.onchange = () => {
    show();
    onChange();
  };
  button.onclick = () => {
    const calm = !isCalm();
    // A choice that agrees with the system is not kept, so that the page goes on following the system.
    choice = calm === system.matches ? undefined : calm;
    save();
    show();
    onChange();
  };
  button.hidden = false;
  show();
}

function load(): boolean | undefined {
  try {
    const text = localStorage.getItem(KEY);
    return text === CALM || text === LIVELY ? text === CALM : undefined;
  } catch {
    return undefined;
  }
}

function save(): void {
  try {
    if (choice === undefined) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, choice ? CALM : LIVELY);
  } catch {
    // Where storage is forbidden or full, the choice lasts for this visit.
  }
}
