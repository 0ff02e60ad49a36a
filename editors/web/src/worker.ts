// Searches, away from the page. It is cancelled by being ended.

import { Core } from "./core";
import type { Job, Report } from "./searcher";

const tell = (report: Report): void => postMessage(report);

addEventListener("message", ({ data: job }: MessageEvent<Job>) => {
  void Core.start(job.module)
    .then((core) => {
      job.files.forEach((content, path) => core.put(path, content));
      for (const place of job.places) {
        const start = performance.now();
        let told = start;
        core.goOn = (states, best) => {
          const now = performance.now();
          if (now > told + 200) {
            told = now;
            tell({ place, states, best });
          }
          return now < start + 1000 * job.seconds;
        };
        tell({ place, found: core.ask(job.ask, place, job.params) });
      }
    })
    .catch(reportError);
});
