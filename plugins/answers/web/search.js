// Finding the words of a view.

// Finder holds the words' texts as they are compared. It folds them while the page is idle.
class Finder {
  static BATCH = 2000;
  spellings = [];
  texts = [];

  constructor(words) {
    this.words = words;
    const prepare = () => {
      if (this.foldMore()) setTimeout(prepare);
    };
    setTimeout(prepare);
  }

  // Each spelling stands between tabs, so that a whole word and the start of one can be told.
  foldMore() {
    const { word, roman, stem, etymon, meaning, gloss } = this.words;
    const rows = this.words.rows.slice(this.texts.length, this.texts.length + Finder.BATCH);
    const folded = (cells) => (rows.length ? fold(rows.map((row) => `\t${cells(row).join("\t").replaceAll("\n", " ")}\t`).join("\n")).split("\n") : []);
    this.spellings.push(...folded((row) => [word[row], roman[row]]));
    this.texts.push(...folded((row) => [stem[row], etymon[row], meaning[row], gloss[row]]));
    return this.texts.length < word.length;
  }

  // test reads a term of parseSearch. A star in it stands for any letters of the word.
  test({ text, column, operator, value, bound }, columns) {
    if (column !== undefined) {
      const { cell, numeric } = columns[column];
      if (numeric) return (row) => COMPARE[operator](cell(row), bound);
      const answers = new Map();
      return (row) => {
        const content = cell(row);
        if (!answers.has(content)) answers.set(content, fold(content).split("\t").includes(value));
        return answers.get(content);
      };
    }
    if (!text.includes("*")) return (row) => this.spellings[row].includes(text) || this.texts[row].includes(text);
    const pattern = new RegExp(`\t${text.split(/\*+/).map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&")).join("[^\t]*")}\t`);
    return (row) => pattern.test(this.spellings[row]);
  }

  // search keeps the rows that match. The word as it was typed comes first, then its other spellings,
  // words with just that etymon or meaning, words that begin so, and the rest.
  search(rows, query) {
    const { words } = this;
    const columns = [
      { name: "probability", numeric: true, cell: (row) => words.probabilityOf(row) },
      { name: "loan", numeric: true, cell: (row) => words.loanOf(row) },
      { name: "count", numeric: true, cell: (row) => words.count[row] },
      { name: "origin", cell: (row) => `${words.originOf(row)}\t${words.nameOf(words.originOf(row)).replaceAll(" ", "\t")}` },
      { name: "etymon", cell: (row) => words.etymonOf(row) },
      { name: "meaning", cell: (row) => words.meaning[row] },
      { name: "word", cell: (row) => words.word[row] },
    ];
    const terms = parseSearch(query, columns.map(({ name }) => name));
    if (terms.length === 0) return rows;
    while (this.foldMore());
    for (const term of terms) rows = rows.filter(this.test(term, columns));
    const phrase = terms.filter((term) => term.column === undefined).map((term) => term.text).join(" ");
    if (!phrase) return rows;
    const typed = query.trim(), whole = `\t${phrase}\t`, start = `\t${phrase}`, ranks = [[], [], [], [], [], []];
    for (const row of rows) {
      const spelling = this.spellings[row];
      const rank = words.word[row] === typed ? 0 : spelling.includes(whole) ? 1 : this.texts[row].includes(whole) ? 2 : spelling.includes(start) ? 3 : spelling.includes(phrase) ? 4 : 5;
      ranks[rank].push(row);
    }
    return [].concat(...ranks);
  }
}

// STATES are the kinds of word that a list can be limited to.
const STATES = {
  doubtful: { title: "Doubtful", has: (words, row) => words.isOpen(row) && words.probability[row] < SURE },
  reviewed: { title: "Reviewed", has: (words, row) => words.isReviewed(row) },
  changed: { title: "Changed by relearning", has: (words, row) => words.earlier.has(words.head[row]) && !words.isReviewed(row) },
};

// select returns the rows of a view.
function select({ origin, field, change, state, q = "", sort = "" }) {
  const { words } = app;
  let { rows } = words;
  if (origin) rows = rows.filter((row) => words.originOf(row) === origin);
  if (field) rows = rows.filter((row) => words.fields[words.field[row]] === field);
  if (change) rows = rows.filter((row) => ` ${words.alignmentOf(row)} `.includes(` ${change} `) && words.surenessOf(row) >= LIKELY);
  if (Object.hasOwn(STATES, state)) rows = rows.filter((row) => STATES[state].has(words, row));
  rows = app.finder.search(rows, q);

  const order = COLUMNS.find(({ name }) => name === sort.replace("-", ""));
  if (!order) return rows;
  const sign = sort.startsWith("-") ? -1 : 1, values = [];
  for (const row of rows) values[row] = order.value(words, row);
  const compare = order.numeric ? (a, b) => a - b : new Intl.Collator().compare;
  return rows.toSorted((a, b) => (values[a] === "") - (values[b] === "") || sign * compare(values[a], values[b]));
}

