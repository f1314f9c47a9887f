// The page's side of one worker.
import { wasm, workerScript } from "built:parts";
import type { FromWorker, Requests, ToWorker } from "./requests.js";

export type Files = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

/** What a request is rejected with when its worker is stopped. */
export class Stopped extends Error {}

const compiled = await WebAssembly.compile(wasm);
const scriptUrl = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));

export class Rules {
  onProgress: (done: number, total: number) => void = () => undefined;
  #worker?: Worker;
  #sent: Files = new Map();
  /** They are answered in order. */
  #waiting: { resolve: (answer: string) => void; reject: (error: Error) => void }[] = [];

  /** With no files, the rules keep the last that they were given. */
  async ask<Kind extends keyof Requests>(
    kind: Kind,
    asked: Requests[Kind][0],
    files = this.#sent,
  ): Promise<Requests[Kind][1]> {
    const message: ToWorker = {
      module: this.#worker ? undefined : compiled,
      changes: [
        ...[...this.#sent.keys()].filter((path) => !files.has(path)).map((path): [string, null] => [path, null]),
        ...[...files].filter(([path, bytes]) => this.#sent.get(path) !== bytes),
      ],
      request: JSON.stringify({ do: kind, ...asked }),
    };
    this.#sent = files;
    (this.#worker ??= this.#start()).postMessage(message);
    const text = await new Promise<string>((resolve, reject) => this.#waiting.push({ resolve, reject }));
    const answer = JSON.parse(text) as Requests[Kind][1] & { failure?: string };
    if (answer.failure === undefined) return answer;
    this.stop();
    throw new Error(`The rules stopped: ${answer.failure}.`);
  }

  /** Ends whatever it is doing. The next request starts it again. */
  stop(why: Error = new Stopped()): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#sent = new Map();
    for (const { reject } of this.#waiting.splice(0)) reject(why);
  }

  #start(): Worker {
    const worker = new Worker(scriptUrl);
    worker.onerror = ({ message }) => this.stop(new Error(`The rules stopped: ${message}.`));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.#worker) return;
      if ("done" in data) this.onProgress(data.done, data.total);
      else if ("answer" in data) this.#waiting.shift()?.resolve(data.answer);
      else this.stop(new Error(`The rules stopped: ${data.failure}.`));
    };
    return worker;
  }
}
