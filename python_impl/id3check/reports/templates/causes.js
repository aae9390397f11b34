// The first view: what is wrong with each implementation, and what is only different.

const CHANGES_SHOWN = 8;
const DIRECTIONS = {
  worse: "worse than the baseline",
  other: "different from the baseline",
  better: "better than the baseline",
};

const BASELINE = "file of the results that were accepted earlier";
const baselineTerms = data.results.some(({ baseline }) => baseline) ? [["baseline", `A ${BASELINE}.`]] : [];

const kindLabel = (kind) => element("span", { class: `kind ${kind}`, title: meanings.get(kind) }, kind);

function causeItem(cause, ...more) {
  return element(
    "div",
    { class: `cause ${cause.kind}` },
    kindLabel(cause.kind),
    element(
      "div",
      {},
      element("p", { class: "sentence" }, cause.sentence),
      cause.repair && element("p", {}, element("b", {}, "The usual repair: "), cause.repair),
      ...more,
    ),
  );
}

function casesLink({ id, implementation, extent }) {
  return link(matrixAddress({ implementation, cause: id }), extent);
}

function causeInFull(cause) {
  const example = link(cellAddress(cause.implementation, cause.example), cause.example);
  const symptom = cause.kind !== "convention" && cause.symptom && `: ${cause.symptom}`;
  return causeItem(
    cause,
    element("p", { class: "extent" }, casesLink(cause), ", such as ", example, symptom),
    cause.declare && command(cause.declare),
    cause.replay && !isCrowded && command(cause.replay),
  );
}

function scoreOf({ name, conforming, verdicts }) {
  const slices = verdicts.map(([verdict, cases]) => element("i", { class: verdict, style: `flex-grow:${cases}` }));
  const counts = verdicts.map(([verdict, cases]) =>
    element(
      "a",
      { href: matrixAddress({ implementation: name, verdict }), title: meanings.get(verdict) },
      badge(verdict, `${cases} ${verdict}`),
    ),
  );
  return element(
    "div",
    { class: "score" },
    conforming && element("p", {}, element("strong", {}, conforming), " cases conform to ID3"),
    element("div", { class: "bar", "aria-hidden": true }, slices),
    element("p", {}, counts),
  );
}

function implementationCard(implementation) {
  const { name, census, caveats, how, likeness } = implementation;
  const causes = data.causes.filter((cause) => cause.implementation === name);
  const failures = causes.filter(({ kind }) => kind !== "convention").map(causeInFull);
  const conventions = causes.filter(({ kind }) => kind === "convention").map(causeInFull);
  const facts = element(
    "div",
    { class: "facts" },
    element("div", {}, element("h3", {}, "How it was run"), how.map((line) => element("p", {}, line))),
    element(
      "div",
      {},
      element("h3", {}, "Cases on which it equals the reference"),
      likeness.map(([what, share]) => element("p", {}, `${what}: ${share}`)),
    ),
  );
  return element(
    "article",
    {},
    element(
      "header",
      {},
      element("div", {}, element("h2", {}, name), element("p", { class: "census" }, census)),
      scoreOf(implementation),
    ),
    failures,
    !isCrowded && conventions,
    caveats.map((line) => element("p", { class: "notice" }, line)),
    isCrowded ? folded("Its conventions, and how it was run", conventions, facts) : facts,
  );
}

function notJudgedCard({ name, why }) {
  const title = element("div", {}, element("h2", {}, name), element("p", { class: "census" }, "not judged"));
  return element("article", { class: "not-judged" }, element("header", {}, title), scrolling("Why", element("pre", {}, why)));
}

function baselineCard() {
  const sections = Object.entries(DIRECTIONS).flatMap(([direction, words]) => {
    const changes = data.results.filter(({ baseline }) => baseline?.direction === direction);
    const items = changes.slice(0, CHANGES_SHOWN).map(({ implementation, case: id, baseline }) =>
      element("li", {}, link(cellAddress(implementation, id), `${implementation} on ${id}`), `: ${baseline.note}`),
    );
    const all = link(matrixAddress({ verdict: direction }), `${changes.length} ${words}`);
    return changes.length ? [element("h3", {}, all), element("ul", {}, items)] : [];
  });
  if (sections.length === 0) return null;
  const about = hint(`The baseline is a ${BASELINE}. Any change from it fails the run.`);
  return element("article", { id: "changes" }, element("h2", {}, "Changes from the baseline"), about, sections);
}

function drawCauses() {
  const cards = [baselineCard(), ...data.implementations.map(implementationCard), ...data.cannotStart.map(notJudgedCard)];
  byId("cards").append(...cards.filter(Boolean));
  const kinds = data.kinds.filter(([kind]) => data.causes.some((cause) => cause.kind === kind));
  byId("terms").append(
    glossary([
      ["case", "A table from which the program is asked to build a tree."],
      ["reference", "The ID3 that comes with id3check. A correct program need not equal it."],
      ["conform", "To keep every rule of ID3: the verdict is same or permitted."],
      ["query", "A row whose class the program is asked to predict."],
      ["unseen value", "A value in a query for which the tree has no branch."],
      ...baselineTerms,
      ...kinds.map(([kind, meaning]) => [kindLabel(kind), meaning]),
      ...verdictTerms(),
    ]),
  );
}
