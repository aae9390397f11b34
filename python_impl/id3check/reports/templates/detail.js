// One cell in full.

const FINDINGS_SHOWN = 6;

function panel(title, ...content) {
  return element("section", { class: "panel" }, element("h3", {}, title), ...content);
}

function rowsPanel({ title, columns, rows, more }) {
  const rest = more > 0 && element("p", { class: "hint" }, `and ${more.toLocaleString("en")} more rows`);
  return panel(title, scrolling("Rows", tableOf(columns, rows, { class: "rows" })), rest);
}

function gainsPanel({ criterion, scores }, name) {
  const hasOwnScore = criterion !== "gain";
  const rows = scores.map((score) => [
    score.feature,
    score.gain.toFixed(9),
    ...(hasOwnScore ? [score.score.toFixed(9)] : []),
    element("b", {}, [score.byReference && "the reference", score.byImplementation && name].filter(Boolean).join(" and ")),
  ]);
  const headers = ["feature", "gain in bits", ...(hasOwnScore ? [criterion] : []), "chosen by"];
  return panel("Gains there", rows.length ? scrolling("Gains", tableOf(headers, rows)) : "No feature is left.");
}

function causeOf(result) {
  const [first, ...others] = result.findings;
  const sentence = ({ code, isFault, place, message }) => [
    element("code", { class: isFault ? "wrong" : "permitted" }, code),
    ` At ${place}, ${result.implementation} ${message}.`,
  ];
  return element(
    "div",
    { class: `cause ${result.verdict}` },
    result.message && element("p", { class: "message" }, result.message),
    result.verdict === "same" && element("p", {}, "Everything that it gives is as the reference has it."),
    first && element("p", { class: "lead" }, sentence(first)),
    first && element("p", {}, element("b", {}, first.isFault ? "The rule: " : "A convention, not a bug: "), first.meaning),
    others.length > 0 &&
      element("ul", {}, others.slice(0, FINDINGS_SHOWN).map((finding) => element("li", {}, sentence(finding)))),
    others.length > FINDINGS_SHOWN && element("p", { class: "hint" }, "The result file lists more."),
  );
}

function reportPanel(text) {
  const box = element("textarea", { readonly: "", rows: 10, wrap: "off", "aria-label": "Bug report" }, text);
  async function copy({ target }) {
    box.select();
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    target.textContent = copied ? "Copied" : "Selected: press Ctrl+C";
  }
  return panel("Bug report, ready to paste", box, element("button", { click: copy }, "Copy"));
}

function detailOf(result, close) {
  const implementation = data.implementations.find(({ name }) => name === result.implementation);
  const theCase = data.cases.find(({ id }) => id === result.case);
  const markWords = result.findings[0]?.isFault ? "the fault" : "they differ here";
  const drawn = (title, tree, words) => panel(title, tree ? scrolling(title, drawTree(tree, words)) : "It gave no tree.");
  const output = (title, text) => text && panel(title, scrolling(title, element("pre", {}, text)));
  const baseline = result.baseline && ` Baseline: ${result.baseline.state}. ${result.baseline.note}`;
  return [
    element(
      "header",
      {},
      element("h2", { id: "detail-title" }, `${result.implementation} on ${result.case} `, badge(result.verdict)),
      element("button", { click: close, autofocus: "" }, "Close"),
    ),
    element("p", {}, theCase.about),
    element("p", { class: "hint" }, `Ran: ${implementation.ran}. Declares: ${implementation.declares.join("; ") || "nothing"}.`, baseline),
    causeOf(result),
    element(
      "div",
      { class: "panels" },
      drawn("The reference's tree", result.referenceTree, "here"),
      drawn(`The tree of ${result.implementation}`, result.tree, markWords),
      rowsPanel(result.node?.table ?? theCase.table),
      result.node && gainsPanel(result.node, result.implementation),
      output("Native output", result.native),
      output("Log", result.log),
      result.report && reportPanel(result.report),
    ),
  ];
}
