// A source map of a JSON text: the span of each value. Validation is left to the engine.

/** @typedef {{ start: number, end: number }} Span */
/** @typedef {Span & { key?: Span, children: Map<string, Place> }} Place A list's keys are "0", "1" and so on. */
/** @typedef {{ root?: Place, broken?: Span }} Outline */

/** A string, closed or not; a mark of punctuation; or any other run of characters. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}[\],:]|[^\s{}[\],:"]+/g;
const MOST_DEPTH = 64;

class Scanner {
  #tokens;
  /** The token that comes next. At the end it is empty, and has the span of the last. */
  token = { text: "", start: 0, end: 0 };

  /** @param {string} text */
  constructor(text) {
    this.#tokens = text.matchAll(TOKEN);
    this.#advance();
  }

  /**
   * @param {number} depth
   * @returns {Place}
   */
  value(depth) {
    const { text, start, end } = this.token;
    const place = { start, end, children: new Map() };
    if (depth > MOST_DEPTH) throw new SyntaxError();
    if (this.#take("{")) place.end = this.#members(place, "}", depth);
    else if (this.#take("[")) place.end = this.#members(place, "]", depth);
    else {
      JSON.parse(text);
      this.#advance();
    }
    return place;
  }

  /**
   * @param {Place} parent
   * @param {string} closer
   * @param {number} depth
   * @returns {number} Where the parent ends.
   */
  #members({ children }, closer, depth) {
    while (this.token.text !== closer) {
      if (children.size > 0 && !this.#take(",")) throw new SyntaxError();
      if (closer === "]") children.set(String(children.size), this.value(depth + 1));
      else {
        const [key, name] = [this.token, JSON.parse(this.token.text)];
        if (typeof name !== "string" || children.has(name)) throw new SyntaxError();
        this.#advance();
        if (!this.#take(":")) throw new SyntaxError();
        children.set(name, { ...this.value(depth + 1), key });
      }
    }
    const { end } = this.token;
    this.#advance();
    return end;
  }

  /** @param {string} text */
  #take(text) {
    const isThere = this.token.text === text;
    if (isThere) this.#advance();
    return isThere;
  }

  #advance() {
    const { value } = this.#tokens.next();
    this.token = value
      ? { text: value[0], start: value.index, end: value.index + value[0].length }
      : { ...this.token, text: "" };
  }
}

/**
 * The places in a JSON object, or the token at which it breaks. Any other text has neither.
 * @param {string} text
 * @returns {Outline}
 */
export function outlineOf(text) {
  const scanner = new Scanner(text);
  if (scanner.token.text !== "{") return {};
  try {
    const root = scanner.value(0);
    return scanner.token.text ? { broken: scanner.token } : { root };
  } catch {
    return { broken: scanner.token };
  }
}

/**
 * The items of a list at the top of the document, such as `rules`.
 * @param {Outline} outline
 * @param {string} key
 */
export const itemsOf = ({ root }, key) => [...(root?.children.get(key)?.children.values() ?? [])];

/**
 * The part of the text that the engine's complaint is about.
 * @param {string} text
 * @param {import("#api").Fault} fault
 * @returns {Span}
 */
export function spanOfFault(text, { path, cause, fix, line = 1 }) {
  const { root, broken } = outlineOf(text);
  if (broken) return broken;
  if (!root) {
    const lines = text.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    return { start: end - lines[lines.length - 1].length, end };
  }
  let place = root;
  for (const key of path?.match(/[^.[\]]+/g) ?? []) place = place.children.get(key) ?? place;
  // An unknown or a misspelt key is quoted, under the path of its object.
  const quoted = cause.match(/unknown key "(.*?)"/) ?? fix?.match(/^is "(.*?)"/);
  const culprit = quoted && place.children.get(quoted[1])?.key;
  if (culprit) return culprit;
  const isTall = text.slice(place.start, place.end).includes("\n");
  return isTall ? (place.key ?? { start: place.start, end: place.start + 1 }) : place;
}
