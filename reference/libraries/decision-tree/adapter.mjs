// Puts the npm package decision-tree behind the protocol. The argument is the package's main file.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { default: DecisionTree } = await import(pathToFileURL(process.argv[2]));
const text = JSON.stringify;

// Written by hand: an object would reorder branches such as "2" and "1", and their order matters.
function nodeJson(node) {
  if (node.type === "result") return text({ label: node.val });
  const branches = node.vals.map((edge) => `${text(edge.name)}:${nodeJson(edge.child)}`);
  return `{"feature":${text(node.name)},"branches":{${branches}}}`;
}

function answer({ id, features, target, rows, labels, queries }) {
  const record = (cells) => Object.fromEntries([...features, target].map((name, i) => [name, cells[i]]));
  const model = new DecisionTree(target, features);
  model.train(rows.map((row, i) => record([...row, labels[i]])));
  const root = model.toJSON().model;
  const rest = {
    id,
    predictions: queries.map((query) => model.predict(record(query))),
    native: text(root, (key, value) => (key === "alias" ? undefined : value), 1), // aliases are random
    version: "1.0.0",
  };
  return `{"tree":${nodeJson(root)},${text(rest).slice(1)}`;
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  try {
    console.log(answer(request));
  } catch (error) {
    console.log(text({ id: request.id, error: String(error) }));
  }
}
