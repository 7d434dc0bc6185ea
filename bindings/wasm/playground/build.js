// Bundles the playground into one HTML file: node build.js OUTPUT

import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    bundle: true,
    minify: true,
    write: false,
    // A worker that a file:// page makes from a blob cannot be a module.
    format: "iife",
    // This keeps SQLite's licence notice.
    legalComments: "inline",
    alias: { "sqlite-dungeon/wasm": here("../index.js") },
    loader: { ".wasm": "base64", ".txt": "text", ".json": "text" },
    ...options,
  });
  return outputFiles[0].text;
}

function hashOf(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function securityPolicy(script, style) {
  return [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    `style-src ${hashOf(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

const worker = await bundle("worker/main.js", { define: { "import.meta.url": "location.href" } });
const page = await bundle("page/main.js", { define: { WORKER_SCRIPT: JSON.stringify(worker) } });
// After the start of an HTML comment, a script may not end at its closing tag.
const script = page.replaceAll("<!--", "\\x3C!--");
const style = await bundle("style.css");

const licences = await Promise.all(["LICENSE", "node_modules/acorn/LICENSE"]
  .map((path) => readFile(here(`../../../${path}`), "utf8")));

const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${securityPolicy(script, style)}">`,
  licence: `<!--\n${licences.join("\nThe page contains Acorn.\n\n")}-->`,
  style: `<style>${style}</style>`,
  script: `<script>${script}</script>`,
};
const template = await readFile(here("index.html"), "utf8");
await writeFile(process.argv[2], template.replace(/<!-- (\w+) -->/g, (_, name) => parts[name]));
