// What an open level needs of the server.

import type { Requests, ServerRequests, Target } from "../../../board/generated";

export type AllRequests = Requests & ServerRequests;

export interface Connection {
  /** Null when the server is not running, or the document has no such level. */
  request<Name extends keyof AllRequests>(
    name: Name,
    target: Target,
    params: AllRequests[Name][0],
  ): Promise<AllRequests[Name][1] | null>;
}

/** For a request whose work must not be left undone in silence. */
export async function demand<Name extends "change" | "merge" | "save">(
  server: Connection,
  name: Name,
  target: Target,
  params: AllRequests[Name][0],
): Promise<AllRequests[Name][1]> {
  const answer = await server.request(name, target, params);
  if (!answer) {
    throw new Error("babalint's server is not running, or finds no level here");
  }
  return answer;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
