// node bundle.js CHECKOUT EMSCRIPTEN: joins the page, the rules and the gallery into build/workbench.html.
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { examplesIn } from "./examples.js";

const [root, emscripten] = process.argv.slice(2);
const staged = join(root, "build/workbench");
const page = join(staged, "examples/workbench/page");

/** @type {(...parts: string[]) => string} */
const read = (...parts) => readFileSync(join(...parts), "utf8");

/** @type {(entry: string, options?: import("esbuild").BuildOptions) => Promise<string>} */
const bundled = async (entry, options) =>
  (
    await build({
      entryPoints: [join(page, entry)],
      bundle: true,
      minify: true,
      legalComments: "none",
      ...options,
      write: false,
    })
  ).outputFiles[0].text;

/** The licence of all that the page contains. @type {() => string} */
const notices = () => {
  /** @type {{packages: Record<string, {dev?: boolean}>}} */
  const { packages } = JSON.parse(read(staged, "package-lock.json"));
  const system = join(
    emscripten,
    "lib",
    readdirSync(join(emscripten, "lib")).find((name) => name.startsWith("emscripten-")) ?? "",
  );
  const program = read(root, ".packaging/notices/NOTICE");
  const fromNpm = Object.keys(packages)
    .filter((folder) => folder !== "" && !packages[folder].dev)
    .map((folder) => {
      const licence = readdirSync(join(staged, folder)).find((name) => /^licen[cs]e/i.test(name)) ?? "LICENSE";
      return `${folder.replace("node_modules/", "")}\n\n${read(staged, folder, licence)}`;
    });
  return [
    `windup\n\n${read(root, "LICENSE")}`,
    program.slice(program.indexOf("nlohmann/json")),
    read(system, "LICENSE"),
    read(system, "system/lib/libc/musl/COPYRIGHT"),
    ...fromNpm,
  ].join("\n\n\n");
};

// The worker is given the compiled module, so it needs no address to load one from.
const workerScript = await bundled("worker.ts", {
  alias: { "built:rules": join(staged, "rules/rules.mjs") },
  define: { "import.meta.url": '"file:///"' },
});
const parts = Object.entries({ workerScript, notices: notices(), examples: examplesIn(root) });
writeFileSync(
  join(staged, "parts.js"),
  [
    'export { default as wasm } from "./rules/rules.wasm";',
    ...parts.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`),
  ].join("\n"),
);
const script = await bundled("main.ts", {
  format: "esm",
  alias: { "built:parts": join(staged, "parts.js") },
  loader: { ".wasm": "binary" },
  target: "es2022",
});
const style = await bundled("workbench.css");
const whole = read(page, "workbench.html")
  .replace('<link rel="stylesheet" href="workbench.css" />', () => `<style>${style}</style>`)
  .replace(' src="main.ts">', () => `>${script.replaceAll("<!--", "\\x3c!--")}`);
writeFileSync(join(staged, "workbench.html"), whole);
renameSync(join(staged, "workbench.html"), join(root, "build/workbench.html"));
console.log(`Wrote build/workbench.html, of ${(whole.length / 1e6).toFixed(1)} MB`);
