// Each .data element holds a table as JSON. Only one page of its rows is ever
// in the document, and users' text goes in only as text nodes.

const PAGE_ROWS = 20;
const FIRST_COLUMNS = 8;
const MAX_FACET_VALUES = 12;
const TONES = 8;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\**( ± \S+)?( \[.*\])?$/i;

function cellOf(row, column) {
  let start = 0;
  for (; column > 0; column--) {
    start = row.indexOf("\t", start) + 1;
    if (start === 0) return "";
  }
  const end = row.indexOf("\t", start);
  return row.slice(start, end < 0 ? row.length : end);
}

// rounded writes a number with a column's decimals, so that the points line up.
// A small one keeps three figures.
function rounded(text, decimals) {
  if (/[±*[]/.test(text)) return text;
  const value = Number(text);
  if (/\.\d{4,}(e.*)?$/i.test(text)) return value !== 0 && Math.abs(value) < 0.1 ? value.toPrecision(3) : value.toFixed(3);
  return /^-?(0|[1-9]\d{0,8})(\.\d*)?$/.test(text) && decimalsOf(text) < decimals ? value.toFixed(decimals) : text;
}

const decimalsOf = (text) => Math.min(3, text.match(/\.(\d*)/)?.[1].length ?? 0);

// Rows answers queries on a table, with the indexes of the rows that match.
class Rows {
  constructor(header, rows) {
    this.header = header;
    this.rows = rows;
    this.orders = new Map();
    const step = Math.ceil(rows.length / 500);
    const sample = rows.filter((_, i) => i % step === 0).map((row) => row.split("\t"));
    this.sampled = header.map((_, column) => new Set(sample.map((cells) => cells[column] ?? "")));
    this.numeric = this.sampled.map((values) => {
      const filled = [...values].filter((value) => value !== "");
      return filled.length > 0 && filled.every((value) => NUMBER.test(value));
    });
    this.decimals = this.sampled.map((values) => Math.max(0, ...[...values].map(decimalsOf)));
  }

  // facet counts the values of a column of few, most frequent first.
  facet(column) {
    if (this.numeric[column] || this.sampled[column].size > MAX_FACET_VALUES) return null;
    const counts = new Map();
    for (const row of this.rows) {
      const value = cellOf(row, column);
      counts.set(value, (counts.get(value) ?? 0) + 1);
      if (counts.size > MAX_FACET_VALUES || value.length > 40) return null;
    }
    return counts.size > 1 ? [...counts].sort((a, b) => b[1] - a[1]) : null;
  }

  // order sorts by a column, with empty cells last in either direction.
  order(column, sign) {
    const key = `${column} ${sign}`;
    if (!this.orders.has(key)) {
      const order = Array.from(this.rows.keys());
      if (column >= 0) {
        const values = this.sortValues(column);
        order.sort((a, b) => Number.isNaN(values[a]) - Number.isNaN(values[b]) || sign * (values[a] - values[b]) || a - b);
      }
      this.orders.set(key, order);
    }
    return this.orders.get(key);
  }

  sortValues(column) {
    const cells = this.rows.map((row) => cellOf(row, column));
    if (this.numeric[column]) return Float64Array.from(cells, parseFloat);
    const distinct = [...new Set(cells)].sort(new Intl.Collator().compare);
    const ranks = new Map(distinct.map((value, rank) => [value, value === "" ? NaN : rank]));
    return Float64Array.from(cells, (cell) => ranks.get(cell));
  }

  // test reads a term of parseSearch: any text, or a heading that is compared with a value.
  test({ text, column, operator, value, bound }) {
    this.folded ??= this.rows.map(fold);
    if (column === undefined) return (i) => this.folded[i].includes(text);
    const cell = (i) => cellOf(this.folded[i], column);
    if (operator === "=" && (!this.numeric[column] || value === "")) return (i) => cell(i) === value;
    return (i) => COMPARE[operator](parseFloat(cell(i)), bound);
  }

  // Unless the rows are sorted, those whose first cell is the very text come first, and then those with such a cell.
  find({ search, chosen, column, sign }) {
    const terms = parseSearch(search, this.header), tests = terms.map((term) => this.test(term));
    for (const [at, value] of chosen) tests.push((i) => cellOf(this.rows[i], at) === value);
    const found = this.order(column, sign).filter((i) => tests.every((test) => test(i)));
    const phrase = terms.filter((term) => term.column === undefined).map((term) => term.text).join(" ");
    if (!phrase || column >= 0) return found;
    const ranks = [[], [], []];
    for (const i of found) ranks[cellOf(this.folded[i], 0) === phrase ? 0 : `${this.folded[i]}\t`.includes(`\t${phrase}\t`) ? 1 : 2].push(i);
    return [].concat(...ranks);
  }
}

// The address holds each table's query under the table's name, so that a reload or a link keeps it.
const queries = () => new URLSearchParams(location.search);

function recall(name) {
  const [search = "", column = -1, sign = 1, ...chosen] = queries().getAll(name);
  const facet = (text) => [parseInt(text), text.slice(text.indexOf("=") + 1)];
  return { search, column: Number(column), sign: Number(sign), chosen: new Map(chosen.map(facet)) };
}

function remember(name, { search, column, sign, chosen }) {
  const all = queries();
  all.delete(name);
  if (search || column >= 0 || chosen.size > 0) {
    for (const part of [search, column, sign, ...[...chosen].map((facet) => facet.join("="))]) all.append(name, part);
  }
  if (`${all}` !== `${queries()}`) history.replaceState(null, "", `?${all}${location.hash}`);
}

// A cell with an arrow reads from left to right, whatever the script of the words on each side.
const cellText = (text) => (/[→>]/.test(text) ? element("bdi", { dir: "ltr" }, prose(text)) : isolated(text));

// tones colours the values of a facet but the commonest, so that the rest stand out.
const tones = (counts) => new Map(counts.slice(1).filter(([value]) => value !== "").slice(0, TONES).map(([value], i) => [value, `toned t${i}`]));

class TableView {
  constructor(container) {
    const { header, rows, best = [] } = JSON.parse(container.querySelector("script").textContent);
    this.data = new Rows(header ?? [], rows ?? []);
    this.name = container.dataset.name;
    this.query = recall(this.name);
    this.best = new Set(best.map(String));
    this.columns = FIRST_COLUMNS;
    this.tones = []; // for a column, the class that colours each of its values
    this.table = element("table");
    this.status = element("output");
    this.previous = element("button", { onclick: () => this.show(this.first - PAGE_ROWS) }, "Previous");
    this.next = element("button", { onclick: () => this.show(this.first + PAGE_ROWS) }, "Next");
    const short = this.data.rows.length <= PAGE_ROWS;
    container.replaceChildren(
      element("div", { className: "controls", hidden: short && this.data.header.length <= FIRST_COLUMNS }, this.searchBox(), this.columnSwitch()),
      ...(short ? [] : this.facets()),
      element("div", { className: "scroll" }, this.table),
      element("div", { className: "controls", hidden: short && this.data.rows.length > 0 }, this.status, saveButtons(this.name.replace(/\.\w+$/, ""), () => this.selection()), this.previous, this.next),
    );
    // On paper a selection is whole. A table that nobody has searched might fill a thousand sheets.
    addEventListener("beforeprint", () => this.found.length < this.data.rows.length && this.show(0, Infinity));
    addEventListener("afterprint", () => this.show(this.first));
    this.refresh();
  }

  selection() {
    const { header, rows, numeric } = this.data;
    const typed = (text, column) => (column > 0 && numeric[column] && text !== "" && Number.isFinite(Number(text)) ? Number(text) : text);
    return [header, ...this.found.map((i) => rows[i].split("\t").map(typed))];
  }

  searchBox() {
    const { header, numeric } = this.data;
    const example = header.find((name, column) => numeric[column] && column > 0 && !/\s/.test(name));
    const placeholder = example ? `Search, or filter as in ${example}>0.5` : "Search";
    const box = element("input", { type: "search", dir: "auto", value: this.query.search, placeholder, ariaLabel: "Search the table", spellcheck: false });
    box.oninput = () => {
      this.query.search = box.value;
      this.refresh();
    };
    return box;
  }

  columnSwitch() {
    const all = this.data.header.length;
    const button = element("button", { hidden: all <= FIRST_COLUMNS, ariaPressed: false }, `All ${all} columns`);
    button.onclick = () => {
      this.columns = this.columns === all ? FIRST_COLUMNS : all;
      button.ariaPressed = this.columns === all;
      this.show(this.first);
    };
    return button;
  }

  // facets offers the values of the first two columns that have few.
  facets() {
    const bars = [];
    for (const [column, name] of this.data.header.slice(0, FIRST_COLUMNS).entries()) {
      const counts = bars.length < 2 && this.data.facet(column);
      if (!counts) continue;
      if (bars.length === 0) this.tones[column] = tones(counts);
      const { chosen } = this.query;
      const buttons = counts.map(([value, n]) => {
        const onclick = () => {
          if (chosen.get(column) === value) chosen.delete(column);
          else chosen.set(column, value);
          buttons.forEach((button, i) => (button.ariaPressed = chosen.get(column) === counts[i][0]));
          this.refresh();
        };
        return element("button", { onclick, ariaPressed: chosen.get(column) === value, className: this.tones[column]?.get(value) ?? "" }, isolated(value || "(empty)"), element("span", {}, counted(n)));
      });
      bars.push(element("div", { className: "facet" }, element("bdi", { className: "quiet" }, name), ...buttons));
    }
    return bars;
  }

  // sortBy goes from one direction to the other, and then back to the file's order.
  sortBy(column) {
    const { query } = this;
    const initial = this.data.numeric[column] ? -1 : 1;
    if (query.column !== column) Object.assign(query, { column, sign: initial });
    else if (query.sign === initial) query.sign = -initial;
    else query.column = -1;
    this.refresh();
    this.table.querySelectorAll("th button")[column].focus();
  }

  refresh() {
    this.found = this.data.find(this.query);
    this.show(0);
    remember(this.name, this.query);
  }

  show(first, most = PAGE_ROWS) {
    const { header, rows, numeric, decimals } = this.data;
    const names = header.slice(0, this.columns);
    const heading = (name, column) => element("th",
      { className: numeric[column] ? "number" : "", ariaSort: this.query.column !== column ? null : this.query.sign > 0 ? "ascending" : "descending" },
      element("button", { onclick: () => this.sortBy(column) }, isolated(name)));
    const cell = (text, column) => column > 0 && numeric[column] && NUMBER.test(text)
      ? element("td", { className: "number", title: text }, rounded(text, decimals[column]))
      : element("td", { className: numeric[column] ? "number" : text === "false" ? "quiet" : this.tones[column]?.get(text) ?? "" }, cellText(text));
    const line = (i) => {
      const cells = rows[i].split("\t");
      const width = Math.max(names.length, this.columns >= header.length ? cells.length : 0);
      const drawn = Array.from({ length: width }, (_, column) => cell(cells[column] ?? "", column));
      drawn.forEach((td, column) => td.classList.toggle("best", this.best.has(`${i},${column}`)));
      return element("tr", {}, drawn);
    };
    const page = this.found.slice(first, first + most);
    this.first = first;
    this.table.replaceChildren(element("thead", {}, element("tr", {}, ...names.map(heading))), element("tbody", {}, page.map(line)));
    const among = this.found.length < rows.length ? ` that match, among ${counted(rows.length)}` : "";
    this.status.value = page.length === 0 ? `No rows${among}` : `Rows ${counted(first + 1)} to ${counted(first + page.length)} of ${counted(this.found.length)}${among}`;
    this.previous.disabled = first === 0;
    this.next.disabled = first + PAGE_ROWS >= this.found.length;
  }
}

// A table that is folded away is not read until it is opened.
for (const container of document.querySelectorAll(".data")) {
  const folded = container.closest("details:not([open])");
  if (folded) folded.addEventListener("toggle", () => new TableView(container), { once: true });
  else new TableView(container);
  if (folded) folded.open = queries().has(container.dataset.name);
}

// A drawing that is wider than the screen starts at its middle, where the first stages are.
for (const { parentElement: frame } of document.querySelectorAll(".dag")) frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;

for (const note of document.querySelectorAll(".messages .text")) note.replaceChildren(...prose(note.textContent));
