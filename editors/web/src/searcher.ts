// Runs one job at a time in a worker.

import type { Content, Place, Questions } from "./core";

type Ask = "solve" | "review";

export interface Job {
  module: WebAssembly.Module;
  files: Map<string, Content>;
  ask: Ask;
  /** With several, each search ends at its first win. */
  places: Place[];
  seconds: number;
}

export type News = { place: Place } & ({ states: number; best: number } | { found: unknown });

export class Searcher {
  /** Ends the job that is running, with nothing more to tell. */
  stop: () => void = () => undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly files: Map<string, Content>,
    private readonly showProgress: (text: string) => void,
  ) {}

  run<Name extends Ask>(
    ask: Name,
    places: Place[],
    seconds: number,
    each: (place: Place, found: Questions[Name][1]) => void,
  ): Promise<void> {
    this.stop();
    const worker = new Worker("worker.js");
    return new Promise((resolve, reject) => {
      let left = places.length;
      const stop = (this.stop = () => (worker.terminate(), this.showProgress(""), resolve()));
      worker.onerror = (error) => (
        reject(new Error(`The search failed: ${error.message}`)),
        stop()
      );
      worker.onmessage = ({ data: news }: MessageEvent<News>) => {
        if (!("found" in news)) {
          return this.showProgress(
            `${news.states.toLocaleString("en")} boards tried${news.best ? `; ${news.best} moves will do` : ""}`,
          );
        }
        each(news.place, news.found as Questions[Name][1]);
        if (--left === 0) {
          stop();
        }
      };
      worker.postMessage({
        module: this.module,
        files: this.files,
        ask,
        places,
        seconds,
      } satisfies Job);
      if (left === 0) {
        stop();
      }
    });
  }
}
