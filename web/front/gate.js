// Asks once for the ID that every assignment of the course will use. Only an assignment's Python
// can judge it against the pattern, so the student is shown it, large, to confirm.
import { site } from "../runtime/site.js";
import { button, el, paint, say } from "./words.js";

/** @typedef {(student: string, onDevice: boolean) => void} SignIn */

const typed = { student: "", onDevice: false };

/**
 * @param {SignIn} signIn
 * @param {(student: string) => boolean} isKnown
 */
export function drawGate(signIn, isKnown) {
  const field = el("input", {
    ...{ id: "student-id", type: "text", dir: "ltr", maxlength: "200", enterkeyhint: "go" },
    ...{ autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" },
    "aria-describedby": "id-hint id-refusal",
  });
  const remember = el("input", { type: "checkbox" });
  [field.value, remember.checked] = [typed.student, typed.onDevice];
  field.oninput = () => (typed.student = field.value);
  remember.onchange = () => (typed.onDevice = remember.checked);

  function finish() {
    const { student, onDevice } = typed;
    Object.assign(typed, { student: "", onDevice: false });
    signIn(student.trim(), onDevice);
  }

  function start() {
    if (!typed.student.trim()) paint("id-refusal", say("page.id_missing"));
    else if (isKnown(typed.student.trim())) finish();
    else drawConfirmation(finish, () => drawGate(signIn, isKnown).focus());
  }

  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || event.repeat) return;
    event.preventDefault();
    start();
  };
  const example = site.assignment.idExample;
  const hint = `${say("course.id_hint")} ${example ? say("page.id_example", { example }) : ""}`;
  paint(
    "gate",
    el(
      "div",
      "card",
      el("label", { for: "student-id" }, say("page.student_id")),
      el("p", { class: "muted", id: "id-hint" }, hint),
      el("div", "entry", field, button("button primary", say("page.start"), start)),
      el("p", { id: "id-refusal", role: "alert" }),
      el("label", "remember", remember, say("page.remember")),
    ),
  );
  return field;
}

/**
 * @param {() => void} confirm
 * @param {() => void} change
 */
function drawConfirmation(confirm, change) {
  const yes = button("button primary", say("page.confirm"), confirm);
  yes.setAttribute("aria-describedby", "id-check");
  // A key that is still held, or the second half of a double tap, has confirmed nothing.
  yes.onkeydown = (event) => void (event.repeat && event.preventDefault());
  yes.onclick = (event) => void (event.detail > 1 || confirm());
  const question = el(
    "div",
    { id: "id-check" },
    el("h2", "", say("page.confirm_title")),
    el("p", "typed-id", el("bdi", "value", typed.student.trim())),
    el("p", "muted", say("page.confirm_why")),
  );
  const no = button("button", say("page.change_id"), change);
  paint("gate", el("div", "card", question, el("div", "buttons", yes, no)));
  yes.focus();
}
