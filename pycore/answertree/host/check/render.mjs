// Reads {katex, options, macros, formulas: [[tex, display]]}; writes why each is refused, or "".
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const request = JSON.parse(readFileSync(0, "utf8"));
const katex = createRequire(import.meta.url)(request.katex);
console.warn = () => {};

const refusals = request.formulas.map(([tex, displayMode]) => {
  try {
    katex.renderToString(tex, { ...request.options, displayMode, macros: { ...request.macros } });
    return "";
  } catch (error) {
    return error.rawMessage ?? error.message;
  }
});
console.log(`\n${JSON.stringify(refusals)}`);
