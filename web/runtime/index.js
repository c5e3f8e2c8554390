/** Everything that the page asks of the runtime. */

export { applyUpdate, watchOffline } from "./offline.js";
export { startPython } from "./python.js";
export { lmsStudentId, reportScore } from "./scorm.js";
export { site } from "./site.js";
export { startUi } from "./ui.js";
