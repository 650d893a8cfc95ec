import { useRules } from "../../src/docdater/reporting/report/views/rules.js";

useRules({
  shows: { all: { statuses: [], flags: [] }, open: { statuses: ["undated", "vague"], flags: [] }, warned: { statuses: [], flags: ["warning"] } },
  chances: { sure: ["Sure", 0.8, 2], likely: ["Likely", 0.4, 0.8], unsure: ["Unsure", 0, 0.4] },
  letters: { "ß": "ss", "ł": "l", "ς": "σ" },
  rowsAPage: 2,
  commonValues: 3,
});
