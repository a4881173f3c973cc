// The list of words, with the card of one beside it. Only a page of rows is in the document, except on paper.

const PAGE_ROWS = 50;

const COLUMNS = [
  { name: "word", title: "Word", value: (words, row) => words.word[row] },
  { name: "meaning", title: "Meaning", value: (words, row) => words.meaning[row] },
  { name: "origin", title: "Origin", value: (words, row) => words.nameOf(words.originOf(row)) },
  { name: "etymon", title: "Etymon", value: (words, row) => words.etymonOf(row) },
  { name: "count", title: "Count", numeric: true, value: (words, row) => words.count[row] },
  { name: "probability", title: "Probability", numeric: true, value: (words, row) => words.probabilityOf(row) },
];

// selectionTable has the headings of a table of labels, so it can be corrected and given back.
function selectionTable(rows) {
  const { words } = app;
  return [["word", "meaning", "origin", "language", "etymon", "etymon's gloss", "probability", "reason"], ...rows.map((row) => {
    const { origin, etymon, gloss } = words.sourceOf(row);
    const reason = words.decisions.has(words.head[row]) ? "Reviewed." : words.cardOf(row).reason;
    return [words.word[row], words.meaning[row], origin, words.nameOf(origin), etymon, gloss, words.probabilityOf(row), reason];
  })];
}

class WordList {
  box = element("input", { type: "search", dir: "auto", spellcheck: false, ariaLabel: "Search the words", placeholder: "Search, as in book, *ion or probability > 0.9" });
  facets = element("div", { className: "facet" });
  list = element("div", { className: "list" });
  status = element("output");
  footer = element("div", { className: "controls" });
  aside = element("aside");

  constructor(view) {
    const { words } = app;
    this.columns = COLUMNS.filter(({ name }) => (name !== "meaning" && name !== "count") || words[name].some(Boolean));
    this.box.oninput = () => refine({ q: this.box.value, page: "" });
    this.box.onkeydown = (event) => this.leaveBox(event);
    this.list.onkeydown = (event) => this.step(event);
    this.aside.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    this.content = [
      element("section", {}, element("div", { className: "controls" }, this.box), this.facets,
        element("div", { className: "controls" }, this.status, saveButtons("words", () => selectionTable(this.rows))), this.list, this.footer),
      this.aside,
    ];
    this.update(view);
    shownList = this;
  }

  update(view) {
    const opened = view.word && view.word !== this.view?.word, focused = document.activeElement?.dataset.focus;
    const selection = hashOf({ ...view, word: "", meaning: "", page: "" });
    // Opening a card keeps the rows as they are, even if their answers have changed meanwhile.
    if (selection !== this.selection || !this.words.hasRowsOf(app.words)) this.rows = select(view);
    Object.assign(this, { view, selection, words: app.words });
    if (this.box.value !== (view.q ?? "")) this.box.value = view.q ?? "";
    this.chosen = view.word ? app.words.find(view.word, view.meaning ?? "") : -1;
    this.drawFacets();
    this.drawPage();
    this.aside.replaceChildren(...this.card());
    this.aside.hidden = this.chosen < 0;
    // What had the focus has been drawn anew. On a narrow screen the card has taken the list's place.
    const again = [...app.main.querySelectorAll("[data-focus]")].find((control) => control.dataset.focus === focused && control.offsetParent);
    if (again) again.focus({ preventScroll: true });
    else if (opened) this.aside.querySelector(".card")?.focus();
  }

  card() {
    if (this.chosen < 0) return [];
    const card = cardOf(this.chosen);
    card.prepend(element("button", { className: "close", ariaLabel: "Close the card", onclick: () => this.close() }, "×"));
    return [card];
  }

  close() {
    const row = this.chosen;
    refine({ word: "", meaning: "" });
    (this.list.querySelector(`[data-focus="${row}"]`) ?? this.box).focus();
  }

