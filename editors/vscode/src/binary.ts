import * as os from "node:os";
import * as path from "node:path";

export interface Candidates {
  /** The setting as the user's own profile has it. */
  user: string | undefined;
  /** The setting once the workspace has had its say. */
  effective: string | undefined;
  isTrusted: boolean;
  folder: string | undefined;
  bundled: string;
}

/** The binary to run. Nothing in an untrusted workspace has a say, not even by a relative path. */
export function chooseBinary({ user, effective, isTrusted, folder, bundled }: Candidates): string {
  const chosen = (isTrusted ? effective : user)?.trim().replace(/^~(?=[\\/])/, os.homedir());
  if (!chosen) {
    return bundled;
  }
  if (path.isAbsolute(chosen) || path.basename(chosen) === chosen) {
    return chosen;
  }
  return isTrusted && folder !== undefined ? path.resolve(folder, chosen) : bundled;
}
