// Reviewing: one word at a time by the keyboard, or a selection at once.

// One word in this many is drawn at random, to measure the answers that nobody has reviewed.
const RANDOM_EVERY = 5;
const MOST_ALIKE = 8;
const DIGITS = "1234567890";

const changesIn = (alignment) => editsOf(alignment).filter(isChange).map(({ text }) => text).sort().join(" ");

// alike returns the open stems that could be settled with a word: its relatives, and the loans
// from the same donor that show just the same sound changes.
function alike(row) {
  const { words } = app, { doublets, derived } = words.relatives(row), origin = words.origin[row];
  const found = new Map([...doublets.map((other) => [other, "same etymon"]), ...derived.map((other) => [other, "perhaps the same stem"])].filter(([other]) => words.isOpen(other)));
  const pattern = changesIn(words.alignment[row]), [one] = pattern.split(" ");
  for (const other of pattern ? words.queue : []) {
    if (found.size >= MOST_ALIKE) break;
    const fits = words.origin[other] === origin && words.alignment[other].includes(one) && changesIn(words.alignment[other]) === pattern;
    if (fits && other !== words.head[row] && !found.has(other) && words.isOpen(other)) found.set(other, "same sound changes");
  }
  return [...found].slice(0, MOST_ALIKE);
}

// A Question is the word on the screen. It holds all that it shows, so relearning cannot change what a key means.
class Question {
  constructor(row, random, desk) {
    const { words } = app, { session } = desk;
    Object.assign(this, { random, word: words.stemOf(row), gloss: words.meaning[row], key: words.keyOf(row), suggested: words.sourceOf(row) });
    this.seen = session.change(this.word, this.gloss);
    this.actions = new Map();
    const action = (key, run, properties, ...label) => {
      this.actions.set(key, run);
      return element("button", { onclick: run, ariaKeyShortcuts: key, ...properties }, element("kbd", {}, key.toUpperCase()), ...label);
    };
    const choose = (source) => () => desk.answer(this, source);
    const others = rivals(row), isOffered = (origin) => [this.suggested, ...others].some((c) => c.origin === origin && c.etymon);
    const bare = words.donors.filter((origin) => origin !== this.suggested.origin || isOffered(origin)).map((origin) => ({ origin, etymon: isOffered(origin) ? NOTHING : "" }));
    const describe = (c) => (others.includes(c) ? [element("span", { className: "line" }, candidate(c)), alignment(c)]
      : element("span", { className: "cited" }, originTag(c.origin), c.etymon && element("span", { className: "quiet" }, ", but from none of these words")));
    const options = [...others, ...bare].slice(0, DIGITS.length).map((c, i) => action(DIGITS[i], choose(c), { className: "option" }, describe(c)));

    this.fellows = alike(row).map(([other, tie]) => {
      const box = element("input", { type: "checkbox" }), source = { origin: words.origin[other], etymon: words.likelyEtymon(other) };
      const line = element("label", {}, box, element("span", { className: "cited" }, element("b", {}, isolated(words.stemOf(other))), " ",
        !words.stem[other] && words.roman[other] && [element("i", { className: "quiet" }, words.roman[other]), " "], quoted(words.meaning[other]), element("br"),
        cited(source), element("span", { className: "quiet" }, ` · ${tie}`)));
      return { box, line, source, related: tie !== "same sound changes", seen: session.change(words.stemOf(other), words.meaning[other]) };
    });
    const tickAll = () => {
      const tick = this.fellows.some(({ box }) => !box.checked);
      for (const { box } of this.fellows) box.checked = tick;
    };
    const form = this.form(words, (source) => desk.answer(this, source));
    this.reset = () => {
      for (const { box } of this.fellows) box.checked = false;
      form.reset();
      form.hidden = true;
    };

    this.card = element("article", { className: "card question", tabIndex: -1 },
      random && element("p", { className: "tag" }, "Drawn at random"), heading(row), verdict(row), example(row),
      element("div", { className: "actions" },
        this.suggested.origin !== UNKNOWN && action("a", choose(this.suggested), { className: "primary" }, "Accept"),
        action("n", choose({ origin: NATIVE, etymon: "" }), {}, "Native"),
        action("o", () => { form.hidden = false; form.elements[0].focus(); }, {}, "Other…"),
        action("s", () => desk.skip(this), {}, "Skip"),
        action("u", () => desk.undo(), {}, "Undo")),
      form,
      options.length > 0 && element("section", { className: "options" }, element("h3", {}, "Or choose"), options));
    this.beside = this.fellows.length > 0 && element("article", { className: "fellows" },
      element("h3", {}, "Settle together"), element("p", { className: "quiet" }, "The words that you tick get the same origin."),
      this.fellows.map(({ line }) => line), element("div", { className: "actions" }, action("t", tickAll, {}, "Tick all")));
  }

