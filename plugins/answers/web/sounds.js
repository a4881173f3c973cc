// A donor's sound changes, counted in the loans whose etymon is likely, so that each can be followed to its words.

// A change is regular if this many stems show it, and this share of those with its sound or, for an
// insertion, of all the loans. Any other outcome is an exception.
const REGULAR_STEMS = 2, REGULAR_SHARE = 0.15, INSERTED_SHARE = 0.04;

const sound = (text) => element("span", { className: "ipa" }, text);

// outcomesOf returns, for each sound of the donor, what it becomes and in which stems, the commonest first.
function outcomesOf(loans) {
  const sounds = new Map();
  for (const row of loans) {
    const edits = editsOf(app.words.alignmentOf(row)).filter((edit) => !edit.affix);
    edits.forEach((edit, place) => {
      if (!sounds.has(edit.from)) sounds.set(edit.from, new Map());
      const outcomes = sounds.get(edit.from);
      if (!outcomes.has(edit.to)) outcomes.set(edit.to, { ...edit, rows: [], cases: 0, first: 0, last: 0 });
      const outcome = outcomes.get(edit.to);
      if (outcome.rows.at(-1) !== row) outcome.rows.push(row);
      outcome.cases++;
      outcome.first += place === 0;
      outcome.last += place === edits.length - 1;
    });
  }
  return [...sounds.values()].map((outcomes) => [...outcomes.values()].sort((a, b) => b.rows.length - a.rows.length));
}

function inWords({ from, to, cases, first, last }) {
  const MOSTLY = 0.8;
  const where = last >= MOSTLY * cases ? " at the end" : first >= MOSTLY * cases ? " at the start" : "";
  if (from === NOTHING) return [sound(to), " is added", where];
  return [sound(from), to === NOTHING ? " is lost" : [" becomes ", sound(to)], where];
}

function changesOf(donor) {
  const EXAMPLES = 3, EXCEPTIONS = 3, { words } = app;
  const loans = surest(words.rows.filter((row) => words.head[row] === row && words.originOf(row) === donor && words.surenessOf(row) >= LIKELY && words.alignmentOf(row)));
  const changes = [], kept = [];
  for (const outcomes of outcomesOf(loans)) {
    const inserted = outcomes[0].from === NOTHING;
    const total = inserted ? loans.length : outcomes.reduce((sum, { rows }) => sum + rows.length, 0);
    const isRegular = ({ rows }) => rows.length >= Math.max(REGULAR_STEMS, (inserted ? INSERTED_SHARE : REGULAR_SHARE) * total);
    const regular = outcomes.filter((outcome) => isChange(outcome) && isRegular(outcome));
    const exceptions = inserted ? [] : outcomes.filter((outcome) => !regular.includes(outcome));
    if (regular.length) changes.push({ regular, exceptions, total });
    else if (outcomes[0].from === outcomes[0].to) kept.push(outcomes[0].from);
  }
  changes.sort((a, b) => b.regular[0].rows.length - a.regular[0].rows.length);

  const toWords = ({ text }, ...children) => link({ view: "words", origin: donor, change: text }, ...children);
  const exception = (outcome) => element("span", { className: "exception" },
    toWords(outcome, outcome.to === NOTHING ? "lost" : outcome.to === outcome.from ? "kept" : sound(outcome.to), ` in ${counted(outcome.rows.length)}`), ", as in ", borrowing(outcome.rows[0]));
  const lines = ({ regular, exceptions, total }) => regular.map((outcome, i) => element("tr", {},
    td("change", toWords(outcome, inWords(outcome))),
    td("number", counted(outcome.rows.length), element("span", { className: "quiet" }, ` of ${counted(total)}`)),
    td("examples", listed(outcome.rows.slice(0, EXAMPLES).map(borrowing), " "),
      i === regular.length - 1 && exceptions.length > 0 && element("div", { className: "exceptions quiet" }, "Otherwise ", listed(exceptions.slice(0, EXCEPTIONS).map(exception), "; ")))));
  return element("article", {},
    element("h3", {}, `From ${words.nameOf(donor)} to ${words.recipient}`, element("span", { className: "quiet" }, `in ${plural(loans.length, "loan")} with a likely etymon`)),
    changes.length ? table("changes stacked", [th("Change"), th("Loans", "number"), th("Examples and exceptions", "examples")], changes.map(lines)) : element("p", {}, "No change comes often enough to be called regular."),
    kept.length > 0 && element("p", { className: "kept" }, "These sounds are usually kept: ", listed(kept.sort().map(sound), " ")));
}

app.views.sounds = {
  title: "Sound changes",
  draw({ origin }) {
    const donors = app.words.origins().filter(([code]) => isLoan(code) && code !== OTHER);
    if (donors.length === 0) return { content: element("p", {}, "No word has been traced to a donor.") };
    const [chosen] = donors.find(([code]) => code === origin) ?? donors[0];
    const buttons = donors.map(([code]) => element("button", { ariaPressed: code === chosen, onclick: () => refine({ origin: code }) }, originTag(code)));
    return {
      content: [element("div", { className: "facet" }, buttons), changesOf(chosen)],
      focus: origin && buttons.find((button) => button.ariaPressed === "true"),
    };
  },
};

