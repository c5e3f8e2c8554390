/**
 * WebAssembly reaches beyond its memory only through the functions that it imports. A few of those
 * leave no trace. Every other one is a door, and we hear of it before it opens.
 */

const O_CHANGES = 0o100 | 0o1000; // creating, or emptying
const [F_GETFD, F_GETFL] = [1, 3];
const TERMINAL_QUERIES = [0x5401, 0x5413]; // its settings, and its size
// Deno refuses a connection at once, but a browser only later, and a script would think it made.
const CONNECTING = new Set(["__syscall_connect", "__syscall_sendto"]);
const EHOSTUNREACH = 23;

const HARMLESS = new RegExp(
  `^(${[
    "invoke_\\w+",
    "emscripten_(get_now|date_now|get_heap_max)|clock_(time|res)_get|random_get",
    "can_run_sync_js", // `time.sleep` asks
    "_Py_CheckEmscriptenSignals_Helper",
    "_(tzset|localtime|gmtime|mktime)_js",
    "fd_(read|pread|seek|close|fdstat_get)",
    "__syscall_([fl]?stat64|newfstatat|faccessat|getcwd|getdents64|readlinkat)",
  ].join("|")})$`,
);

/**
 * @param {Record<string, any>} imports changed in place, so that a wheel's compiled code gets them too
 * @param {object} keeper
 * @param {(size: number) => boolean} keeper.mayGrowTo
 * @param {(descriptor: number) => boolean} keeper.isDevice what is written to one is not kept
 * @param {(door: string) => unknown} keeper.opened
 */
export function watchDoors(imports, { mayGrowTo, isDevice, opened }) {
  /** @type {Record<string, (...values: number[]) => boolean>} */
  const harmlessIf = {
    fd_write: isDevice,
    __syscall_openat: (_folder, _path, flags) => (flags & O_CHANGES) === 0,
    __syscall_fcntl64: (descriptor, verb) => descriptor > 2 || (verb >= F_GETFD && verb <= F_GETFL),
    __syscall_ioctl: (descriptor, verb) => descriptor > 2 || TERMINAL_QUERIES.includes(verb),
  };
  for (const [name, real] of Object.entries(imports)) {
    if (typeof real !== "function" || HARMLESS.test(name)) continue;
    const isHarmless = harmlessIf[name];
    /** @param {number[]} values */
    const door = (...values) => {
      if (!isHarmless?.(...values)) opened(name);
      return CONNECTING.has(name) ? -EHOSTUNREACH : real(...values);
    };
    const grow = (/** @type {number} */ size) => mayGrowTo(size >>> 0) && real(size);
    // Emscripten links a wheel's code by the signature that each function carries.
    imports[name] = Object.assign(name === "emscripten_resize_heap" ? grow : door, real);
  }
}
