// Building elements. Strings only ever become text nodes, so nothing in the data is markup.

const data = JSON.parse(document.getElementById("data").textContent);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

function badge(verdict, words = verdict) {
  const glyph = verdict === "same" ? "=" : data.glyphs[verdict];
  return element("span", { class: `badge ${verdict}` }, element("b", { "aria-hidden": true }, glyph), words);
}

function tableOf(headers, rows, attributes = {}) {
  const head = element("tr", {}, headers.map((header) => element("th", { scope: "col" }, header)));
  const body = rows.map((row) => element("tr", {}, row.map((cell) => element("td", {}, cell))));
  return element("table", attributes, element("thead", {}, head), element("tbody", {}, body));
}

function scrolling(label, content) {
  return element("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, content);
}

function addressOf(implementation, caseId) {
  return `#cell/${encodeURIComponent(implementation)}/${encodeURIComponent(caseId)}`;
}
