// The make-up of the vocabulary, by donor and by meaning.

const shares = (origins, total) => origins.map(([origin, n]) => ({
  share: n / total, tone: app.words.toneOf(origin), title: `${app.words.nameOf(origin)}: ${plural(n, "word")}`,
}));
const loansAmong = (origins) => origins.reduce((sum, [origin, n]) => sum + (isLoan(origin) ? n : 0), 0);

function summary(origins) {
  const { words } = app, total = words.rows.length, loans = loansAmong(origins);
  const [doubtful, reviewed] = ["doubtful", "reviewed"].map((state) => select({ state }).length);
  const largest = loans > 0 && origins[0][0] !== OTHER && `, and ${words.nameOf(origins[0][0])} has lent the most`;
  return [
    element("p", { className: "lead" }, `Of ${plural(total, "word")}, `, element("b", {}, `${counted(loans)} (${percent(loans / total)})`), " seem to be borrowed", largest, "."),
    element("p", { className: "quiet" }, "The answers are a model’s proposals. ",
      doubtful > 0 && ["It is in doubt about ", link({ view: "words", state: "doubtful" }, plural(doubtful, "word")), ". "],
      reviewed > 0 ? ["A person has given the origin of ", link({ view: "words", state: "reviewed" }, plural(reviewed, "word")), "."] : "None has been reviewed."),
  ];
}

function byOrigin(origins) {
  const EXAMPLES = 3, { words } = app, total = words.rows.length;
  const unused = words.donors.filter((donor) => !origins.some(([origin]) => origin === donor)).map((donor) => [donor, 0]);
  const line = ([origin, n]) => {
    const own = words.rows.filter((row) => words.head[row] === row && words.originOf(row) === origin);
    const traced = own.filter((row) => words.etymonOf(row));
    const examples = traced.length ? surest(traced).slice(0, EXAMPLES).map(borrowing) : surest(own).slice(0, EXAMPLES).map(stemLink);
    return element("tr", {}, td("", link({ view: "words", origin }, originTag(origin))), td("number", counted(n)), td("number", percent(n / total)), td("examples", listed(examples, traced.length ? " " : ", ")));
  };
  return element("article", {}, element("h3", {}, "By origin"), bar(shares(origins, total)),
    table("origins stacked", [th("Origin"), th("Words", "number"), th("Share", "number"), th("Examples", "examples")], [...origins, ...unused].map(line)));
}

function byMeaning(order) {
  const FEWEST = 3, { words } = app;
  const members = words.fields.map(() => []);
  words.field.forEach((field, row) => members[field]?.push(row));
  const fields = members.map((rows, place) => {
    const origins = words.origins(rows).filter(([origin]) => isLoan(origin)).sort((a, b) => order.indexOf(a[0]) - order.indexOf(b[0]));
    return { name: words.fields[place], size: rows.length, origins, share: loansAmong(origins) / rows.length };
  }).filter(({ size }) => size >= FEWEST).sort((a, b) => b.share - a.share);
  const line = ({ name, size, origins, share }) => element("tr", {},
    td("", link({ view: "words", field: name }, name)), td("number quiet", counted(size)), td("number", percent(share)), td("wide", bar(shares(origins, size))));
  return fields.length > 0 && element("article", {}, element("h3", {}, "By meaning"),
    table("fields", [th("Field"), th("Words", "number"), th("Loans", "number"), th("", "wide")], fields.map(line)),
    element("p", { className: "quiet small" }, `The fields are guessed from the glosses, and hold ${counted(members.flat().length)} of the words.`));
}

app.views.overview = {
  title: "Overview",
  draw() {
    const origins = app.words.origins();
    return { content: origins.length ? [summary(origins), byOrigin(origins), byMeaning(origins.map(([origin]) => origin))] : element("p", {}, "There are no words.") };
  },
};

