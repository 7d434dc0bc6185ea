// Links a side module into a running one, by WebAssembly's convention for dynamic linking: the
// newcomer gets a piece of the host's memory and some slots of its table of functions.

/**
 * @typedef {object} Host
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Table} table
 * @property {(size: number) => number} alloc throws if there is no memory
 * @property {(at: number) => void} dealloc
 * @property {Record<string, Function>} routines
 */

const MEMORY_INFO = 1;

/**
 * @param {WebAssembly.Module} module
 * @param {Host} host
 * @param {string} entry an exported function
 * @returns {Promise<number>} its address
 */
export async function link(module, host, entry) {
  const { bytes, alignment, slots } = needsOf(module);
  const block = host.alloc(bytes + alignment);
  const base = Math.ceil(block / alignment) * alignment;
  try {
    new Uint8Array(host.memory.buffer, base, bytes).fill(0);
    const stackPointer = variable(0);
    const env = {
      ...host.routines,
      memory: host.memory,
      __indirect_function_table: host.table,
      __memory_base: base,
      __table_base: host.table.grow(slots),
      __stack_pointer: stackPointer,
    };
    const instance = await WebAssembly.instantiate(module, {
      env,
      "GOT.func": addressesFor(module, host),
    });
    const exports = /** @type {Record<string, Function>} */ (instance.exports);
    exports.__wasm_apply_data_relocs?.();
    exports.__wasm_call_ctors?.();
    stackPointer.value = exports.make_stack();
    if (!stackPointer.value) throw new Error("out of memory");
    return addressOf(exports[entry], host.table);
  } catch (error) {
    host.dealloc(block);
    throw error;
  }
}

/** Reads the section that opens a side module. @param {WebAssembly.Module} module */
function needsOf(module) {
  const [section] = WebAssembly.Module.customSections(module, "dylink.0");
  const [kind, , bytes, alignmentBits, slots] = readNumbers(new Uint8Array(section));
  if (kind !== MEMORY_INFO) throw new Error("the binary does not say what memory it needs");
  return { bytes, alignment: 2 ** alignmentBits, slots };
}

/** Unsigned LEB128. @param {Uint8Array} bytes */
function* readNumbers(bytes) {
  let [number, weight] = [0, 1];
  for (const byte of bytes) {
    number += (byte & 127) * weight;
    weight *= 128;
    if (byte >= 128) continue;
    yield number;
    [number, weight] = [0, 1];
  }
}

/**
 * The host's routines that the module takes the address of.
 * @param {WebAssembly.Module} module
 * @param {Host} host
 */
function addressesFor(module, { routines, table }) {
  const wanted = WebAssembly.Module.imports(module).filter((each) => each.module === "GOT.func");
  return Object.fromEntries(
    wanted.map(({ name }) => [name, variable(addressOf(routines[name], table))]),
  );
}

/** @param {Function} routine @param {WebAssembly.Table} table */
function addressOf(routine, table) {
  const slot = table.grow(1);
  table.set(slot, routine);
  return slot;
}

/** @param {number} value */
function variable(value) {
  return new WebAssembly.Global({ value: "i32", mutable: true }, value);
}
