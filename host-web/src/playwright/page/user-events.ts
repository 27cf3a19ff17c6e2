// Does again what the user did. The events are scripted, so that each has its recorded time, place and target.
import { findTarget } from "../../tape/elements.js";
import type { TouchPoint, UserEvent } from "../../tape/format.js";
import { PseudoClasses } from "./pseudo-classes.js";
import { stopScrolling } from "./scrolling.js";

/** The latest value of each field of the tape's events. */
interface Fields extends Omit<PointerEventInit, "relatedTarget"> {
  target?: string;
  relatedTarget?: string | null;
  touches?: TouchPoint[];
  changedTouches?: TouchPoint[];
  value?: string;
  focusVisible?: boolean;
}

function eventClass(name: string): new (name: string, init: EventInit) => Event {
  if (/pointer|^click$|^auxclick$|^contextmenu$/.test(name)) return PointerEvent;
  if (/^mouse|^dblclick$/.test(name)) return MouseEvent;
  if (name.startsWith("key")) return KeyboardEvent;
  return name === "wheel" ? WheelEvent : name === "input" ? InputEvent : Event;
}

/** Sets a field's value below any setter of a framework's, which would take the change for its own. */
function setValue(element: HTMLElement, value: string): void {
  if ("value" in element) Reflect.set(Object.getPrototypeOf(element) as object, "value", value, element);
  else if (element.isContentEditable) element.innerText = value;
}

export function dispatch(target: EventTarget, event: Event, timeStamp: number): void {
  Object.defineProperty(event, "timeStamp", { value: timeStamp });
  target.dispatchEvent(event);
}

export class UserEvents {
  readonly pseudoClasses = new PseudoClasses();
  readonly #fields: Fields = {};
  readonly #captures = new Map<number, Element>();

  constructor() {
    // A browser refuses to capture a pointer that it has not seen. The tape says where each event went anyway.
    const captures = this.#captures;
    Object.assign(Element.prototype, {
      setPointerCapture(this: Element, id: number): void {
        captures.set(id, this);
      },
      releasePointerCapture: (id: number): void => void captures.delete(id),
      hasPointerCapture(this: Element, id: number): boolean {
        return captures.get(id) === this;
      },
    });
  }

  play(cause: UserEvent): void {
    const { name, t } = cause;
    const fields = Object.assign(this.#fields, cause as Fields);
    const isAtPointer = /pointer|mouse|click|wheel|contextmenu/.test(name);
    const target =
      findTarget(fields.target!) ?? (isAtPointer && document.elementFromPoint(fields.clientX!, fields.clientY!));
    if (!target) return;
    if (target instanceof Element) {
      this.#setPseudoClasses(name, target);
      if (this.#actOn(target as HTMLElement, name)) return;
    }
    dispatch(target, name.startsWith("touch") ? this.#touchEvent(name, target) : this.#event(name), t);
    if (name === "pointerup" || name === "pointercancel") this.#captures.delete(fields.pointerId!);
    // A link to an anchor may scroll smoothly.
    if (name === "click") stopScrolling(document.documentElement);
  }

  #setPseudoClasses(name: string, target: Element): void {
    const { pseudoClasses } = this;
    const isMouse = name.startsWith("mouse") || (name.startsWith("pointer") && this.#fields.pointerType !== "touch");
    if (!isMouse) return;
    if (/(over|move|down)$/.test(name)) pseudoClasses.hover = target;
    if (name.endsWith("out") && !this.#fields.relatedTarget) pseudoClasses.hover = undefined;
    if (name.endsWith("down")) pseudoClasses.active = target;
    if (/(up|cancel)$/.test(name)) pseudoClasses.active = undefined;
    pseudoClasses.update();
  }

  /** Does what a scripted event would not. Returns whether the browser has then sent the event itself. */
  #actOn(element: HTMLElement, name: string): boolean {
    const { focusVisible, relatedTarget, value } = this.#fields;
    if (name === "input" || name === "change") setValue(element, value!);
    // When the focus moves to another element, that one's event follows.
    else if (name === "blur" && !relatedTarget) element.blur();
    else if (name === "focus") element.focus({ preventScroll: true, focusVisible } as FocusOptions);
    else if (name === "submit") (element as HTMLFormElement).requestSubmit();
    else if (name === "cancel") (element as Partial<HTMLDialogElement>).requestClose?.();
    return /^(blur|focus|submit|cancel)$/.test(name);
  }

  #init(name: string): PointerEventInit {
    const fields = this.#fields;
    const travels = !/enter$|leave$|^(scrollend|focus|blur)$/.test(name);
    return {
      ...fields,
      screenX: fields.clientX,
      screenY: fields.clientY,
      relatedTarget: /pointer|mouse/.test(name) && fields.relatedTarget ? findTarget(fields.relatedTarget) : null,
      bubbles: travels,
      composed: travels && name !== "change",
      view: window,
    };
  }

  #event(name: string): Event {
    const event = new (eventClass(name))(name, this.#init(name));
    if (name === "pointermove") (event as PointerEvent).getCoalescedEvents = () => [event as PointerEvent];
    return event;
  }

  #touchEvent(name: string, target: EventTarget): Event {
    // Desktop Firefox and Safari have no touch events, so they get a look-alike.
    const hasTouch = "TouchEvent" in window && "Touch" in window;
    const touchesOf = (points: TouchPoint[] = []): Touch[] =>
      points.map((point) => {
        const { clientX, clientY } = point;
        const place = { pageX: clientX + scrollX, pageY: clientY + scrollY, screenX: clientX, screenY: clientY };
        const init = { ...point, ...place, target: findTarget(point.target) ?? target };
        return hasTouch ? new Touch(init) : (init as Touch);
      });
    const touches = touchesOf(this.#fields.touches);
    const targetTouches = touches.filter((touch) => touch.target === target);
    const lists = { touches, targetTouches, changedTouches: touchesOf(this.#fields.changedTouches) };
    const init = this.#init(name);
    return hasTouch ? new TouchEvent(name, { ...init, ...lists }) : Object.assign(new UIEvent(name, init), lists);
  }
}