  // leaveBox opens the first word by Enter, and goes down to it by the arrow key.
  leaveBox(event) {
    const first = this.list.querySelector("tbody a");
    if (!first || event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") first.click();
    else first.focus();
  }

  // step moves among the rows by the arrow keys, and an open card follows.
  step(event) {
    const line = event.target.closest("tbody tr");
    const next = { ArrowDown: line?.nextElementSibling, ArrowUp: line?.previousElementSibling }[event.key]?.querySelector("a");
    if (!next) return;
    event.preventDefault();
    next.focus();
    if (this.chosen >= 0) refine(cardAddress(Number(next.dataset.focus)));
  }

  button(focus, properties, ...children) {
    const button = element("button", properties, ...children);
    button.dataset.focus = focus;
    return button;
  }

  drawFacets() {
    const { view } = this, { words } = app;
    const toggle = (name, value, ...label) => this.button(`${name}=${value}`,
      { ariaPressed: view[name] === value, onclick: () => refine({ [name]: view[name] === value ? "" : value, page: "" }) }, ...label);
    const states = Object.entries(STATES).filter(([state, { has }]) => state === view.state || words.rows.some((row) => has(words, row)));
    this.facets.replaceChildren(
      ...words.origins().map(([origin, n]) => toggle("origin", origin, originTag(origin), element("span", {}, counted(n)))),
      ...states.map(([state, { title }]) => toggle("state", state, title)),
      ...["field", "change"].filter((name) => view[name]).map((name) => toggle(name, view[name], view[name].replace(">", " → "), element("span", {}, "×"))));
  }

  drawPage() {
    const pages = Math.max(1, Math.ceil(this.rows.length / PAGE_ROWS));
    const page = Math.min(pages, Math.max(1, parseInt(this.view.page) || 1));
    const turn = (label, to) => this.button(label, { disabled: to < 1 || to > pages, onclick: () => (refine({ page: to }), this.box.scrollIntoView({ block: "center" })) }, label);
    this.drawRows(this.rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS));
    const all = app.words.rows.length;
    this.status.value = this.rows.length === all ? plural(all, "word") : `${counted(this.rows.length)} of ${plural(all, "word")}`;
    const paging = pages > 1 ? [element("output", {}, `Page ${counted(page)} of ${counted(pages)}`), turn("Previous", page - 1), turn("Next", page + 1)] : [];
    this.footer.replaceChildren(...paging, ...(this.rows.length < all && app.editor?.listControls(this.rows) || []));
  }

  drawRows(rows) {
    const { words } = app, { sort } = this.view;
    const heading = ({ name, title, numeric }) => {
      const [first, second] = numeric ? [`-${name}`, name] : [name, `-${name}`];
      const onclick = () => refine({ sort: sort === first ? second : sort === second ? "" : first, page: "" });
      return element("th", { className: name, ariaSort: sort === name ? "ascending" : sort === `-${name}` ? "descending" : null }, this.button(`sort=${name}`, { onclick }, title));
    };
    const cells = {
      word: (row) => {
        const anchor = link(cardAddress(row, this.view), isolated(words.word[row]));
        anchor.dataset.focus = row;
        return [anchor, words.roman[row] && [" ", element("i", { className: "quiet" }, words.roman[row])]];
      },
      meaning: (row) => isolated(words.meaning[row]),
      origin: (row) => [originTag(words.originOf(row)),
        STATES.changed.has(words, row) && element("span", { className: "earlier quiet" }, `was ${words.nameOf(words.earlier.get(words.head[row]))}`)],
      etymon: (row) => isolated(words.etymonOf(row)),
      count: (row) => counted(words.count[row]),
      probability: (row) => (words.isReviewed(row) ? element("span", { className: "reviewed" }, "reviewed") : words.isOpen(row) && percent(words.probability[row])),
    };
    const line = (row) => element("tr", { ariaCurrent: row === this.chosen ? "true" : null, onclick: (event) => event.target.closest("a") || event.currentTarget.querySelector("a").click() },
      this.columns.map(({ name }) => td(name, cells[name](row))));
    this.list.replaceChildren(rows.length ? table("", this.columns.map(heading), rows.map(line)) : element("p", { className: "empty quiet" }, "No word matches."));
  }
}

let shownList;
addEventListener("beforeprint", () => shown.name === "words" && shownList.drawRows(shownList.rows));
addEventListener("afterprint", () => shown.name === "words" && shownList.drawPage());

app.views.words = {
  title: "Words",
  draw(view) {
    const list = new WordList(view);
    return { content: list.content, update: (next) => list.update(next), focus: list.aside.querySelector(".card") };
  },
};

