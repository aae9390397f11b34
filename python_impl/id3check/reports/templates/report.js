// The address decides what is on the screen: a view, or a cell opened over one.

const dialog = byId("detail");
const VIEWS = ["#causes", "#matrix", "#dialects"];
let viewAddress;

// Returns whether the address was understood. If not, the first view stands in.
function showView(address) {
  if (address === viewAddress) return true; // drawing it again would lose the focus
  const [, asked, query] = address.match(/^([^?]*)\??(.*)$/);
  const view = VIEWS.includes(asked) ? asked : VIEWS[0];
  const isUnderstood = view === "#matrix" ? setFilters(query) : view === asked;
  viewAddress = view === "#matrix" ? matrixAddress(chosenFilters()) : view;
  for (const tab of document.querySelectorAll("nav a")) {
    byId(`${tab.hash.slice(1)}-view`).hidden = tab.hash !== view;
    tab.setAttribute("aria-current", tab.hash === view);
  }
  return isUnderstood;
}

function showCell(result) {
  dialog.replaceChildren(...detailOf(result, () => dialog.close()));
  if (!dialog.open) dialog.showModal();
  for (const mark of dialog.querySelectorAll(".here")) mark.scrollIntoView({ block: "center" });
  dialog.scrollTo(0, 0);
}

// Each step of the history keeps, as `from`, the view from which its cell was opened.
function followAddress() {
  const result = results.get(location.hash);
  const isNewStep = history.state === null;
  if (isNewStep) history.replaceState({ from: result && !dialog.open ? viewAddress : undefined }, "");
  let isUnderstood = true;
  if (result) {
    showView(history.state.from ?? viewAddress ?? VIEWS[0]);
    showCell(result);
  } else {
    dialog.close();
    isUnderstood = showView(location.hash || VIEWS[0]);
    if (isNewStep) scrollTo(0, 0);
  }
  byId("lost").hidden = isUnderstood;
  byId("lost").querySelector("code").textContent = location.hash;
}

// Closing a cell goes back, so that Back afterwards does not land on the same screen.
function leaveCell() {
  if (dialog.open || !results.has(location.hash)) return;
  if (history.state.from) history.back();
  else history.replaceState({}, "", viewAddress);
}

function followFilters() {
  drawMatrix();
  viewAddress = matrixAddress(chosenFilters());
  history.replaceState({}, "", viewAddress);
  byId("lost").hidden = true;
}

byId("filters").addEventListener("input", followFilters);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("verdicts").addEventListener("keydown", moveFocus);
dialog.addEventListener("close", leaveCell);
window.addEventListener("hashchange", followAddress);
drawCauses();
fillFilters();
drawLegend();
drawDialects();
followAddress();
