// Drawing a tree. A large one opens only along the marked path, and the rest on demand.

const OPEN_WHOLE_UP_TO = 60;
const BRANCHES_AT_A_TIME = 12;
const LEVELS_ABOVE_MARK = 8;

function drawTree(flat, markWords) {
  const nodes = flat.map((node) => ({ ...node, children: [] }));
  for (const node of nodes.slice(1)) nodes[node.parent].children.push(node);
  const isSmall = nodes.length <= OPEN_WHOLE_UP_TO;

  function item(node) {
    const edge = node.edge !== undefined && element("span", { class: "edge" }, node.edge);
    const mark = node.mark === "here" && element("span", { class: "mark" }, `◀ ${markWords}`);
    const line = (box) => element("div", { class: `line ${node.mark ?? ""}` }, edge, box, mark);
    if (node.branches === undefined) return element("li", {}, line(element("span", { class: "leaf" }, node.text)));

    const list = element("ul", {});
    const button = element("button", { class: "split", click: () => open(list.hidden) }, `${node.text}?`);
    function open(isOpen) {
      if (isOpen && !list.firstChild) addBranches(list, node, node.children);
      list.hidden = !isOpen;
      button.setAttribute("aria-expanded", isOpen);
      button.dataset.folded = isOpen ? "" : ` +${node.branches}`;
    }
    open(isSmall || node.mark !== undefined || node.parent === null);
    return element("li", {}, line(button), list);
  }

  function addBranches(list, node, waiting) {
    const isDue = (child, index) => isSmall || index < BRANCHES_AT_A_TIME || child.mark;
    const rest = waiting.filter((child, index) => !isDue(child, index));
    list.append(...waiting.filter(isDue).map(item));
    const last = (content) => list.appendChild(element("li", {}, element("div", { class: "line" }, content)));
    if (rest.length) {
      const more = last(element("button", { class: "more", click: showMore }, `${rest.length} more branches`));
      function showMore() {
        more.remove();
        addBranches(list, node, rest);
        (list.querySelector(":scope > li > .line > .more") ?? list.parentNode.querySelector("button")).focus();
      }
    } else if (node.children.length < node.branches) {
      last(element("span", { class: "hint" }, `${node.branches - node.children.length} branches left out of this page`));
    }
  }

  const skipped = Math.max(0, nodes.filter((node) => node.mark).length - LEVELS_ABOVE_MARK);
  const top = skipped ? nodes.filter((node) => node.mark)[skipped] : nodes[0];
  const note = skipped > 0 && element("p", { class: "hint" }, `Shown from depth ${skipped} down.`);
  return element("div", {}, note || null, element("ul", { class: "tree" }, item(top)));
}
