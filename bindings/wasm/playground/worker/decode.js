// Turns the bytes of a file or a BLOB into text that can be shown, edited and shared.

import { attempt, faultOf, value } from "./sqlite.js";

const PACKED_MARK = 0x9D;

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
 * Throws if the bytes are neither text nor a grid.
 * @param {Uint8Array} bytes
 * @returns {string}
 */
export function textOf(bytes) {
  const jsonb = `SELECT json(:bytes)
                 WHERE json_valid(:bytes, 8) AND json_type(:bytes) IN ('array', 'object')`;
  const text = attempt(() => value(jsonb, { bytes })) ?? plainText(bytes)
    ?? attempt(() => value("SELECT dungeon_json(:bytes)", { bytes }));
  if (text !== null) return text;
  throw new Error(bytes[0] === PACKED_MARK ? `It is a damaged packed grid: ${faultOf(bytes)}`
    : "It is neither text in UTF-8 nor a grid.");
}
