// Collects the text and files that are pasted, dropped or chosen.

import { byId, typed } from "./dom.js";
import { openFiles, openText } from "./opening.js";
import { isAllSelected } from "./texts.js";

/** @typedef {{ name: string, file: File }} NamedFile */

/** What lies about in a project's folder: hidden files, backups, packages, art and sound. */
const CLUTTER =
  /(^|\/)(\.|node_modules\/|backups\/)|(~|\.(bak|png|jpe?g|gif|webp|ase\w*|wav|ogg|mp3))$/i;

/**
 * @param {FileSystemDirectoryReader} reader
 * @returns {Promise<FileSystemEntry[]>}
 */
async function entriesOf(reader) {
  /** @type {FileSystemEntry[]} */
  const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  return batch.length ? [...batch, ...await entriesOf(reader)] : [];
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function filesUnderEntry(entry) {
  const name = entry.fullPath.slice(1);
  if (CLUTTER.test(entry.isDirectory ? `${name}/` : name)) return [];
  if (entry.isDirectory) {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    return (await Promise.all((await entriesOf(reader)).map(filesUnderEntry))).flat();
  }
  const leaf = /** @type {FileSystemFileEntry} */ (entry);
  return [{ name, file: await new Promise((resolve, reject) => leaf.file(resolve, reject)) }];
}

/**
 * @param {FileSystemHandle} handle
 * @param {string} [folder]
 * @returns {Promise<NamedFile[]>}
 */
async function filesUnderHandle(handle, folder = "") {
  const name = folder + handle.name + (handle.kind === "file" ? "" : "/");
  if (CLUTTER.test(name)) return [];
  if (handle instanceof FileSystemFileHandle) return [{ name, file: await handle.getFile() }];
  const directory = /** @type {FileSystemDirectoryHandle} */ (handle);
  const files = [];
  for await (const inner of directory.values()) files.push(...await filesUnderHandle(inner, name));
  return files;
}

/**
 * Firefox has only entries, which Chromium cannot read in a page that is opened from the disk.
 * @param {DataTransferItem} item
 */
async function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  const handle = await item.getAsFileSystemHandle?.();
  return handle ? filesUnderHandle(handle) : entry ? filesUnderEntry(entry) : [];
}

/**
 * A single file is meant, whatever it is.
 * @param {File[]} files
 * @returns {NamedFile[]}
 */
function named(files) {
  const all = files.map((file) => ({ name: file.webkitRelativePath || file.name, file }));
  const meant = all.filter(({ name }) => !CLUTTER.test(name));
  return meant.length ? meant : all.slice(0, 1);
}

/**
 * A spreadsheet copies a picture of its cells with their text, and the text is what counts. A file
 * manager copies the names of its files with them, and there the files count.
 * @param {DataTransfer} transfer
 */
function holdsFiles(transfer) {
  const files = [...transfer.files];
  const isPicture = files.every(({ type }) => type.startsWith("image/"));
  return files.length > 0 && !(isPicture && transfer.getData("text/plain"));
}

/**
 * The transfer has to be read before anything is awaited.
 * @param {DataTransfer} transfer
 * @returns {Promise<NamedFile[]>}
 */
async function filesIn(transfer) {
  const items = [...transfer.items];
  const hasFolder = items.some((item) => item.webkitGetAsEntry()?.isDirectory);
  return hasFolder ? (await Promise.all(items.map(filesOf))).flat() : named([...transfer.files]);
}

/** @param {Promise<unknown>} ready settles once the page has its state */
export function startTransfers(ready) {
  const field = typed("grid", HTMLTextAreaElement);
  const open = (/** @type {NamedFile[] | Promise<NamedFile[]>} */ files) =>
    openFiles(ready.then(() => files));
  /** A field takes text itself, unless that replaces all of the level. */
  const onTransfer = (/** @type {Event} */ event, /** @type {DataTransfer?} */ transfer) => {
    const { target, type } = event;
    const isField = target instanceof Element && target.matches("textarea, [type=text]");
    const isWhole = target === field && (isAllSelected(field) || type === "drop");
    const text = transfer?.getData("text/plain");
    if (transfer && holdsFiles(transfer)) open(filesIn(transfer));
    else if (text && (isWhole || !isField)) openText(ready.then(() => text));
    else return;
    event.preventDefault();
  };
  addEventListener("paste", (event) => onTransfer(event, event.clipboardData));
  addEventListener("drop", (event) => onTransfer(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  for (const id of ["files", "folder"]) {
    const chooser = typed(id, HTMLInputElement);
    byId(`open-${id}`).onclick = () => chooser.click();
    chooser.onchange = () => {
      open(named([...chooser.files ?? []]));
      chooser.value = "";
    };
  }
}
