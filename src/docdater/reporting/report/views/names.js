// Years, days and numbers as a sentence gives them.

export const MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August",
  "September", "October", "November", "December"];

export const yearName = (year) => (year < 0 ? `${-year} BCE` : `${year}`);

// From a day as the server sorts it, such as 18591118.
export function dayName(order) {
  const year = Math.floor(order / 10000);
  const rest = order - year * 10000;
  return `${rest % 100} ${MONTHS[Math.floor(rest / 100) - 1]} ${yearName(year)}`;
}

export function spanName(first, last) {
  if (first === last) return yearName(first);
  if (last < 0) return `${-first}–${-last} BCE`;
  return `${yearName(first)}–${last}${first < 0 ? " CE" : ""}`;
}

// No chance is rounded to certainty, or to nothing.
export function percent(share) {
  if (share < 0.005) return "under 1%";
  return share > 0.995 ? "over 99%" : `${Math.round(share * 100)}%`;
}

export const levelName = (level) => `${+(level * 100).toFixed(1)}%`;
export const numeral = (count) => Math.round(count).toLocaleString("en");
export const counted = (count, noun) => `${numeral(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
