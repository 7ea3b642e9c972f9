// Reference tools as long-lived processes that answer each line with one line.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";

const SECONDS_FOR_ONE_ANSWER = 90;
const cleanUps = [];

/** Has `cleanUp` run when the tests are over; the last one given runs first. */
export function atEnd(cleanUp) {
  cleanUps.push(cleanUp);
}

export async function stopWorkers() {
  while (cleanUps.length) await cleanUps.pop()();
}

/** Returns a function that runs the tasks given to it one after the other. */
export function oneAtATime() {
  let last = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}

/** Starts at its first job, and again after it dies or hangs. An answer is `ok` or `fail`, a tab, and text. */
export class Worker {
  #inTurn = oneAtATime();
  #child;
  #answers;
  #complaints = "";

  /** `describe` resolves to `{ command, env }`. */
  constructor(name, describe) {
    this.name = name;
    this.describe = describe;
  }

  async #start() {
    const { command, env } = await this.describe();
    const child = (this.#child = spawn(command[0], command.slice(1), { env: { ...process.env, ...env } }));
    const complain = (text) => (this.#complaints = `${this.#complaints}${text}`.slice(-1000));
    child.stderr.on("data", complain);
    child.on("error", complain);
    child.stdin.on("error", complain);
    this.#answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    atEnd(() => child.kill("SIGKILL"));
  }

  async #nextAnswer() {
    for (let line; !(line = await this.#answers.next()).done; ) {
      const answer = /^(ok|fail)(?:\t(.*))?$/s.exec(line.value);
      if (answer) return answer;
    }
    this.#child = undefined;
    throw new Error(`${this.name} died, or gave no answer in ${SECONDS_FOR_ONE_ANSWER} s\n${this.#complaints}`);
  }

  ask(line) {
    return this.#inTurn(async () => {
      if (!this.#child) await this.#start();
      const child = this.#child;
      const timer = setTimeout(() => child.kill("SIGKILL"), SECONDS_FOR_ONE_ANSWER * 1000);
      child.stdin.write(`${line}\n`);
      const [, status, text = ""] = await this.#nextAnswer().finally(() => clearTimeout(timer));
      if (status === "fail") throw new Error(`${this.name}: ${text.replaceAll("\t", "\n")}`);
      return text;
    });
  }
}

const encode = (value) => serialize(value).toString("base64");
const decode = (text) => deserialize(Buffer.from(text, "base64"));

/** The module at `url`, which calls `serve`, as a process; `call(name, job)` runs one of its functions. */
export function nodeWorker(name, url) {
  const worker = new Worker(name, () => ({ command: [process.execPath, fileURLToPath(url)] }));
  return { call: async (method, job) => decode(await worker.ask(encode({ method, job }))) };
}

export async function serve(methods) {
  for await (const line of createInterface({ input: process.stdin })) {
    const { method, job } = decode(line);
    try {
      console.log(`ok\t${encode(await methods[method](job))}`);
    } catch (error) {
      console.log(`fail\t${error.message.replaceAll("\n", "\t")}`);
    }
  }
  process.exit(0);
}
