// Limits that the page and its workers have to agree on.

/** The rows of a result that are shown. */
export const MOST_ROWS = 500;
