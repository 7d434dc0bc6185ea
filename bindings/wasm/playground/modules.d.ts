// What build.js supplies, and what TypeScript's own declarations lack.

declare module "*.wasm" {
  const base64: string;
  export default base64;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*/tower.json" {
  const text: string;
  export default text;
}

declare const WORKER_SCRIPT: string;

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
