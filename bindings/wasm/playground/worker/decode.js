// Turns the bytes of a file or a BLOB into text that can be shown, edited and shared.

import { attempt, faultOf, value } from "./sqlite.js";

/**
 * @param {Uint8Array} bytes
 * @param {boolean} littleEndian
 */
function decodeUtf32(bytes, littleEndian) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = "";
  for (let i = 0; i < bytes.length; i += 4) {
    text += String.fromCodePoint(view.getUint32(i, littleEndian));
  }
  return text.replace(/^\uFEFF/, "");
}

/**
 * Throws unless the bytes are Unicode. The encoding shows in a byte-order mark, or in the zeros
 * around a first character that is ASCII.
 * @param {Uint8Array} bytes
 */
function decodeUnicode(bytes) {
  const [a, b, c, d] = bytes;
  if (a === 0 && b === 0) return decodeUtf32(bytes, false);
  if (c === 0 && d === 0) return decodeUtf32(bytes, true);
  let encoding = "utf-8";
  if (a === 0 || (a === 0xfe && b === 0xff)) encoding = "utf-16be";
  if (b === 0 || (a === 0xff && b === 0xfe)) encoding = "utf-16le";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/** @param {Uint8Array} bytes */
function plainText(bytes) {
  let text;
  try {
    text = decodeUnicode(bytes);
  } catch {
    // What spreadsheets save in western locales.
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  return text.includes("\0") ? null : text;
}

/**
 * Throws the extension's complaint if the bytes are neither text nor a grid.
 * @param {Uint8Array} bytes
 * @returns {string}
 */
export function textOf(bytes) {
  const jsonb = `SELECT json(:bytes)
                 WHERE json_valid(:bytes, 8) AND json_type(:bytes) IN ('array', 'object')`;
  const text = attempt(() => value(jsonb, { bytes })) ?? plainText(bytes)
    ?? attempt(() => value("SELECT dungeon_json(:bytes)", { bytes }));
  if (text === null) throw new Error(`It is neither text nor a grid: ${faultOf(bytes)}`);
  return text;
}
