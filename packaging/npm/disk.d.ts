import type { Reader } from "./index.js";

/** Reads includes in any letter case, and refuses those outside `folders`. For Node.js. */
export function diskReader(folders: string[]): Reader;
