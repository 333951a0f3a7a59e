// One instance of libflex.wasm, and the conventions of its calls: errors, structs, lists and texts.
import { FlexError } from "./error.js";
import { Layout } from "./layout.js";

/** A text goes as a C string, which lasts for the call. @typedef {number | bigint | string} Argument */
/** @typedef {{depth: number, nodes: number, seconds: number, fraction: number}} Progress */

const WASI_BAD_DESCRIPTOR = 8;
const encoder = new TextEncoder();

/** @param {unknown} value @param {string} name for the message @returns {string} */
export function text(value, name) {
  if (typeof value !== "string") {
    throw new FlexError("argument", `${name} must be a string`);
  }
  return value;
}

/** @param {any} struct a flex_message or a flex_error, as read @returns {any} */
export function splitArguments({ arguments: joined, ...rest }) {
  return { ...rest, arguments: joined ? joined.split("\t") : [] };
}

export class Runtime {
  /** @type {Record<string, (...args: (number | bigint)[]) => any>} */
  c;
  /** @type {((progress: Progress) => boolean) | null} */
  #listener = null;
  #memory;

  /** @param {WebAssembly.Module} module @returns {Promise<Runtime>} */
  static async start(module) {
    // Of an operating system the library gets a clock; it finds no files.
    const absent = WebAssembly.Module.imports(module).map(({ name }) => [
      name,
      () => WASI_BAD_DESCRIPTOR,
    ]);
    /** @type {Record<string, Record<string, (...args: any[]) => unknown>>} */
    const imports = {
      wasi_snapshot_preview1: {
        ...Object.fromEntries(absent),
        clock_time_get: (_clock, _precision, address) => {
          const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
          new DataView(runtime.buffer).setBigUint64(address, nanoseconds, true);
          return 0;
        },
        // WASI forbids this call to return.
        proc_exit: (status) => {
          throw new WebAssembly.RuntimeError(`libflex.wasm exited with status ${status}`);
        },
      },
      libflex: {
        on_struct: (name, size) => runtime.layout.addStruct(name, size),
        on_field: (...words) => runtime.layout.addField(words),
        on_constant: (group, name, value) => runtime.layout.addConstant(group, name, value),
        on_progress: (_user, address) => {
          const progress = runtime.layout.read("flex_progress", address);
          return runtime.#listener?.({ ...progress, nodes: Number(progress.nodes) }) ? 1 : 0;
        },
      },
    };
    const runtime = new Runtime(await WebAssembly.instantiate(module, imports));
    runtime.c._initialize();
    runtime.c.flex_js_describe();
    runtime.context = runtime.call("flex_context_new", 0);
    return runtime;
  }

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.c = /** @type {any} */ (instance.exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.layout = new Layout(this.#memory);
    this.context = 0;
  }

  /** Views of it die when the memory grows, so make them after the call that may allocate. */
  get buffer() {
    return this.#memory.buffer;
  }

  /** @param {number} size @returns {number} */
  allocate(size) {
    const address = size < 2 ** 31 ? this.c.malloc(Math.max(size, 1)) : 0;
    if (!address) {
      throw new FlexError("memory", `there is no memory for ${size} bytes`);
    }
    return address;
  }

  /** @template T @param {number} size @param {(address: number) => T} use @returns {T} */
  borrow(size, use) {
    const address = this.allocate(size);
    try {
      return use(address);
    } finally {
      this.c.free(address);
    }
  }

  /** @template T @param {ArrayBufferView} data @param {(address: number) => T} use @returns {T} */
  withBytes(data, use) {
    return this.borrow(data.byteLength, (address) => {
      this.copy(data, address);
      return use(address);
    });
  }

  /** @param {ArrayBufferView} data @param {number} address */
  copy(data, address) {
    new Uint8Array(this.buffer).set(
      new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
      address,
    );
  }

  /** @template T @param {string} string @param {(address: number) => T} use @returns {T} */
  withString(string, use) {
    if (string.includes("\0")) {
      throw new FlexError("argument", "the text holds a NUL character");
    }
    return this.withBytes(encoder.encode(`${string}\0`), use);
  }

  /**
   * @template T
   * @param {string} type
   * @param {Record<string, unknown>} values
   * @param {(address: number) => T} use
   * @returns {T}
   */
  withStruct(type, values, use) {
    return this.borrow(this.layout.sizeOf(type), (address) => {
      this.layout.write(type, address, values);
      return use(address);
    });
  }

  /**
   * Lends `use` the C callback that leads to `listener`, or NULL. An exception must not unwind
   * through C, so it stops the run and is thrown afterwards.
   * @template T
   * @param {((progress: Progress) => unknown) | undefined} listener returns true to stop
   * @param {(callback: number) => T} use
   * @returns {T}
   */
  withProgress(listener, use) {
    const outer = this.#listener;
    /** @type {unknown[]} */
    const thrown = [];
    this.#listener = (progress) => {
      try {
        return thrown.length > 0 || listener?.(progress) === true;
      } catch (error) {
        thrown.push(error);
        return true;
      }
    };
    try {
      const result = use(listener ? this.c.flex_js_progress() : 0);
      if (thrown.length) {
        throw thrown[0];
      }
      return result;
    } finally {
      this.#listener = outer;
    }
  }

  /**
   * Calls a function whose last parameter is its flex_error, and throws that.
   * @param {string} name
   * @param {Argument[]} args all but the error
   * @returns {number}
   */
  call(name, ...args) {
    const at = args.findIndex((argument) => typeof argument === "string");
    if (at >= 0) {
      return this.withString(String(args[at]), (address) =>
        this.call(name, ...args.slice(0, at), address, ...args.slice(at + 1)),
      );
    }
    return this.withStruct("flex_error", {}, (error) => {
      const result = Number(this.c[name](.../** @type {number[]} */ (args), error));
      if (result <= 0) {
        const { code, message, offset, ...cause } = this.layout.read("flex_error", error);
        if (code) {
          throw new FlexError(
            String(code),
            message,
            offset < 0 ? null : offset,
            splitArguments(cause),
          );
        }
      }
      return result;
    });
  }

  /** A call that fills a struct. @param {string} type @param {string} name @param {Argument[]} args */
  struct(type, name, ...args) {
    return this.withStruct(type, {}, (address) => {
      this.call(name, ...args, address);
      return this.layout.read(type, address);
    });
  }

  /**
   * A call that writes to the caller's buffer. Most answers fit at the first try.
   * @param {number} itemSize
   * @param {(address: number, capacity: number) => number} fill returns the count needed
   * @returns {ArrayBuffer}
   */
  items(itemSize, fill) {
    for (let capacity = 1024; ;) {
      const items = this.borrow(capacity * itemSize, (address) => {
        const count = fill(address, capacity);
        const fits = count < capacity;
        capacity = count + 1;
        return fits ? this.buffer.slice(address, address + count * itemSize) : null;
      });
      if (items) {
        return items;
      }
    }
  }

  /** @param {number} itemSize @param {string} name @param {Argument[]} args */
  list(itemSize, name, ...args) {
    return this.items(itemSize, (address, capacity) => this.call(name, ...args, address, capacity));
  }

  /** @param {string} name @param {Argument[]} args @returns {string} */
  string(name, ...args) {
    return new TextDecoder().decode(this.list(1, name, ...args));
  }

  /**
   * A call that gives a move or a pointer beside its return value.
   * @param {(address: number) => unknown} fill
   * @returns {bigint}
   */
  word(fill) {
    return this.withBytes(new BigUint64Array(1), (address) => {
      fill(address);
      return new DataView(this.buffer).getBigUint64(address, true);
    });
  }
}
