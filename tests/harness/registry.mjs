/** The tests that the file being imported has declared; the runner empties it after each file. */
export const registered = [];

/** Declares a test. `body` gets `{ folder }`, an empty folder of its own. Tests of one `lane` run one at a time. */
export function test(name, body, { lane = "scripts" } = {}) {
  registered.push({ name, body, lane });
}
