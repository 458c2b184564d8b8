// Finding a link in text. Mail programs break a link into lines and write `&` as `&amp;`, and
// people write words after it.

/** Far more than any board or line of moves needs, and few enough to send to the server. */
export const MOST_CHARACTERS = 400;
export const TOO_LONG = "far too long; for large boards, use xgame analyze";
export const CUT_SHORT = "it was cut short";

/** A link with a version marks its own end. */
const VERSION = /(^|[#&;])(v|set)=/;
const UP_TO_LAST_VALUE = /^(.*[#&;])?(boards?|moves|line|at|computer|level|hints)=/;
const KEYWORDS = ["on", "off", "easy", "perfect", "mixed"];

/** @type {(word: string) => string} */
const withoutPunctuation = (word) => word.replace(/[\])"'”’….,;:!?]+$/, "");

/** @type {(fragment: string) => string} The link's fields, without the `#`. */
export function queryOf(fragment) {
  const text = fragment.slice(1).replace(/%2C/gi, ",");
  const words = text.split(/\s|%20|%0[9AD]/i).filter(Boolean);
  const query = VERSION.test(words.join("")) ? words.join("") : typedLinkIn(words);
  return query.replace(/&(amp;)+/gi, "&");
}

/** @type {(words: string[]) => string} Joins the words that belong to a link with no version. */
function typedLinkIn(words) {
  const otherAddress = words.findIndex((word, index) => index > 0 && /#|:\/\//.test(word));
  const candidates = otherAddress < 0 ? words : words.slice(0, otherAddress);
  const lastValueStart = candidates.join("").match(UP_TO_LAST_VALUE)?.[0].length ?? Infinity;
  let link = "";
  for (const [index, word] of candidates.entries()) {
    const isLast = index === candidates.length - 1;
    if (link.length >= lastValueStart && !continues(link.slice(lastValueStart), word, isLast))
      break;
    link += word;
  }
  return withoutPunctuation(link);
}

/** @type {(value: string, word: string, isLast: boolean) => boolean} For a link's last value. */
function continues(value, word, isLast) {
  if (KEYWORDS.some((keyword) => keyword !== value && keyword.startsWith(value))) return true;
  const piece = withoutPunctuation(word);
  const isAlike = [/^[-X,]+$/i, /^\d[-\d,]*$/].some((form) => form.test(value + piece));
  // A short word that more words follow starts a sentence or a signature: "3 of us", "-- Ada".
  return isAlike && (value.endsWith(",") || piece.length > 2 || isLast);
}

/**
 * @param {string} text Pasted, perhaps from a mail that wrapped it and quoted each line with `>`.
 * @returns {string | null} The part from `#` on, if the text has the link of a game or of a set.
 */
export function fragmentIn(text) {
  const spaced = text.replace(/[\s>]+/g, " ");
  const names = ["v=", "board=", "set=", "boards="].map((name) => [...name].join(" ?"));
  const field = spaced.search(new RegExp(`(^|[#&;]) ?(${names.join("|")})`));
  if (field < 0) return null;
  return `#${withoutPunctuation(queryOf(`#${spaced.slice(spaced.lastIndexOf("#", field) + 1)}`))}`;
}
