// Phrases, lists, times and days. All the boards of a document speak one language.

const MOST_LISTED = 6;

/** @type {Record<string, string>} */
let phrases = {};
let locale = "en-GB";

/** @param {Record<string, string>} words */
export function speak(words) {
  phrases = words;
  locale = words["locale.code"].replaceAll("_", "-");
}

/** @param {string} key @param {Record<string, string | number>} values */
export function say(key, values = {}) {
  return filled(phrases[key], values);
}

/** @param {string} template @param {Record<string, string | number>} values */
export function filled(template, values) {
  return template.replace(/\{(\w+)\}/g, (gap, name) => String(values[name] ?? gap));
}

/** `a, b and c`, or with "or". A long one is cut short. @param {string[]} items */
export function listing(items, conjunction = "and", most = MOST_LISTED) {
  const words = items.slice(0, most);
  if (items.length > most) words.push(say("list.more", { number: items.length - most }));
  const key = `list.${conjunction}`; // a phrase overrules the locale
  if (key in phrases && words.length > 1) {
    return say(key, { first: words.slice(0, -1).join(", "), last: words[words.length - 1] });
  }
  const type = conjunction === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat(locale, { type }).format(words);
}

/** @param {string} text @returns {string[]} */
export function cellsNamedIn(text) {
  return text.match(/r\d+c\d+/g) ?? [];
}

/** @param {string} text */
export function tileNamedIn(text) {
  return text.match(/\b\d+-\d+\b/)?.[0] ?? null;
}

/** @param {number} seconds */
export function clockText(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const text = rest.map((part) => `${part}`.padStart(2, "0")).join(":");
  return hours ? `${hours}:${text}` : text.replace(/^0/, "");
}

/** @param {string} day As 2027-01-04. @param {Intl.DateTimeFormatOptions} style */
export function dayText(day, style = { dateStyle: "long" }) {
  return new Date(day).toLocaleDateString(locale, { ...style, timeZone: "UTC" });
}

/** The visitor's own, as 2027-01-04. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
