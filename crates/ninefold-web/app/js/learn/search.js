// Finding a technique by what people type.

/**
 * Letters and figures alone, with "colour" spelt one way.
 * @param {string} text
 */
const plain = (text) =>
  text
    .toLowerCase()
    .replaceAll("colour", "color")
    .replace(/[^a-z\d ]/g, "");

/**
 * Whether a text has every word of a query, whatever the hyphens, and in the singular.
 * @param {string} query
 * @param {string} text
 */
export function matches(query, text) {
  const searched = plain(text);
  const words = plain(query).split(" ");
  return words.every((word) => searched.includes(word.replace(/(?<=.{3})((?<=[hx])e)?s$/, "")));
}
