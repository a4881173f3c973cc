// Showing and finding text in any script. Users' text enters the document only as text nodes.

// element leaves out children that are false, null or undefined, and flattens lists of them.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) made.append(child);
  }
  return made;
}

// embedded returns the text of the page's data of that name.
const embedded = (name) => document.getElementById(`data-${name}`).textContent;

// isolated gives a text its own direction, whatever stands around it.
const isolated = (text) => element("bdi", {}, text);
const counted = (n) => n.toLocaleString("en");

const RTL_LETTER = "[\\u0590-\\u060b\\u060d-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const RTL_PHRASE = new RegExp(`(${RTL_LETTER}+(?:[ \\u200c\\u200d-]+${RTL_LETTER}+)*)`);

// prose sets an English sentence that cites right-to-left words. Without isolation a
// browser would join two of them, and turn round the arrow or the comma between.
const prose = (text) => text.split(RTL_PHRASE).map((part, i) => (i % 2 ? isolated(part) : part));

// Letters that keyboards and orthographies exchange, with the one that stands for each group.
const ALIKE = { "ى": "ي", "ی": "ي", "ې": "ي", "ے": "ي", "ک": "ك", "ة": "ه", "ە": "ه", "ہ": "ه", "ھ": "ه", "ٱ": "ا", "ς": "σ", "ı": "i" };
const ALIKE_LETTER = new RegExp(`[${Object.keys(ALIKE).join("")}]`, "g");
// Accents, Hebrew and Arabic vowel points, apostrophes, and what is unseen or only stretches
// a word. The vowel signs of other scripts are letters, and stay.
const IGNORED = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u0640\u064b-\u065f\u0670'\u2018\u2019\u02bb\u02bc\u00ad\u200b-\u200f]/g;

// fold makes the ways of typing a word the same.
const fold = (text) => text.normalize("NFKD").toLowerCase().replace(IGNORED, "").replace(ALIKE_LETTER, (letter) => ALIKE[letter]);

// parseSearch cuts a search into folded terms. One that compares a column among names,
// as in "probability > 0,9", also has its column, operator and value, and for a number its bound.
function parseSearch(search, names) {
  const joined = fold(search).replaceAll("≥", ">=").replaceAll("≤", "<=")
    .replace(/ *([<>]=?) */g, "$1").replace(/ += */g, "=").replace(/(\d) +%/g, "$1%");
  return joined.split(/\s+/).filter(Boolean).map((text) => {
    const [, name, operator, value] = text.match(/^([^=<>]+)([<>]=?|=)(.*)$/) ?? [];
    const column = names.map(fold).indexOf(name);
    if (column < 0) return { text };
    return { text, column, operator, value, bound: parseFloat(value.replace(",", ".")) / (value.endsWith("%") ? 100 : 1) };
  });
}

const COMPARE = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, "=": (a, b) => a === b, ">=": (a, b) => a >= b, ">": (a, b) => a > b };
