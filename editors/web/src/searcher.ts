// Runs one job at a time, in as many workers as it can use.

import { type AnswerTo, type Content, isPicture, type ParamsOf, type Place } from "./core";

/** Each may take 256 MiB. */
const MOST_WORKERS = 4;

type Ask = "solve" | "review";

export interface Job {
  module: WebAssembly.Module;
  files: Map<string, Content>;
  ask: Ask;
  params: ParamsOf<Ask>;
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
    const count = Math.min(places.length, navigator.hardwareConcurrency, MOST_WORKERS);
    const workers = Array.from({ length: count }, () => new Worker("worker.js"));
    const files = new Map([...this.files].filter(([path]) => !isPicture(path)));
    return new Promise((resolve, reject) => {
      let left = places.length;
      const stop = (): void => {
        workers.forEach((it) => it.terminate());
        this.showProgress("");
        resolve();
      };
      this.stop = stop;
      const receive = ({ data: report }: MessageEvent<Report>): void => {
        if (!("found" in report)) {
          const best = report.best ? `; ${report.best} moves will do` : "";
          return this.showProgress(`${report.states.toLocaleString("en")} boards tried${best}`);
        }
        each(report.place, report.found as AnswerTo<Name>);
        if (--left === 0) {
          stop();
        }
      };
      workers.forEach((worker, number) => {
        worker.onerror = (error) => {
          reject(new Error(`The search failed: ${error.message}`));
          stop();
        };
        worker.onmessage = receive;
        const own = places.filter((_, at) => at % count === number);
        const job: Job = { module: this.module, files, ask, params, places: own, seconds };
        worker.postMessage(job);
      });
      if (left === 0) {
        stop();
      }
    });
  }
}