  form(words, submit) {
    const known = element("datalist", { id: "donors" }, Object.keys(words.names).filter(isLoan).map((origin) => element("option", { value: words.nameOf(origin) })));
    const usual = words.nameOf(isLoan(this.suggested.origin) ? this.suggested.origin : OTHER);
    const donor = element("input", { className: "donor", spellcheck: false, ariaLabel: "Donor, by its English name or code", placeholder: usual });
    donor.setAttribute("list", known.id);
    const etymon = element("input", { dir: "auto", spellcheck: false, placeholder: "If you know it" });
    const form = element("form", { className: "controls", hidden: true },
      element("label", {}, "From", donor, known), element("label", {}, "Etymon", etymon), element("button", {}, "Save"));
    form.onsubmit = (event) => {
      event.preventDefault();
      submit({ origin: words.originNamed(donor.value.trim() || usual), etymon: etymon.value.trim() });
    };
    form.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      form.hidden = true;
      this.card.focus();
    };
    return form;
  }

  // changes gives a relative the word's own etymon, if it has none in that donor.
  changes({ origin, etymon }) {
    const decided = (seen, to) => ({ ...seen, to: { word: seen.word, gloss: seen.gloss, sample: seen.from?.sample, ...to } });
    const sample = this.random ? this.suggested.origin : this.seen.from?.sample;
    return [decided(this.seen, { origin, etymon, sample }), ...this.fellows.filter(({ box }) => box.checked && origin).map(({ seen, source, related }) => {
      const own = source.origin === origin && source.etymon !== this.suggested.etymon ? source.etymon : "";
      return decided(seen, { origin, etymon: own || (related ? etymon : "") });
    })];
  }
}

class Desk {
  skipped = new Set();
  asked = 0;
  stage = element("div");
  fellows = element("div");
  progress = element("article", { className: "progress" });
  learning = element("span", { className: "learning quiet" });
  message = element("p", { className: "message", role: "status" });

  constructor() {
    this.session = new Session(() => this.drawStatus());
    addEventListener("keydown", (event) => this.press(event));
  }

  // press finds a key by its place on a keyboard that has no Latin letters.
  press(event) {
    if (isTyping(event) || event.repeat) return;
    const key = /^[a-z0-9]$/i.test(event.key) ? event.key.toLowerCase() : event.code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
    const accepts = event.key === "Enter" && event.target === this.question?.card;
    const run = shown.name === "review" ? this.question?.actions.get(accepts ? "a" : key) : null;
    if (!run && key !== "u") return;
    event.preventDefault();
    (run ?? (() => this.undo()))();
  }

  next() {
    const { words } = app, isFresh = (row) => words.isOpen(row) && !this.skipped.has(words.keyOf(row));
    if (++this.asked % RANDOM_EVERY !== 0) return this.ask(words.queue.find(isFresh));
    // A word that was skipped is unreviewed too, and may be drawn.
    const open = words.queue.filter((row) => words.isOpen(row));
    const row = words.queue.some(isFresh) ? open[Math.floor(Math.random() * open.length)] : undefined;
    return this.ask(row, true);
  }

  // advance leaves a word that the address named for the queue.
  advance() {
    if (address().word && shown.name === "review") history.replaceState(null, "", hashOf({ view: "review" }));
    this.next();
  }

  ask(row, random = false) {
    this.present(row === undefined ? null : new Question(row, random, this));
  }

