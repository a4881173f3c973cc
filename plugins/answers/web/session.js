// The link to `etymon review`. A decision counts here only once the server has it on disk.

const POLL_MS = 1000;

// NOTHING as an etymon rejects the model's candidates, and is no word to show.
const withoutRejection = (source) => (source.etymon === NOTHING ? { ...source, etymon: "" } : source);

class Conflict extends Error {}

class Session {
  // state is the server's, as internal/review describes it. rows has its decisions by stem and meaning.
  state = { version: -1 };
  rows = new Map();
  // fault says why the server cannot be reached, and history holds what undo can take back.
  fault = "";
  history = [];

  constructor(onChange) {
    this.onChange = onChange;
    const state = JSON.parse(embedded("state"));
    this.edition = state.edition;
    this.indexHeads();
    this.take(state);
    this.poll();
  }

  indexHeads() {
    const { words } = app;
    this.heads = new Map();
    for (const row of words.rows) {
      if (words.head[row] === row) this.heads.set(words.keyOf(row), row);
    }
  }

  take(state) {
    if (state.version < this.state.version) return;
    this.state = state;
    app.words.names = { ...state.names, ...app.words.names };
    this.rows = new Map(state.decisions.map((decision) => [keyOf(decision.word, decision.gloss), decision]));
    app.words.decisions = new Map();
    for (const [key, decision] of this.rows) {
      if (decision.origin && this.heads.has(key)) app.words.decisions.set(this.heads.get(key), withoutRejection(decision));
    }
  }

  async call(path, options) {
    const response = await fetch(path, options).catch(() => null);
    if (!response || response.status === 403) throw new Error("etymon review is not running. Start it again, and open the address that it prints.");
    if (!response.ok && response.status !== 409) throw new Error(`${(await response.text()).trim().replace(/^(?:the|an?) /, (word) => word[0].toUpperCase() + word.slice(1))}.`);
    return response;
  }

  async poll() {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    try {
      const response = await this.call(`state?after=${this.state.version}`);
      if (response.status === 200) this.take(await response.json());
      if (this.state.edition !== this.edition) await this.relearn();
      this.fault = "";
    } catch (error) {
      this.fault = error.message;
    }
    this.onChange();
    this.poll();
  }

  // relearn takes the new answers, and notes those that differ. It draws nothing.
  async relearn() {
    const text = await (await this.call("answers")).text();
    const first = text.indexOf("\n"), second = text.indexOf("\n", first + 1), old = app.words, { heads } = this;
    load(JSON.parse(text.slice(first, second)), () => text.slice(second + 1));
    this.edition = Number(text.slice(0, first));
    this.indexHeads();
    this.take(this.state);
    for (const [key, head] of this.heads) {
      const was = heads.get(key), earlier = old.earlier.get(was) ?? old.origin[was];
      if (was !== undefined && !old.labelled[was] && earlier !== app.words.origin[head]) app.words.earlier.set(head, earlier);
    }
  }

  // change replaces a stem's row, if it is still as this page knows it. Without one it is removed.
  change(word, gloss, to = null) {
    return { word, gloss, from: this.rows.get(keyOf(word, gloss)) ?? null, to: to && { word, gloss, ...to } };
  }

  // send stores all of the changes or none.
  async send(changes) {
    const response = await this.call("decisions", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(changes) });
    this.take(await response.json());
    if (!response.ok) throw new Conflict("A word was decided elsewhere meanwhile, and that decision stands. Look again.");
  }

  // decide keeps with the changes what undo needs to return to where they were made.
  async decide(changes, place) {
    if (changes.length) await this.send(changes);
    this.history.push({ place, back: changes.map(({ word, gloss, from }) => this.change(word, gloss, from)) });
  }

  async undo() {
    const last = this.history.at(-1);
    if (!last) throw new Error("There is nothing to undo.");
    // After a conflict the step is useless, but after a lost connection it can be tried again.
    try {
      if (last.back.length) await this.send(last.back);
    } catch (error) {
      if (error instanceof Conflict) this.history.pop();
      throw error;
    }
    return this.history.pop().place;
  }
}

