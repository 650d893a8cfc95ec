// The filters and thresholds, as the server or the report gives them. None is set here.

export const rules = { shows: {}, chances: {}, letters: {}, rowsAPage: 1, commonValues: 0 };

export const useRules = (given) => Object.assign(rules, given);

// "sure", "likely" or "unsure".
export const bandOf = (chance) =>
  Object.keys(rules.chances).find((name) => rules.chances[name][1] <= chance && chance < rules.chances[name][2]);

export function isShown(name, row) {
  const { statuses = [], flags = [] } = rules.shows[name] ?? {};
  return !(statuses.length + flags.length) || statuses.includes(row.status) || flags.some((flag) => row[flag]);
}

export const showChoices = (names = Object.keys(rules.shows)) => names.map((name) => [name, rules.shows[name].label]);
export const chanceChoices = () => [["any", "Any"], ...Object.entries(rules.chances).map(([name, [label]]) => [name, label])];
