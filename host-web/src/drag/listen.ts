/** Listens in the capture phase until `listeners` is aborted. */
export function listen<Type extends keyof HTMLElementEventMap>(
  target: EventTarget,
  type: Type,
  { signal }: AbortController,
  listener: (event: HTMLElementEventMap[Type]) => unknown,
): void {
  target.addEventListener(type, listener as EventListener, { capture: true, passive: false, signal });
}
