// Copies of the latest recordings, which outlive a tab that is killed.
// They are in IndexedDB, so that a long tape takes no room from the apps' files.
import { FRAME_RATE } from "../../../generated/wire.ts";

const DATABASE = "wobble";
const VERSION = 1;
const STORE = "recordings";
const MAX_KEPT = 5;
/** A copy is made this often, or after this share of the run if that is longer, as each writes the whole tape. */
const MIN_FRAMES_BETWEEN_COPIES = 2 * FRAME_RATE;
const SHARE_BETWEEN_COPIES = 0.01;

/** Players' browsers hold these, so a change needs a new `VERSION`. */
export interface KeptRecording {
  id: string;
  /** When the copy was made, in milliseconds since 1970. */
  time: number;
  app: string;
  frames: number;
  tape: string;
}

/** The recording that this tab is making. */
export class Recording {
  readonly id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #frames = 0;
  #framesKept = 0;

  get isDue(): boolean {
    return this.#frames - this.#framesKept >= Math.max(MIN_FRAMES_BETWEEN_COPIES, SHARE_BETWEEN_COPIES * this.#frames);
  }

  countFrame(): void {
    this.#frames++;
  }

  keep(app: string, tape: string): void {
    this.#framesKept = this.#frames;
    const copy: KeptRecording = { id: this.id, time: Date.now(), app, frames: this.#frames, tape };
    void transact((store) => store.put(copy));
  }
}

/** The latest recordings but `current`, newest first. Older ones are deleted. */
export async function earlierRecordings(current?: Recording): Promise<KeptRecording[]> {
  const all = (await transact((store) => store.getAll() as IDBRequest<KeptRecording[]>)) ?? [];
  const earlier = all.filter(({ id }) => id !== current?.id).sort((a, b) => b.time - a.time);
  await forgetRecordings(earlier.slice(MAX_KEPT));
  return earlier.slice(0, MAX_KEPT);
}

export async function forgetRecordings(recordings: KeptRecording[]): Promise<void> {
  await Promise.all(recordings.map(({ id }) => transact((store) => store.delete(id))));
}

let database: Promise<IDBDatabase> | undefined;

/** Makes one request. It gives nothing if storage is forbidden or full, and the run goes on without a copy. */
async function transact<T>(request: (store: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  try {
    const transaction = (await (database ??= openDatabase())).transaction(STORE, "readwrite");
    const result = resultOf(request(transaction.objectStore(STORE)));
    // The page may be closing, and then it would never get to commit.
    transaction.commit();
    return await result;
  } catch {
    return undefined;
  }
}

function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  return resultOf(request);
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the request failed"));
  });
}
