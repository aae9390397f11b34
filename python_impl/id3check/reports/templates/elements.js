// Building elements. Strings only ever become text nodes, so nothing in the data is markup.

const data = JSON.parse(document.getElementById("data").textContent);
const meanings = new Map([...data.verdicts, ...data.kinds]);
const byId = (id) => document.getElementById(id);
// With this many implementations, as in a class, each gets less room.
const isCrowded = data.implementations.length > 6;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

const hint = (...content) => element("p", { class: "hint" }, ...content);
const link = (href, words) => element("a", { href }, words);
const folded = (title, ...content) => element("details", {}, element("summary", {}, title), ...content);

function badge(verdict, words = verdict, glyph = verdict === "same" ? "=" : data.glyphs[verdict]) {
  const sign = element("b", { "aria-hidden": true }, glyph);
  return element("span", { class: `badge ${verdict}` }, sign, element("span", {}, words));
}

function headRow(headers) {
  const cells = headers.map((header) => element("th", { scope: "col" }, element("span", {}, header)));
  return element("thead", {}, element("tr", {}, cells));
}

function tableOf(headers, rows, attributes = {}) {
  const body = rows.map((row) => element("tr", {}, row.map((cell) => element("td", {}, cell))));
  return element("table", attributes, headRow(headers), element("tbody", {}, body));
}

// Each entry is a term and what it means.
function glossary(entries) {
  const pairs = entries.flatMap(([term, meaning]) => [element("dt", {}, term), element("dd", {}, meaning)]);
  return element("dl", {}, pairs);
}

function scrolling(label, content) {
  return element("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, content);
}

// `select` is for a browser that keeps its clipboard from the page.
function copyButton(label, text, select) {
  async function copy({ target }) {
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    if (!isCopied) select();
    target.textContent = isCopied ? "Copied" : "Selected: press Ctrl+C";
  }
  return element("button", { click: copy, title: label, "aria-live": "polite" }, "Copy");
}

function command(text) {
  const code = element("code", {}, text);
  const button = copyButton("Copy for the command line", text, () => getSelection().selectAllChildren(code));
  return element("p", { class: "command" }, code, button);
}

function cellAddress(implementation, caseId) {
  return `#cell/${encodeURIComponent(implementation)}/${encodeURIComponent(caseId)}`;
}

function matrixAddress(filters) {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
  return query ? `#matrix?${query}` : "#matrix";
}

const results = new Map(data.results.map((result) => [cellAddress(result.implementation, result.case), result]));
