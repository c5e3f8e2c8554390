// Shows the class's report, the very file that is downloaded, in a frame with no origin.

const POLICY =
  "default-src 'none'; script-src data:; style-src 'unsafe-inline'; img-src data:; font-src data:";

/**
 * @param {Element} place
 * @param {string} html
 */
export function showReport(place, html) {
  // A frame inherits the desk's policy, which allows no inline script, and the desk's address.
  const adapted = html
    .replace(/(http-equiv="Content-Security-Policy" content=")[^"]*/, `$1${POLICY}`)
    .replace(/<script>(.*?)<\/script>/gs, (_, code) => `<script src="${address(code)}"></script>`)
    .replace(/(<a [^<>]*href=")#/g, "$1about:srcdoc#");
  const frame = document.createElement("iframe");
  frame.title = "Report on the class";
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = adapted;
  place.replaceChildren(frame);
}

/** @param {string} code */
const address = (code) => `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;
