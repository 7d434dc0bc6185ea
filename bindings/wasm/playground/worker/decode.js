// Turns the bytes of a file or a BLOB into text that can be shown, edited and shared.

import { attempt, faultOf, value } from "./sqlite.js";

/** @type {Record<string, string>} */
const ENCODING_OF_MARK = { "255,254": "utf-16le", "254,255": "utf-16be" };

/**
 * Null if the bytes are binary, or not valid in their encoding.
 * @param {Uint8Array} bytes
 */
function plainText(bytes) {
  const encoding = ENCODING_OF_MARK[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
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
  if (text === null) throw new Error(`It is neither UTF-8 text nor a grid: ${faultOf(bytes)}`);
  return text;
}
