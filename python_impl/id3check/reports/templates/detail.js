// One cell in full: the cause, what was seen, the trees, and then the figures behind them.

const FINDINGS_SHOWN = 6;

function panel(title, ...content) {
  return element("section", { class: "panel" }, element("h3", {}, title), ...content);
}

const panels = (...members) => element("div", { class: "panels" }, ...members);

function treePanel({ title, nodes }) {
  return panel(title, nodes === null ? hint("There is no tree to show.") : drawTree(data.shared[nodes], title));
}

function rowsPanel({ title, columns, rivals, rows, note }) {
  const table = tableOf(columns, rows, { class: "rows" });
  for (const row of table.rows) for (const column of rivals) row.cells[column].classList.add("rival");
  return panel(title, scrolling("Rows", table), hint(note));
}

function gainsPanel({ criterion, scores }) {
  const hasOwnScore = criterion !== "gain";
  const rows = scores.map(([feature, gain, score, chosenBy]) => [
    feature,
    ...(hasOwnScore ? [gain, score] : [gain]).map((figure) => figure.toFixed(9)),
    element("b", {}, chosenBy),
  ]);
  const headers = ["feature", "gain in bits", ...(hasOwnScore ? [criterion] : []), "chosen by"];
  const note = hint("These are id3check's figures. Hold them against your program's own.");
  return panel("Gains there", scrolling("Gains", tableOf(headers, rows)), note);
}

function workingPanel({ question, chosenBy, measure, before, isRatio, branches, more, arithmetic, score }, criterion) {
  const rule = `The ${measure} before the split (${before}), less each branch's weight times its ${measure}`;
  return panel(
    `The working for ${question}${chosenBy && `, chosen by ${chosenBy}`}`,
    scrolling("Branches", tableOf(["branch", "rows", measure, "weight"], branches, { class: "working" })),
    more > 0 && hint(`The sum includes the other branches: ${more} more.`),
    element("p", { class: "sum" }, `${criterion} = ${arithmetic} = `, element("b", {}, score)),
    hint(rule, isRatio ? ", all divided by the entropy of the branches' sizes." : "."),
  );
}

function seenOn(result) {
  const [first, ...others] = result.findings;
  const sentence = ({ code, isFault, place, message }) => [
    `At ${place}, ${result.implementation} ${message}. `,
    element("code", { class: isFault ? "wrong" : "permitted" }, code),
  ];
  const list = element("ul", {}, others.slice(0, FINDINGS_SHOWN).map((finding) => element("li", {}, sentence(finding))));
  const isCut = others.length > FINDINGS_SHOWN;
  return element(
    "div",
    { class: `seen ${result.verdict}` },
    element("h3", {}, "On this case"),
    result.message && element("p", { class: "message" }, result.message),
    result.verdict === "same" && element("p", {}, "Everything that it gives is as the reference has it."),
    first && element("p", { class: "lead" }, sentence(first)),
    first && element("p", {}, element("b", {}, first.isFault ? "The rule: " : "A convention, not a bug: "), first.meaning),
    first?.isPrediction && hint("This is about the answer to a query: a row whose class the program was asked to predict."),
    others.length > 0 && folded("What else differs", list, isCut && hint("The result file lists more.")),
  );
}

function baselineNote({ state, meaning, note }) {
  const about = ` ${meaning} (The baseline is a ${BASELINE}.)`;
  return element("div", { class: "notice" }, element("em", { class: state }, state), about, note && element("p", {}, note));
}

function reportPanel(text) {
  const box = element("textarea", { readonly: "", rows: 10, wrap: "off", "aria-label": "Bug report" }, text);
  return panel("Bug report, ready to paste", box, copyButton("Copy the bug report", text, () => box.select()));
}

function detailOf(result, close) {
  const { how } = data.implementations.find(({ name }) => name === result.implementation);
  const { about, after, table } = data.cases.find(({ id }) => id === result.case);
  const { node } = result;
  // Beside a failure, a convention would only distract.
  const failures = causesOf(result).filter(({ kind }) => kind !== "convention");
  const causes = failures.length ? failures : causesOf(result);
  const output = (title, text) => text && panel(title, scrolling(title, element("pre", {}, text)));
  return [
    element(
      "header",
      {},
      element(
        "div",
        {},
        element("h2", { id: "detail-title" }, `${result.implementation} on ${result.case}`),
        element("p", {}, badge(result.verdict), element("span", { class: "hint" }, meanings.get(result.verdict))),
      ),
      element("button", { click: close, autofocus: "" }, "Close"),
    ),
    causes.map((cause) => causeItem(cause, element("p", { class: "extent" }, "It touches ", casesLink(cause), "."))),
    seenOn(result),
    result.baseline && baselineNote(result.baseline),
    panels(result.trees.map(treePanel)),
    node && panels(node.workings.map((working) => workingPanel(working, node.criterion))),
    node && panels(rowsPanel(data.shared[node.table]), node.scores.length > 0 && gainsPanel(node)),
    panels(
      panel(
        "About the case",
        about && element("p", {}, element("b", {}, "What it was made to test: "), about),
        after.length > 0 && element("p", {}, `Fitted before it: ${after.join(", ")}.`),
        element("h3", {}, "How it was run"),
        how.map((line) => hint(line)),
        result.replay && command(result.replay),
      ),
      !node?.isRoot && rowsPanel(table),
    ),
    panels(output("What the program returned or printed", result.native), output("Log", result.log)),
    result.report && panels(reportPanel(result.report)),
  ]
    .flat()
    .filter(Boolean);
}
