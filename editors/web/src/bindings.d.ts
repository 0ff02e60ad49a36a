// What `wasm/src/lib.rs` exports. The build writes `bindings.js`.

export interface Caller {
  goOn(states: number, best: number, simulated: number): boolean;
  panicked(message: string): void;
}

/** One instance of the module, once it has been started in either way. */
export interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  connect(caller: Caller): void;
  call(json: string, bytes: Uint8Array): string;
}

export function bind(): Bindings;
