// Runs one job at a time in a worker.

import type { AnswerTo, Content, ParamsOf, Place } from "./core";

type Ask = "solve" | "review";

export interface Job {
  module: WebAssembly.Module;
  files: Map<string, Content>;
  ask: Ask;
  params: ParamsOf<Ask>;
  /** With several, each search ends at its first win. */
  places: Place[];
  seconds: number;
}

export type Report = { place: Place } & ({ states: number; best: number } | { found: unknown });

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
    params: ParamsOf<Name>,
    places: Place[],
    seconds: number,
    each: (place: Place, found: AnswerTo<Name>) => void,
  ): Promise<void> {
    this.stop();
    const worker = new Worker("worker.js");
    return new Promise((resolve, reject) => {
      let left = places.length;
      const stop = (): void => {
        worker.terminate();
        this.showProgress("");
        resolve();
      };
      this.stop = stop;
      worker.onerror = (error) => {
        reject(new Error(`The search failed: ${error.message}`));
        stop();
      };
      worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
        if (!("found" in report)) {
          return this.showProgress(
            `${report.states.toLocaleString("en")} boards tried${report.best ? `; ${report.best} moves will do` : ""}`,
          );
        }
        each(report.place, report.found as AnswerTo<Name>);
        if (--left === 0) {
          stop();
        }
      };
      worker.postMessage({
        module: this.module,
        files: this.files,
        ask,
        params,
        places,
        seconds,
      } satisfies Job);
      if (left === 0) {
        stop();
      }
    });
  }
}
