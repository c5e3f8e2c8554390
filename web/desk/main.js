// Starts the desk: the stored work, the UI and the worker, side by side.
import { applyUpdate, watchOffline } from "../runtime/offline.js";
import { startUi } from "../runtime/ui.js";
import { offer, post } from "./bridge.js";
import "./editor/index.js";
import "./grading/index.js";
import { resume } from "./keeping/choosing.js";
import "./keeping/index.js";
import { watchPython } from "./runtime/index.js";
import { watchScreen } from "./screen.js";

watchScreen();
watchPython((python) => post({ type: "desk.python", ...python }));
watchOffline((offline) => post({ type: "desk.offline", ...offline }));
offer({ applyUpdate });
void resume();
startUi().catch((error) => {
  console.error(error);
  const text = "The desk could not start. Check the connection, then load the page again.";
  const alert = Object.assign(document.createElement("p"), { className: "starting", role: "alert" });
  alert.append(`${text} Your stored work is untouched.`);
  document.getElementById("panels")?.replaceChildren(alert);
});
