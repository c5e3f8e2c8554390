/** KaTeX, set up only when a formula is first drawn: a stored view needs none, and shows sooner. */

/* global require -- the bundler turns it into a call that runs the module once */

export default {
  /** @param {unknown[]} given */
  render: (...given) => require("katex-proper").render(...given),
};
