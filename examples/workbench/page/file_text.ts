// A file's bytes as text, and back in the form that it came in.

export type Bytes = Uint8Array<ArrayBuffer>;

const encodingOf = (bytes: Bytes): string =>
  bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";

const decoded = (bytes: Bytes): string => new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes);

/** With no byte-order mark, and with line feeds. */
export const textOf = (bytes: Bytes): string =>
  decoded(bytes)
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n");

/** In the encoding of `like`, with its byte-order mark and its first line end. */
export function bytesOf(text: string, like: Bytes = new Uint8Array()): Bytes {
  const old = decoded(like);
  const whole = (old.startsWith("\ufeff") ? "\ufeff" : "") + text.replaceAll("\n", /\r\n|\n|\r/.exec(old)?.[0] ?? "\n");
  if (encodingOf(like) === "utf-8") return new TextEncoder().encode(whole);
  const units = new DataView(new ArrayBuffer(whole.length * 2));
  for (let i = 0; i < whole.length; i++) units.setUint16(i * 2, whole.charCodeAt(i), encodingOf(like) === "utf-16le");
  return new Uint8Array(units.buffer);
}

export const isSame = (a?: Bytes, b?: Bytes): boolean =>
  a?.length === b?.length && (a ?? []).every((byte, i) => byte === b?.[i]);

/** False for a file in another encoding, whose letters a save would lose. */
export function isEditable(bytes: Bytes): boolean {
  try {
    return !new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes).includes("\0");
  } catch {
    return false;
  }
}
