// Records what the user does: pointers, touches, keys, the focus, controls, scrolling and the window.
import type { Undo } from "../inspector/index.js";
import { addressOf, NO_RECORD, scrollerOf } from "./elements.js";
import type { TouchPoint, UserEvent } from "./format.js";
import type { Log } from "./log.js";
import { MEDIA, scrollPosition, viewportStatement, windowState } from "./page-state.js";
import { TypingFilter } from "./typing.js";

const POINTER_PHASES = ["over", "enter", "down", "move", "up", "out", "leave"];
const EVENT_NAMES = [
  ...POINTER_PHASES.flatMap((phase) => [`pointer${phase}`, `mouse${phase}`]),
  ...["pointercancel", "gotpointercapture", "lostpointercapture", "click", "dblclick", "auxclick", "contextmenu"],
  ...["touchstart", "touchmove", "touchend", "touchcancel", "wheel", "scroll", "scrollend", "resize"],
  ...["keydown", "keypress", "keyup", "focus", "blur", "focusin", "focusout", "input", "change", "submit", "cancel"],
];
const FIELDS = [
  ...["clientX", "clientY", "movementX", "movementY", "button", "buttons", "detail", "cancelable"],
  ...["pointerId", "pointerType", "isPrimary", "pressure", "width", "height", "tiltX", "tiltY"],
  ...["deltaX", "deltaY", "deltaMode", "key", "code", "keyCode", "charCode", "location", "repeat"],
  ...["altKey", "ctrlKey", "metaKey", "shiftKey"],
];

const touchPoints = (touches: TouchList): TouchPoint[] =>
  [...touches].map(({ identifier, target, clientX, clientY }) => ({
    identifier,
    target: addressOf(target),
    clientX,
    clientY,
  }));

function fieldsOf(event: Event, target: EventTarget): Record<string, unknown> {
  const fields: Record<string, unknown> = { target: addressOf(target) };
  for (const name of FIELDS) if (name in event) fields[name] = Reflect.get(event, name);
  const { relatedTarget, touches, changedTouches } = event as MouseEvent & TouchEvent;
  if (relatedTarget !== undefined) fields.relatedTarget = relatedTarget && addressOf(relatedTarget);
  if (touches) fields.touches = touchPoints(touches);
  if (changedTouches) fields.changedTouches = touchPoints(changedTouches);
  if (target instanceof HTMLElement) {
    if (event.type === "focus") fields.focusVisible = target.matches(":focus-visible");
    if (event.type === "input" || event.type === "change") {
      fields.value = "value" in target ? target.value : target.innerText;
    }
  }
  return fields;
}

class UserInput {
  readonly #log: Log;
  readonly #typing: TypingFilter;
  /** The latest value of each field on the tape. */
  readonly #fields: Record<string, unknown> = {};
  /** The latest position on the tape of whatever has scrolled. */
  readonly #scrolls = new Map<EventTarget, string>();
  #last: Event | undefined;
  /** The control that the browser is about to click for a label. */
  #labelled: Element | null | undefined;
  #isPressKept = false;
  #hasNotedTyping = false;

  constructor(log: Log, typing: TypingFilter) {
    this.#log = log;
    this.#typing = typing;
    this.#hasScrolled(document);
  }

  add(event: Event): void {
    // A replay of the page's own code repeats the events that it causes.
    if (event === this.#last || !event.isTrusted || this.#log.isBusy) return;
    this.#last = event;
    const target = event.composedPath()[0]!;
    const { type, timeStamp: t } = event;
    if (type === "resize" || target instanceof MediaQueryList) {
      this.#log.add(viewportStatement());
      return this.#log.begin({ type: "window", t, ...windowState() }, event);
    }
    if (type === "scroll") return this.#addScroll(target, event);
    if (this.#isDerived(event, target)) return this.#log.extend(event);
    if (this.#isLeftOut(event, target)) return;
    if (/^(pointer|touch)/.test(type)) this.#addSilentScrolls(t);
    const cause: UserEvent = { type: "event", t, name: type };
    for (const [name, value] of Object.entries(fieldsOf(event, target))) {
      if (value !== this.#fields[name]) cause[name] = this.#fields[name] = value;
    }
    this.#log.begin(cause, event);
  }

  /** Whether the browser will make this event again when the one before it is replayed. */
  #isDerived(event: Event, target: EventTarget): boolean {
    const element = target instanceof Element ? target : undefined;
    if (event.type === "click") {
      const isForLabel = target === this.#labelled;
      const control = element?.closest("label")?.control;
      this.#labelled = control === target ? undefined : control;
      return isForLabel;
    }
    if (/^(pointer|key)down$/.test(event.type)) this.#labelled = undefined;
    if (event.type === "submit") return !!(event as SubmitEvent).submitter;
    if (/^(input|change)$/.test(event.type)) return !!element?.matches("[type=checkbox],[type=radio]");
    return /^focus(in|out)$/.test(event.type);
  }

  #isLeftOut(event: Event, target: EventTarget): boolean {
    if (!(target instanceof Element)) return false;
    const isMarked = event.composedPath().some((node) => (node as Partial<Element>).hasAttribute?.(NO_RECORD));
    if (event.type === "pointerdown") this.#isPressKept = !isMarked;
    // A drag that began elsewhere may pass over a marked element, and end there.
    const isOfDrag = /^(pointer|mouse)(up|cancel)$/.test(event.type) || !!(event as MouseEvent).buttons;
    if (isMarked) return !(this.#isPressKept && isOfDrag);
    if (!/^(key|input|change)/.test(event.type) || !this.#typing.hides(event, target)) return false;
    if (!this.#hasNotedTyping) this.#log.add({ type: "typing" });
    return (this.#hasNotedTyping = true);
  }

  #hasScrolled(target: EventTarget): boolean {
    const { scrollLeft, scrollTop } = scrollerOf(target);
    const before = this.#scrolls.get(target);
    return this.#scrolls.set(target, `${scrollLeft} ${scrollTop}`).get(target) !== before;
  }

  #addScroll(target: EventTarget, event: Event): void {
    this.#hasScrolled(target);
    if (target === document) this.#log.add(viewportStatement());
    this.#log.begin({ type: "scroll", t: event.timeStamp, to: scrollPosition(target) }, event);
  }

  /** In each frame, a browser scrolls first, then sends the pointer's events, and only then the scroll's. */
  #addSilentScrolls(t: number): void {
    for (const target of this.#scrolls.keys()) {
      if (!(target as Node).isConnected) this.#scrolls.delete(target);
      else if (this.#hasScrolled(target))
        this.#log.add({ type: "scroll", t, to: scrollPosition(target), isSilent: true });
    }
  }
}

export function watchUserInput(log: Log, allowsText: boolean): Undo {
  const typing = new TypingFilter(allowsText);
  const input = new UserInput(log, typing);
  const listeners = new AbortController();
  const options = { capture: true, passive: true, signal: listeners.signal };
  const add = (event: Event): void => input.add(event);
  const queries = Object.values(MEDIA).map((query) => matchMedia(query));
  for (const name of EVENT_NAMES) addEventListener(name, add, options);
  for (const query of queries) query.addEventListener("change", add, options);
  log.onEarlyEvent = (event) => EVENT_NAMES.includes(event.type) && add(event);
  log.add(viewportStatement());
  return () => {
    listeners.abort();
    typing.stop();
  };
}
