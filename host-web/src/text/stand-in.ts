// Elements that show a text node's text in its place. The node stays in its parent, emptied, because
// a framework that made it will change, move and remove it there.

interface StandIn {
  /** Follows what the node's owner has done since the last call. */
  update(): void;
  end(): void;
  onEnd?: () => void;
}

/** Each is kept under its text node and under its first element. */
const STAND_INS = new WeakMap<Node, StandIn>();

/** Shows `elements` in place of `text`, until its owner changes or removes it. */
export function addStandIn(text: Text, ...elements: [Element, ...Element[]]): void {
  const parent = text.parentNode!;
  const { data } = text;
  text.data = "";
  text.after(...elements);

  const observer = new MutationObserver(follow);
  observer.observe(text, { characterData: true });
  observer.observe(parent, { childList: true });
  const standIn: StandIn = { update: () => follow(observer.takeRecords()), end: () => end(data) };
  STAND_INS.set(text, standIn).set(elements[0], standIn);

  function follow(records: MutationRecord[]): void {
    if (records.some(({ target }) => target === text)) end(text.data);
    else if (text.parentNode !== parent) end(data);
    else if (text.nextSibling !== elements[0]) text.after(...elements);
  }

  function end(latest: string): void {
    observer.disconnect();
    STAND_INS.delete(text);
    STAND_INS.delete(elements[0]);
    for (const element of elements) element.remove();
    text.data = latest;
    standIn.onEnd?.();
  }
}

export function onStandInEnd(text: Text, handler: (() => void) | undefined): void {
  STAND_INS.get(text)!.onEnd = handler;
}

function standInsIn(root: Element): Set<StandIn> {
  const walker = document.createTreeWalker(root);
  const found = new Set<StandIn>();
  while (walker.nextNode()) {
    const standIn = STAND_INS.get(walker.currentNode);
    if (standIn) found.add(standIn);
  }
  return found;
}

/** Does at once what the observers would do after the present script. */
export function updateStandIns(root: Element): void {
  for (const standIn of standInsIn(root)) standIn.update();
}

export function endStandIns(root: Element): void {
  updateStandIns(root);
  for (const standIn of standInsIn(root)) standIn.end();
}
