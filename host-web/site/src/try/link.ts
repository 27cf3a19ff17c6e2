// A scene's text in an address's fragment, which a browser never sends to the server.

/** What a fragment with a scene starts with. A version, a dot and the data follow. */
const PREFIX = "#scene=";
/** In version 1 the data is zlib, in base64url. Its checksum catches a link that was cut or changed. */
const VERSION = 1;
const FRAGMENT = new RegExp(`^${PREFIX}(\\d+)\\.([\\w-]+)$`);
/** Line breaks from an email, and the punctuation of the sentence that a link ended. */
const STRAY_CHARACTERS = /%(20|0A|0D|3E|22)|[.,;:!?)\]'*]{1,8}$/gi;
/** The limit of a scene file. No scene's link is longer than that either. */
const MAX_SCENE_KIB = 512;

const DAMAGED = "it was cut short or changed on its way. Ask for it again, and copy all of it";
const TOO_LARGE = `it holds more than the ${MAX_SCENE_KIB} KiB that a scene may have`;

export const hasScene = (fragment: string): boolean => fragment.startsWith(PREFIX);

export async function encodeScene(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${PREFIX}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The text of a fragment's scene. It throws the cause if that cannot be read. */
export async function decodeScene(fragment: string): Promise<string> {
  if (fragment.length > MAX_SCENE_KIB << 10) throw new Error(TOO_LARGE);
  const [, version, data = ""] = FRAGMENT.exec(fragment.replace(STRAY_CHARACTERS, "")) ?? [];
  if (Number(version) > VERSION) throw new Error("it was made by a newer Wobble");
  let size = 0;
  // A short link can unpack to a thousand times its length, so unpacking stops at the limit.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_SCENE_KIB << 10) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(unpacked.pipeThrough(limit)).text();
  } catch {
    throw new Error(size > MAX_SCENE_KIB << 10 ? TOO_LARGE : DAMAGED);
  }
}
