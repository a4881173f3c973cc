// The words and their answers. A word is known by its row in the index, whose columns index.go describes.

const NATIVE = "native", OTHER = "other", UNKNOWN = "unknown";
const TONES = [0, 1, 2, 3, 4, 5, 7];
// An answer below this probability is called doubtful.
const SURE = 0.8;
// An etymon counts as evidence, and is accepted unseen, only from this probability up.
const LIKELY = 0.5;
const NOTHING = "∅", OPEN_VOWEL = "V";

const isLoan = (origin) => origin !== NATIVE && origin !== UNKNOWN;
const keyOf = (stem, meaning) => `${stem}\t${meaning}`;

function tally(items, keyOfItem) {
  const counts = new Map();
  for (const item of items) {
    const key = keyOfItem(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

// editsOf reads an alignment such as "ki+ q>k V>a b ∅>i". An affix has no sound in the donor's word.
function editsOf(alignment) {
  return alignment.split(" ").filter(Boolean).map((text) => {
    const [from, to = from] = text.split(">");
    return text.includes("+") ? { text, from: "", to: text.replace("+", "-"), affix: true } : { text, from, to };
  });
}

// A vowel that the donor does not write may have been any, so it shows no change.
const isChange = ({ from, to, affix }) => !affix && from !== to && from !== OPEN_VOWEL;

class Vocabulary {
  // Decisions stand in place of the model's answers, by the head of their stem.
  decisions = new Map();
  // Earlier has the first origin that this page showed, for each head that relearning has changed.
  earlier = new Map();

  // Cards is a function, as their text is long and may never be needed.
  constructor(index, cards) {
    Object.assign(this, index);
    this.readCards = cards;
    this.rows = Array.from(this.word.keys());
  }

  stemOf(row) { return this.stem[row] || this.word[row]; }
  keyOf(row) { return keyOf(this.stemOf(row), this.meaning[row]); }
  nameOf(origin) { return this.names[origin] ?? origin; }
  // originNamed leaves a name that this page does not know for the server to read.
  originNamed(name) { return Object.keys(this.names).find((origin) => fold(this.names[origin]) === fold(name)) ?? name; }
  isReviewed(row) { return this.labelled[row] || this.decisions.has(this.head[row]); }
  isOpen(row) { return !this.isReviewed(row) && this.origin[row] !== UNKNOWN; }
  originOf(row) { return this.decisions.get(this.head[row])?.origin ?? this.origin[row]; }
  probabilityOf(row) { return this.isReviewed(row) ? 1 : this.probability[row]; }
  loanOf(row) { return this.isReviewed(row) ? Number(isLoan(this.originOf(row))) : this.loan[row]; }

  toneOf(origin) {
    const place = this.donors.indexOf(origin);
    return place >= 0 ? `t${TONES[place % TONES.length]}` : isLoan(origin) ? "t6" : origin;
  }

  // sourceOf returns a word's origin and etymon, with the etymon's gloss and alignment if they are known.
  sourceOf(row) {
    const source = { origin: this.origin[row], etymon: this.etymon[row], gloss: this.gloss[row], alignment: this.alignment[row] };
    const { origin, etymon } = this.decisions.get(this.head[row]) ?? source;
    if (origin === source.origin && etymon === source.etymon) return source;
    const listed = etymon && this.cardOf(row).candidates.find((c) => c.origin === origin && c.etymon === etymon);
    return { gloss: "", alignment: "", ...listed, origin, etymon };
  }

  etymonOf(row) { return this.decisions.get(this.head[row])?.etymon ?? this.etymon[row]; }
  likelyEtymon(row) { return this.traced[row] >= LIKELY ? this.etymon[row] : ""; }
  // surenessOf is the probability of origin and etymon together.
  surenessOf(row) {
    if (this.decisions.get(this.head[row])?.etymon) return 1;
    return this.probabilityOf(row) * (this.etymon[row] ? this.traced[row] : 1);
  }

  alignmentOf(row) { return this.decisions.has(this.head[row]) ? this.sourceOf(row).alignment : this.alignment[row]; }

  cardOf(row) {
    this.cards ??= this.readCards().split("\n");
    return { reason: "", example: "", candidates: [], ...JSON.parse(this.cards[this.head[row]]), ...JSON.parse(this.cards[row]) };
  }

  hasRowsOf(other) {
    return other === this || (other.word.length === this.word.length && other.word.every((word, row) => word === this.word[row]));
  }

  // find returns the row of a word, or -1.
  find(word, meaning) {
    let row = this.word.indexOf(word);
    while (row >= 0 && this.meaning[row] !== meaning) row = this.word.indexOf(word, row + 1);
    return row;
  }

  // origins counts the words of each: the donors with most loans first, and then what is not a donor.
  origins(rows = this.rows) {
    const rank = (origin) => [OTHER, NATIVE, UNKNOWN].indexOf(origin);
    return [...tally(rows, (row) => this.originOf(row))].sort((a, b) => rank(a[0]) - rank(b[0]) || b[1] - a[1]);
  }

  // relatives returns a word's other forms, the stems with the same etymon, and those that it
  // is part of or that are part of it. A shorter overlap than four letters is mostly chance.
  relatives(row) {
    const SHORTEST = 4, head = this.head[row], stem = this.stemOf(row), etymon = this.etymonOf(row), origin = this.originOf(row);
    const found = { forms: [], doublets: [], derived: [] };
    for (const other of this.rows) {
      if (this.head[other] === head) {
        if (this.word[other] !== this.word[row]) found.forms.push(other);
        continue;
      }
      if (this.head[other] !== other) continue;
      const form = this.stemOf(other);
      if (etymon && this.etymonOf(other) === etymon && this.originOf(other) === origin) found.doublets.push(other);
      else if (Math.min(form.length, stem.length) >= SHORTEST && (form.includes(stem) || stem.includes(form))) found.derived.push(other);
    }
    return found;
  }
}

