// A deadline, in the reader's own zone and way of writing dates.

/**
 * @param {string} due ISO 8601. Without an offset it reads the same everywhere, and names no zone.
 * @returns {{when: string, past: boolean}}
 */
export function describeDue(due) {
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((wish) => wish.split("-")[0] === lang) ?? lang;
  const [, time] = due.split("T");
  const moment = new Date(time ? due : `${due}T23:59:59`);
  const format = new Intl.DateTimeFormat(locale, {
    ...{ weekday: "short", day: "numeric", month: "short", year: "numeric" },
    ...(time ? { hour: "numeric", minute: "2-digit" } : {}),
    ...(/[+-]/.test(time ?? "") ? { timeZoneName: "short" } : {}),
  });
  return { when: format.format(moment), past: moment.getTime() < Date.now() };
}
