// An id3check adapter: one JSON request a line in, one JSON reply a line out.
import { createInterface } from "node:readline";

function answer({ features, rows, labels, queries }) {
  // YOUR CODE HERE: call your ID3 in place of exampleId3. Every cell is text.
  // A node is { label } or { feature, branches: { value: node } }.
  // To have predictions judged too, add `predictions`: one for each row of `queries`.
  const examples = rows.map((cells, i) => ({ cells, label: labels[i] }));
  return { tree: exampleId3(examples, [...features.keys()], features) };
}

function exampleId3(examples, columns, names) {
  const classes = [...groups(examples, (e) => e.label).values()].sort((a, b) => b.length - a.length);
  if (classes.length === 1 || columns.length === 0) return { label: classes[0][0].label };
  const parts = (column) => [...groups(examples, (e) => e.cells[column])];
  const disorder = columns.map((column) => parts(column).reduce((sum, [, part]) => sum + bits(part), 0));
  const best = columns[disorder.indexOf(Math.min(...disorder))];
  const rest = columns.filter((column) => column !== best);
  const branches = parts(best).map(([value, part]) => [value, exampleId3(part, rest, names)]);
  return { feature: names[best], branches: Object.fromEntries(branches) };
}

function bits(examples) {
  const sizes = [...groups(examples, (e) => e.label).values()].map((group) => group.length);
  return sizes.reduce((sum, size) => sum + size * Math.log2(examples.length / size), 0);
}

function groups(items, keyOf) {
  const found = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) found.get(keyOf(item)).push(item);
  return found;
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  try {
    console.log(JSON.stringify({ id: request.id, ...answer(request) }));
  } catch (error) {
    console.log(JSON.stringify({ id: request.id, error: String(error) }));
  }
}
