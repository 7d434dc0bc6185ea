// The extension's messages by which the page tells one kind of input from another.

export const COMPLAINTS = {
  notAMap: /reads as|^the map (is|has)|^line \d|^this is an? /,
  csv: /reads as CSV/,
  unlisted: /is not in tiles|reads as the name of a file/,
  unlistedBlank: /"( ?)" is not in tiles/,
  ragged: /^.*has \d+ cells?, but [^(]*[^( ]/,
  missingFile: /(not at hand).*/,
  /** A first line of CSV may be cells, or the size of the rest. */
  doubtfulLine: /^(?!.*is not a number).*give skip/,
};
