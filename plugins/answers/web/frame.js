// What all views share. The view is named in the address, as in #view=words&origin=ara&word=kitabu.

const app = {
  words: null,
  finder: null,
  // A view has a title, and a function that returns its elements and may be given the same view's new address.
  views: {},
  // editor is set by review.js, and adds its controls to cards and lists.
  editor: null,
  header: element("header"),
  nav: element("nav", { ariaLabel: "Views" }),
  main: element("main", { tabIndex: -1 }),
};

const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const hashOf = (view) => `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
const link = (view, ...children) => element("a", { href: hashOf(view) }, ...children);
const cardAddress = (row, view = {}) => ({ ...view, view: "words", word: app.words.word[row], meaning: app.words.meaning[row] });

// percent never rounds what is uncertain to 0% or 100%.
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return `${share < 1 ? Math.min(99, Math.round(100 * share)) : 100}%`;
}

const plural = (n, noun) => `${counted(n)} ${noun}${n === 1 ? "" : "s"}`;
const listed = (items, separator = ", ") => items.map((item, i) => [i > 0 && separator, item]);
const wordLink = (row) => link(cardAddress(row), isolated(app.words.word[row]));
const stemLink = (row) => link(cardAddress(row), isolated(app.words.stemOf(row)));
const originTag = (origin) => element("span", { className: `origin toned ${app.words.toneOf(origin)}` }, app.words.nameOf(origin));
const quoted = (gloss) => gloss && element("span", { className: "quiet" }, "‘", isolated(gloss), "’");

// borrowing shows an etymon and its loan, from left to right whatever their scripts.
const borrowing = (row) => element("span", { className: "borrowing" }, isolated(app.words.etymonOf(row)), " → ", stemLink(row));

// bar draws shares of a whole side by side.
function bar(parts) {
  const drawn = parts.map(({ share, tone, title = "" }) => {
    const part = element("span", { className: tone, title });
    part.style.width = `${100 * share}%`;
    return part;
  });
  return element("span", { className: "bar", ariaHidden: true }, drawn);
}

const table = (className, headings, rows) => element("table", { className },
  element("thead", {}, element("tr", {}, headings)), element("tbody", {}, rows));
const th = (text, className = "") => element("th", { className }, text);
const td = (className, ...children) => element("td", { className }, ...children);

// surest orders loans so that the best examples come first.
const surest = (rows) => rows.toSorted((a, b) => app.words.surenessOf(b) - app.words.surenessOf(a));

function load(index, cards) {
  app.words = new Vocabulary(index, cards);
  app.finder = new Finder(app.words);
}

let shown = {};

// show draws the view in the address. A view that is already there may update itself in place.
function show() {
  const view = address();
  const name = Object.hasOwn(app.views, view.view) ? view.view : "overview";
  const stays = shown.name === name;
  if (stays && shown.update) return shown.update(view);
  const { content, update, focus } = app.views[name].draw(view);
  const first = shown.name === undefined;
  shown = { name, update };
  app.main.replaceChildren(element("div", { className: name }, content));
  for (const tab of app.nav.querySelectorAll("a")) tab.ariaCurrent = tab.hash === hashOf({ view: name }) ? "page" : null;
  if (!stays) scrollTo(0, 0);
  if (focus || !first) (focus ?? app.main).focus({ preventScroll: true });
}

// refine changes the view without a new step in the browser's history.
function refine(changes) {
  history.replaceState(null, "", hashOf({ ...address(), ...changes }));
  show();
}

const isTyping = (event) => event.target.matches("input:not([type=checkbox])") || event.ctrlKey || event.metaKey || event.altKey;

function start() {
  if (!app.words) load(JSON.parse(embedded("index")), () => embedded("cards"));
  document.title = `Loanwords in ${app.words.recipient}`;
  app.header.prepend(element("p", { className: "eyebrow" }, "etymon"), element("h1", {}, document.title));
  app.nav.prepend(...Object.entries(app.views).map(([view, { title }]) => link({ view }, title)));
  document.body.prepend(app.header, app.nav, app.main);
  addEventListener("hashchange", show);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event)) return;
    event.preventDefault();
    if (shown.name !== "words") history.pushState(null, "", hashOf({ view: "words" }));
    refine({ word: "", meaning: "" });
    shownList.box.focus();
    shownList.box.select();
  });
  show();
}

