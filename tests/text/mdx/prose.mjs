// Reads a JSON list of MDX documents, and prints where the text of each stands, or null if it does not compile.
import { json } from "node:stream/consumers";
import { createProcessor } from "@mdx-js/mdx";

const processor = createProcessor();

function texts(node) {
  if (node.type === "text") return [[node.position.start.offset, node.position.end.offset]];
  return (node.children ?? []).flatMap(texts);
}

function prose(source) {
  try {
    return texts(processor.parse(source));
  } catch {
    return null;
  }
}

console.log(JSON.stringify((await json(process.stdin)).map(prose)));
