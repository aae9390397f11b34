// The matrix, the dialect table, and the addresses that lead to them.

const byId = (id) => document.getElementById(id);
const filters = byId("filters").elements;
const results = new Map(data.results.map((result) => [addressOf(result.implementation, result.case), result]));
const causesOf = (result) => [...(result.message ? [result.verdict] : []), ...result.findings.map(({ code }) => code)];
const headRow = (first) =>
  element("thead", {}, element("tr", {}, [first, ...data.implementations.map(({ name }) => name)].map((name) => element("th", { scope: "col" }, name))));

function drawScores() {
  for (const implementation of data.implementations) {
    const verdicts = implementation.verdicts.filter(([, cases]) => cases > 0);
    const slices = verdicts.map(([verdict, cases]) => element("i", { class: verdict, style: `flex-grow:${cases}` }));
    byId("scores").append(
      element(
        "article",
        {},
        element("h2", {}, implementation.name),
        element("p", { class: "hint" }, implementation.ran),
        element("p", {}, element("strong", {}, implementation.conforming), " conform"),
        element("div", { class: "bar", "aria-hidden": true }, slices),
        element("p", {}, verdicts.map(([verdict, cases]) => badge(verdict, `${cases} ${verdict}`))),
        implementation.needs && element("p", { class: "hint" }, implementation.needs),
        element("p", { class: "hint" }, `same tree: ${implementation.sameTrees}`),
        element("p", { class: "hint" }, `same predictions: ${implementation.samePredictions}`),
      ),
    );
  }
}

function passes(result) {
  const { verdict, cause } = filters;
  return (!verdict.value || result.verdict === verdict.value) && (!cause.value || causesOf(result).includes(cause.value));
}

function cellFor(address) {
  const result = results.get(address);
  if (!result) return element("td", { class: "hint" }, "not run");
  const isNews = result.baseline && result.baseline.state !== "known";
  const causes = [...new Set(result.findings.map(({ code }) => code))];
  const link = element(
    "a",
    { href: address, tabindex: -1, title: causes.join(", "), class: passes(result) ? "" : "filtered" },
    badge(result.verdict),
    isNews && element("em", {}, result.baseline.state),
    element("small", {}, causes.join(", ")),
  );
  return element("td", {}, link);
}

function drawMatrix() {
  const rows = [];
  let topic, shown = 0;
  for (const theCase of data.cases) {
    const addresses = data.implementations.map(({ name }) => addressOf(name, theCase.id));
    const isWanted = addresses.some((address) => results.has(address) && passes(results.get(address)));
    if (!isWanted || !theCase.id.toLowerCase().includes(filters.case.value.trim().toLowerCase())) continue;
    if (theCase.topic !== topic) {
      topic = theCase.topic;
      rows.push(element("tr", { class: "topic" }, element("th", { colspan: addresses.length + 1 }, topic)));
    }
    rows.push(element("tr", {}, element("th", { scope: "row", title: theCase.about }, theCase.id), addresses.map(cellFor)));
    shown += 1;
  }
  const body = element("tbody", {});
  for (const row of rows) body.append(row);
  byId("matrix").replaceChildren(headRow("case"), body);
  byId("matrix").querySelector("a")?.setAttribute("tabindex", 0);
  byId("shown").value = `${shown} of ${data.cases.length} cases`;
}

// The matrix is one stop for Tab; the arrow keys move within it.
function moveFocus(event) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const cell = event.target.closest("td");
  if (!step || !cell || event.altKey) return;
  event.preventDefault();
  const { rows } = byId("matrix");
  let [row, column] = [cell.parentNode.rowIndex, cell.cellIndex];
  while (rows[(row += step[0])] && (column += step[1]) > 0 && column < rows[0].cells.length) {
    const link = rows[row].cells[column]?.querySelector("a");
    if (link) {
      byId("matrix").querySelector("[tabindex='0']").tabIndex = -1;
      link.tabIndex = 0;
      return link.focus();
    }
  }
}

function drawDialects() {
  const cell = ({ value, meaning, declared, witnesses }, index) => {
    const links = witnesses.map((id) => element("a", { href: addressOf(data.implementations[index].name, id) }, id));
    const declaration = declared && (declared === value ? "as declared" : `declares ${declared}`);
    const seen = value ? element("code", {}, value) : element("span", { class: "hint" }, "not shown");
    return element("td", {}, seen, meaning && element("small", {}, meaning), declaration && element("small", {}, declaration), links);
  };
  const rows = data.dialects.map(({ key, meaning, habits }) =>
    element("tr", {}, element("th", { scope: "row" }, key, element("small", {}, meaning)), habits.map(cell)),
  );
  byId("dialect-table").append(headRow("choice"), element("tbody", {}, rows));
}

let view = "#matrix";

function followAddress() {
  const dialog = byId("detail");
  const result = results.get(location.hash);
  if (result) {
    dialog.replaceChildren(...detailOf(result, () => dialog.close()));
    if (!dialog.open) dialog.showModal();
    for (const mark of dialog.querySelectorAll(".here")) mark.scrollIntoView({ block: "center" });
    dialog.scrollTop = 0;
  } else {
    view = location.hash === "#dialects" ? "#dialects" : "#matrix";
    dialog.close();
  }
  for (const link of document.querySelectorAll("nav a")) {
    byId(`${link.hash.slice(1)}-view`).hidden = link.hash !== view;
    link.setAttribute("aria-current", link.hash === view);
  }
}

for (const [select, values] of [
  [filters.verdict, data.results.map(({ verdict }) => verdict)],
  [filters.cause, data.results.flatMap(causesOf)],
]) {
  select.append(...[...new Set(values)].sort().map((value) => element("option", {}, value)));
}
byId("filters").addEventListener("input", drawMatrix);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("matrix").addEventListener("keydown", moveFocus);
byId("detail").addEventListener("close", ({ target }) => {
  if (!target.open && results.has(location.hash)) history.replaceState(null, "", view);
});
window.addEventListener("hashchange", followAddress);
drawScores();
drawMatrix();
drawDialects();
followAddress();
