// Runs the rules off the page's thread, over a copy of the project's files.
import load, { type Exports } from "built:rules";
import type { FromWorker, ToWorker } from "./requests.js";

const tell = (message: FromWorker): void => postMessage(message);

async function start(module: WebAssembly.Module): Promise<{ rules: Exports; progress: number }> {
  const rules = await load({ instantiateWasm: (imports, take) => take(new WebAssembly.Instance(module, imports)) });
  rules.FS.mkdirTree("/work");
  rules.FS.chdir("/work");
  let told = 0;
  const progress = rules.addFunction((done, total) => {
    if (performance.now() - told < 50) return;
    told = performance.now();
    tell({ done, total });
  }, "vii");
  return { rules, progress };
}

function update({ FS }: Exports, changes: ToWorker["changes"]): void {
  for (const [path, bytes] of changes) {
    const folders = ["/work", ...path.split("/").slice(0, -1)];
    if (bytes) {
      FS.mkdirTree(folders.join("/"));
      FS.writeFile(path, bytes);
      continue;
    }
    FS.unlink(path);
    // An empty folder lists only `.` and `..`.
    for (; folders.length > 1 && FS.readdir(folders.join("/")).length === 2; folders.pop()) FS.rmdir(folders.join("/"));
  }
}

let started: ReturnType<typeof start>;

onmessage = async ({ data: { module, changes, request } }: MessageEvent<ToWorker>) => {
  try {
    if (module) started = start(module);
    const { rules, progress } = await started;
    update(rules, changes);
    tell({ answer: rules.ccall("windup_answer", "string", ["string", "number"], [request, progress]) });
  } catch (error) {
    tell({ failure: error instanceof Error ? error.message : "a file's name cannot be used" });
  }
};
