// What bundle/bundle.js supplies.

declare module "built:rules" {
  export interface Exports {
    FS: {
      mkdirTree(path: string): void;
      chdir(path: string): void;
      writeFile(path: string, bytes: Uint8Array): void;
      unlink(path: string): void;
      rmdir(path: string): void;
      readdir(path: string): string[];
    };
    ccall(name: string, returns: "string", types: string[], values: unknown[]): string;
    addFunction(callback: (done: number, total: number) => void, signature: string): number;
  }
  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, take: (made: WebAssembly.Instance) => void): void;
  }): Promise<Exports>;
}

declare module "built:parts" {
  export const wasm: Uint8Array<ArrayBuffer>;
  export const workerScript: string;
  export const notices: string;
  export const examples: {
    id: string;
    shelf: string;
    title: string;
    about: string;
    /** The file to open first. */
    first: string;
    files: Record<string, string>;
  }[];
}
