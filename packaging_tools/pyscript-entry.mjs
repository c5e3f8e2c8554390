// PyScript as a site carries it. Its one hook for workers, which we do not start, is compiled
// with `Function`; without that hook, the page's policy can forbid evaluating text.
import { hooks } from "@pyscript/core";

hooks.worker.onBeforeRunAsync.clear();

export { hooks };
