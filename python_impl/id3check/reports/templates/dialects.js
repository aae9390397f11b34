// What each implementation did where ID3 leaves a choice.

function drawDialects() {
  const names = data.implementations.map(({ name }) => name);
  const cell = ({ value, meaning, declaration, witnesses }, index) =>
    element(
      "td",
      {},
      value ? element("code", {}, value) : element("span", { class: "hint" }, "no case settles it"),
      meaning && element("small", {}, meaning),
      declaration && element("small", {}, declaration),
      witnesses.map((id) => link(cellAddress(names[index], id), id)),
    );
  const rows = data.dialects.map(({ key, meaning, habits }) =>
    element("tr", {}, element("th", { scope: "row" }, key, element("small", {}, meaning)), habits.map(cell)),
  );
  if (rows.length) byId("dialect-table").append(headRow(["setting", ...names]), element("tbody", {}, rows));
  else byId("dialect-table").parentNode.replaceWith(element("p", {}, "No case of this run shows a setting."));
}
