// Cutting a text wherever a mark starts or ends, since marks of several kinds may overlap.

// Each mark is [start, end, kind, strength]. Each stretch is [its text, the marks over it].
export function stretches(text, marks) {
  const edges = [...new Set([0, text.length, ...marks.flatMap(([start, end]) => [start, end])])]
    .filter((edge) => edge <= text.length).sort((a, b) => a - b);
  return edges.slice(1).map((end, at) => [
    text.slice(edges[at], end), marks.filter((mark) => mark[0] <= edges[at] && end <= mark[1]),
  ]);
}

// A text is a list of strings and [word, pull] pairs.
export const plainText = (text) => text.map((part) => (Array.isArray(part) ? part[0] : part)).join("");

// The words that speak for a date, as marks.
export function pullMarks(text) {
  const strongest = Math.max(...text.filter(Array.isArray).map(([, pull]) => Math.abs(pull)), 1e-9);
  let offset = 0;
  return text.flatMap((part) => {
    const [piece, pull] = Array.isArray(part) ? part : [part];
    offset += piece.length;
    if (pull === undefined) return [];
    return [[offset - piece.length, offset, pull < 0 ? "earlier" : "later", 0.15 + (0.4 * Math.abs(pull)) / strongest]];
  });
}