  present(question) {
    this.question = question;
    const done = element("article", { className: "card", tabIndex: -1 }, element("h2", {}, "Nothing is left"),
      element("p", {}, this.skipped.size ? "Every word has been reviewed or skipped. Reload the page to see the skipped ones again." : "Every word has been reviewed."));
    this.stage.replaceChildren(this.question?.card ?? done);
    this.fellows.replaceChildren(this.question?.beside || "");
    this.stage.firstChild.focus({ preventScroll: true });
    if (this.stage.getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  // attempt does one thing at a time, so a key that is pressed twice cannot settle a word unseen.
  async attempt(work) {
    if (this.busy) return;
    this.busy = true;
    try {
      this.say("saved", await work());
    } catch (error) {
      this.say("failed", `Not saved. ${error.message}`);
      const row = this.session.heads.get(this.question?.key);
      if (row !== undefined && error instanceof Conflict) this.ask(row);
    }
    this.busy = false;
    this.drawStatus();
  }

  say(className, content) {
    this.message.className = `message ${className}`;
    this.message.replaceChildren(element("span", {}, content));
  }

  // Undo returns to the question as it was asked. By now the model may have learned its answer.
  place(question) { return { question, asked: this.asked }; }

  answer(question, source) {
    return this.attempt(async () => {
      const changes = question.changes(source);
      await this.session.decide(changes, this.place(question));
      this.advance();
      return ["Saved: ", isolated(question.word), changes.length > 1 && ` and ${counted(changes.length - 1)} more`, " — ", cited({ ...withoutRejection(source), gloss: "" })];
    });
  }

  // A random word that is skipped is recorded, since leaving out the hard ones would flatter the model.
  skip(question) {
    return this.attempt(async () => {
      await this.session.decide(question.random ? question.changes({ origin: "", etymon: "" }) : [], this.place(question));
      this.skipped.add(question.key);
      this.advance();
      return ["Skipped: ", isolated(question.word)];
    });
  }

  undo() {
    return this.attempt(async () => {
      const place = await this.session.undo();
      if (place) {
        this.skipped.delete(place.question.key);
        this.asked = place.asked;
        place.question.reset();
        this.present(place.question);
      }
      if (shown.name !== "review") show();
      return "Undone.";
    });
  }

  // settle decides many stems at once, or withdraws the decisions on them.
  settle(heads, sourceOf) {
    return this.attempt(async () => {
      const { words } = app;
      await this.session.decide(heads.map((row) => {
        const source = sourceOf(row), sample = this.session.rows.get(words.keyOf(row))?.sample;
        return this.session.change(words.stemOf(row), words.meaning[row], source && { ...source, sample });
      }));
      show();
      return `Saved: ${plural(heads.length, "stem")}. U takes it back.`;
    });
  }

  cardControls(row) {
    const head = app.words.head[row];
    return element("div", { className: "actions" },
      element("button", { className: "primary", onclick: () => (location.hash = hashOf({ ...cardAddress(row), view: "review" })) }, app.words.isReviewed(row) ? "Decide again" : "Decide"),
      app.words.decisions.has(head) && element("button", { onclick: () => this.settle([head], () => null) }, "Withdraw my decision"));
  }

  listControls(rows) {
    const { words } = app, heads = [...new Set(rows.filter((row) => words.isOpen(row)).map((row) => words.head[row]))];
    // These are the answers on the screen, even if the model relearns before the click.
    const settle = (sourceOf) => () => (words === app.words ? this.settle(heads, sourceOf) : (show(), this.say("failed", "Not saved. The model has just relearned, so look again.")));
    return heads.length > 0 && [element("div", { className: "together" }, element("span", { className: "quiet" }, `Settle the ${plural(heads.length, "unreviewed stem")} of this selection:`),
      element("button", { onclick: settle((row) => ({ origin: words.origin[row], etymon: words.likelyEtymon(row) })) }, "Accept all"),
      [NATIVE, ...words.donors].map((origin) => element("button", { onclick: settle((row) => ({ origin, etymon: words.origin[row] === origin ? words.likelyEtymon(row) : "" })) }, originTag(origin))))];
  }

  accuracy() {
    const FEWEST = 5, { right, wrong, skipped, low, high } = this.session.state.accuracy, judged = right + wrong;
    if (judged < FEWEST) return `One word in ${RANDOM_EVERY} is drawn at random. After ${FEWEST - judged} more of those, this will say how accurate the other answers are.`;
    return ["About ", element("b", {}, percent(right / judged)), ` of the unreviewed origins are right, and with 95% confidence ${percent(low)} to ${percent(high)}. `,
      element("span", { className: "quiet" }, `The model was right on ${right} of ${judged} random words`, skipped > 0 && `, and the range allows for ${skipped} that you skipped`, ".")];
  }

  // drawStatus touches only what has changed, and never the question or a list.
  drawStatus() {
    const { state, fault, edition } = this.session, { words } = app;
    const signature = [state.version, fault, edition].join();
    if (signature === this.signature) return;
    this.signature = signature;
    if (fault || state.fault) this.say("failed", fault || `The decisions are saved, but relearning failed: ${state.fault}`);
    const changed = [...words.earlier.keys()].filter((head) => !words.isReviewed(head)).length;
    const isCurrent = !state.learning && edition === state.edition;
    this.learning.replaceChildren(changed > 0 ? link({ view: "words", state: "changed" }, `${plural(changed, "answer")} changed`) : "",
      element("span", {}, fault ? "Not connected" : state.fault ? "Relearning failed" : isCurrent ? "Up to date" : "Relearning…"));
    this.progress.replaceChildren(element("h3", {}, "Progress"),
      element("p", {}, element("b", {}, plural(words.decisions.size, "decision")), " in ", element("code", {}, state.file)), element("p", { className: "accuracy" }, this.accuracy()));
  }

  draw({ word, meaning = "" }) {
    const row = word ? app.words.find(word, meaning) : -1;
    if (row >= 0) this.ask(app.words.head[row]);
    else if (!this.question || this.session.rows.get(this.question.key)?.origin) this.next();
    const download = (format) => element("a", { href: `dictionary.${format.toLowerCase()}`, download: "" }, format);
    const dictionary = element("article", {}, element("h3", {}, "Take the dictionary"),
      element("p", { className: "quiet" }, "It has each loan whose etymon you gave, or the model is sure of."),
      element("div", { className: "actions" }, ["XLSX", "TSV", "LIFT"].map(download)));
    return { content: [this.stage, element("aside", {}, this.fellows, this.progress, dictionary)], focus: this.stage.firstChild };
  }
}

function startReview() {
  load(JSON.parse(embedded("index")), () => embedded("cards"));
  const desk = (app.editor = new Desk());
  app.views.review = { title: "Review", draw: (view) => desk.draw(view) };
  if (!location.hash) history.replaceState(null, "", hashOf({ view: "review" }));
  app.header.append(desk.learning);
  document.body.append(desk.message);
  start();
  desk.drawStatus();
}

