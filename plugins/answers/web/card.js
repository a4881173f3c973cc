// All that is known of one word.

// alignment sets the donor's sounds above the word's, in columns.
function alignment({ origin, alignment: text }) {
  const edits = editsOf(text ?? "");
  const cell = (edit, side) => element("td", { className: edit.affix ? "affix" : isChange(edit) ? "changed" : "", title: edit[side] === OPEN_VOWEL ? "A vowel that the spelling does not show" : "" },
    edit[side] === NOTHING ? "–" : edit[side]);
  const line = (name, side) => element("tr", {}, element("th", { scope: "row" }, name), edits.map((edit) => cell(edit, side)));
  return edits.length > 0 && element("div", { className: "scroll" },
    element("table", { className: `alignment ipa ${app.words.toneOf(origin)}` }, line(app.words.nameOf(origin), "from"), line(app.words.recipient, "to")));
}

const cited = ({ origin, etymon, gloss }) => [originTag(origin), etymon && [" ", element("bdi", { className: "etymon" }, etymon), " ", quoted(gloss)]];

function heading(row) {
  const { words } = app, card = words.cardOf(row);
  const facts = [
    words.roman[row] && element("i", {}, words.roman[row]), quoted(words.meaning[row]), words.stem[row] && ["stem ", isolated(words.stem[row])],
    card.name && "a name", words.count[row] > 0 && `seen ${{ 1: "once", 2: "twice" }[words.count[row]] ?? plural(words.count[row], "time")}`,
  ];
  return element("div", { className: "headword" }, element("h2", {}, isolated(words.word[row])), element("p", { className: "quiet" }, listed(facts.filter(Boolean), " · ")));
}

// verdict gives the answer, its reason, and the three probabilities.
function verdict(row) {
  const { words } = app, source = words.sourceOf(row), card = words.cardOf(row), head = words.head[row];
  const gauge = (label, share, tone) => element("div", {}, element("dt", {}, label), element("dd", {}, percent(share), bar([{ share, tone }])));
  const tone = isLoan(source.origin) ? words.toneOf(source.origin) : "t6";
  const isDecided = words.decisions.has(head) && !(words.labelled[row] && words.origin[row] === source.origin);
  return [
    element("p", { className: "verdict" }, cited(source)),
    element("p", { className: "reason" }, isDecided ? "This is your decision." : prose(card.reason)),
    STATES.changed.has(words, row) && element("p", { className: "notice" }, `Before relearning, the answer was: ${words.nameOf(words.earlier.get(head))}.`),
    words.isOpen(row) && element("dl", { className: "gauges" },
      gauge("Borrowed", words.loan[row], tone),
      card.donor > 0 && gauge(source.origin === OTHER ? "If so, from another language" : `If so, from ${words.nameOf(source.origin)}`, card.donor, tone),
      words.traced[row] > 0 && gauge("If so, from this word", words.traced[row], tone)),
    alignment(source),
    editsOf(source.alignment).some(({ from }) => from === OPEN_VOWEL) && element("p", { className: "key quiet" }, `${OPEN_VOWEL} is a vowel that the spelling does not show.`),
  ];
}

function example(row) {
  const sentence = app.words.cardOf(row).example, word = app.words.word[row];
  const at = sentence.toLowerCase().indexOf(word.toLowerCase());
  const parts = at < 0 ? sentence : [sentence.slice(0, at), element("mark", {}, sentence.slice(at, at + word.length)), sentence.slice(at + word.length)];
  return sentence !== "" && element("blockquote", { dir: "auto" }, parts);
}

// rivals returns the candidates other than the answer.
function rivals(row) {
  const { origin, etymon } = app.words.sourceOf(row);
  return app.words.cardOf(row).candidates.filter((c) => c.origin !== origin || c.etymon !== etymon);
}

const candidate = (c) => [element("span", { className: "cited" }, cited(c)), c.p !== undefined && element("span", { className: "chance" }, percent(Math.max(c.p, 0.001)))];

function relativesOf(row) {
  const MOST = 8, { forms, doublets, derived } = app.words.relatives(row);
  const line = (label, rows) => rows.length > 0 && element("p", {}, element("span", { className: "quiet" }, `${label}: `),
    listed(rows.slice(0, MOST).map(wordLink)), rows.length > MOST && ` and ${counted(rows.length - MOST)} more`);
  const lines = [line("Other forms", forms), line("From the same etymon", doublets), line("Perhaps built on the same stem", derived)].filter(Boolean);
  return lines.length > 0 && element("section", { className: "relatives" }, element("h3", {}, "Relatives"), lines);
}

function cardOf(row) {
  const others = rivals(row);
  return element("article", { className: "card", tabIndex: -1 }, heading(row), verdict(row), example(row),
    app.editor?.cardControls(row),
    others.length > 0 && element("section", {}, element("h3", {}, app.words.etymonOf(row) ? "Other candidates" : "Candidates"),
      element("ol", { className: "candidates" }, others.map((c) => element("li", {}, element("p", {}, candidate(c)), alignment(c))))),
    relativesOf(row));
}

