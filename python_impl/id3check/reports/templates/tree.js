// Drawing a tree. A large one opens only along the marked path, and the rest on demand.

const OPEN_WHOLE_UP_TO = 60;
const BRANCHES_AT_A_TIME = 12;
const LEVELS_ABOVE_MARK = 7;

function drawTree(flat, label) {
  const nodes = flat.map((node) => ({ ...node, children: [] }));
  for (const node of nodes.slice(1)) nodes[node.parent].children.push(node);
  const isOnPath = (node) => node.isOnTheWay || node.mark !== undefined;
  const path = nodes.filter(isOnPath);
  let isWhole = nodes.length <= OPEN_WHOLE_UP_TO;
  let levelsHidden = Math.max(0, path.length - 1 - LEVELS_ABOVE_MARK);

  function item(node) {
    const edge = node.edge !== undefined && element("span", { class: "edge" }, node.edge);
    const mark = node.mark && element("span", { class: "mark" }, `◀ ${node.mark}`);
    const role = node.mark ? "here" : node.isOnTheWay ? "way" : "";
    const line = (box) => element("div", { class: `line ${role}`, tabindex: -1 }, edge, box, mark);
    if (node.branches === undefined) return element("li", {}, line(element("span", { class: "leaf" }, node.text)));

    const list = element("ul", {});
    const button = element("button", { class: "split", click: () => open(list.hidden) }, `${node.text}?`);
    function open(isOpen) {
      if (isOpen && !list.firstChild) addBranches(list, node, node.children);
      list.hidden = !isOpen;
      button.setAttribute("aria-expanded", isOpen);
      button.dataset.folded = isOpen ? "" : ` +${node.branches}`;
    }
    open(isWhole || isOnPath(node) || node.parent === null);
    return element("li", {}, line(button), list);
  }

  // Returns the first branch that it added.
  function addBranches(list, node, waiting) {
    const isDue = (child, index) => isWhole || index < BRANCHES_AT_A_TIME || isOnPath(child);
    const added = waiting.filter(isDue).map(item);
    const rest = waiting.filter((child, index) => !isDue(child, index));
    list.append(...added);
    const last = (content) => list.appendChild(element("li", {}, element("div", { class: "line" }, content)));
    if (rest.length) {
      const more = last(element("button", { class: "more", click: showMore }, `${rest.length} more branches`));
      function showMore() {
        more.remove();
        addBranches(list, node, rest).querySelector(".line").focus();
      }
    } else if (node.children.length < node.branches) {
      last(element("span", { class: "hint" }, `${node.branches - node.children.length} branches left out of this page`));
    }
    return added[0];
  }

  const tree = element("ul", { class: "tree" });
  const box = scrolling(label, tree);
  const showTop = element("button", { click: () => redraw(isWhole) }, `Show from the root (${levelsHidden} up)`);
  const unfold = element("button", { click: () => redraw(true) }, "Unfold all");
  function draw() {
    tree.replaceChildren(item(path[levelsHidden] ?? nodes[0]));
    showTop.hidden = levelsHidden === 0;
    unfold.hidden = nodes.length <= OPEN_WHOLE_UP_TO;
  }
  function redraw(whole) {
    [isWhole, levelsHidden] = [whole, 0];
    draw();
    box.scrollTo(0, 0);
    box.focus();
  }
  draw();
  return [element("p", { class: "tools" }, showTop, unfold), box];
}
