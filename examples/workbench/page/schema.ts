// Finds what the schema says of one place in a file.
import { findNodeAtLocation, type JSONPath, type Node } from "jsonc-parser";
import type { Schema } from "./requests.js";

/** The schema with each of its alternatives, and with those conditional parts that hold for the node. */
function variantsOf(root: Schema, schema: Schema | boolean | undefined, node?: Node): Schema[] {
  if (typeof schema !== "object") return [];
  const holds = Object.entries(schema.if?.properties ?? {}).every(
    ([key, wanted]) => node && findNodeAtLocation(node, [key])?.value === wanted.const,
  );
  const parts = [
    root.definitions?.[schema.$ref?.split("/").at(-1) ?? ""],
    holds && schema.then,
    ...(schema.allOf ?? []),
    ...(schema.anyOf ?? []),
    ...(schema.oneOf ?? []),
  ];
  return [schema, ...parts.flatMap((part) => variantsOf(root, part, node))];
}

export function schemasAt(root: Schema, tree: Node | undefined, path: JSONPath): Schema[] {
  return path.reduce(
    (schemas: Schema[], step, depth) => {
      const node = tree && findNodeAtLocation(tree, path.slice(0, depth + 1));
      return schemas.flatMap((each) =>
        variantsOf(
          root,
          typeof step === "number" ? each.items : (each.properties?.[step] ?? each.additionalProperties),
          node,
        ),
      );
    },
    variantsOf(root, root, tree),
  );
}
