// The matrix of verdicts, and its filters.

const filters = byId("filters").elements;
const FILTERS = ["implementation", "verdict", "cause", "folder", "case"];
const distinct = (values) => [...new Set(values)];
const causesOf = (result) => result.causes.map((index) => data.causes[index]);
const codesOf = (result) => distinct(result.findings.map(({ code }) => code));
const chosenFilters = () => Object.fromEntries(FILTERS.map((name) => [name, filters[name].value]));

// Nearly every case asks about an unseen value, so one convention would colour every cell.
const unseenBadge = () => badge("same", data.unseenOnly, "≈");
const badgeOf = (result) => (result.isUnseenOnly ? unseenBadge() : badge(result.verdict));

function verdictTerms() {
  return data.verdicts
    .filter(([verdict]) => data.results.some((result) => result.verdict === verdict))
    .map(([verdict, meaning]) => [badge(verdict), meaning]);
}

function drawLegend() {
  const terms = verdictTerms();
  if (data.results.some(({ isUnseenOnly }) => isUnseenOnly)) {
    const meaning = "Counted as permitted. It differs only in what it answers where the tree has no branch for a value.";
    terms.push([unseenBadge(), meaning]);
  }
  const standings = new Map(data.results.flatMap(({ baseline }) => (baseline ? [[baseline.state, baseline.meaning]] : [])));
  terms.push(...baselineTerms);
  for (const [state, meaning] of standings) terms.push([element("em", { class: state }, state), meaning]);
  byId("legend").append(glossary(terms));
}

function fillFilters() {
  const option = (value, words = value) => element("option", { value }, words);
  const options = (values) => distinct(values).map((value) => option(value));
  const group = (label, members) => (members.length ? [element("optgroup", { label }, members)] : []);
  filters.implementation.append(...options(data.implementations.map(({ name }) => name)));
  filters.folder.append(...options(data.cases.map(({ topic }) => topic)));
  filters.verdict.append(...options(data.results.map(({ verdict }) => verdict).sort()));
  for (const [direction, words] of Object.entries(DIRECTIONS)) {
    if (data.results.some(({ baseline }) => baseline?.direction === direction)) filters.verdict.append(option(direction, words));
  }
  for (const { name } of data.implementations) {
    const own = data.causes.filter(({ implementation }) => implementation === name);
    filters.cause.append(...group(name, own.map((cause) => option(cause.id, `${cause.kind}: ${cause.name || cause.sentence}`))));
  }
  filters.cause.append(...group("Rules and choices", options(data.results.flatMap(codesOf).sort())));
}

// Returns whether this report knows every filter that the query asks for.
function setFilters(query) {
  const asked = new URLSearchParams(query);
  for (const name of FILTERS) {
    filters[name].value = asked.get(name) ?? "";
    if (filters[name].selectedIndex < 0) filters[name].value = "";
  }
  drawMatrix();
  return [...asked].every(([name, value]) => FILTERS.includes(name) && filters[name].value === value);
}

function passes(result, { verdict, cause }) {
  const hasVerdict = !verdict || verdict === result.verdict || verdict === result.baseline?.direction;
  const hasCause = !cause || causesOf(result).some(({ id }) => id === cause) || codesOf(result).includes(cause);
  return hasVerdict && hasCause;
}

// A failure is named by its causes where they have names; anything else by its findings.
function reasonsOf(result) {
  if (result.isUnseenOnly) return "";
  const named = causesOf(result).filter(({ kind, name }) => kind !== "convention" && name);
  const faults = result.findings.filter(({ isFault }) => isFault);
  const findings = faults.length ? faults : result.findings;
  return distinct(named.length ? named.map(({ name }) => name) : findings.map(({ code }) => code)).join(", ");
}

function cellFor(address, chosen) {
  const result = results.get(address);
  if (!result) return element("td", { class: "hint absent" }, "not run");
  const { implementation, verdict, baseline } = result;
  const title = `${implementation}: ${verdict} ${codesOf(result).join(", ")}`;
  const anchor = element(
    "a",
    { href: address, tabindex: -1, title },
    badgeOf(result),
    baseline && element("em", { class: baseline.state }, baseline.state),
    element("small", {}, reasonsOf(result)),
  );
  return element("td", { class: passes(result, chosen) ? "" : "filtered" }, anchor);
}

function drawMatrix() {
  const chosen = chosenFilters();
  const names = chosen.implementation ? [chosen.implementation] : data.implementations.map(({ name }) => name);
  const body = element("tbody", {});
  let topic, shown = 0;
  for (const theCase of data.cases) {
    const addresses = names.map((name) => cellAddress(name, theCase.id));
    const isWanted =
      addresses.some((address) => results.has(address) && passes(results.get(address), chosen)) &&
      (!chosen.folder || theCase.topic === chosen.folder) &&
      theCase.id.toLowerCase().includes(chosen.case.trim().toLowerCase());
    if (!isWanted) continue;
    if (theCase.topic !== topic) {
      topic = theCase.topic;
      const heading = element("th", { colspan: names.length + 1 }, element("span", {}, topic));
      body.append(element("tr", { class: "topic" }, heading));
    }
    const heading = element("th", { scope: "row", title: theCase.about }, theCase.id);
    body.append(element("tr", {}, heading, addresses.map((address) => cellFor(address, chosen))));
    shown += 1;
  }
  byId("verdicts").replaceChildren(headRow(["case", ...names]), body);
  byId("verdicts").classList.toggle("crowded", isCrowded && !chosen.implementation);
  byId("verdicts").querySelector("a")?.setAttribute("tabindex", 0);
  byId("shown").value = `${shown} of ${data.cases.length} cases`;
  byId("chosen-cause").replaceChildren(...data.causes.filter(({ id }) => id === chosen.cause).map((cause) => causeItem(cause)));
}

// The matrix is one stop for Tab; the arrow keys move within it.
function moveFocus(event) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const cell = event.target.closest("td");
  if (!step || !cell || event.altKey) return;
  event.preventDefault();
  const { rows } = byId("verdicts");
  let [row, column] = [cell.parentNode.rowIndex, cell.cellIndex];
  while (rows[(row += step[0])] && (column += step[1]) > 0 && column < rows[0].cells.length) {
    const next = rows[row].cells[column]?.querySelector("a");
    if (next) {
      byId("verdicts").querySelector("[tabindex='0']").tabIndex = -1;
      next.tabIndex = 0;
      return next.focus();
    }
  }
}
