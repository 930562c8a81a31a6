// The messages between the page and the worker that runs the interpreter.

/** Each thing that the page can ask of the worker, as a function. */
export interface Requests {
  connect(mailbox: SharedArrayBuffer | null, progress: string | null): void;
  runScript(code: string, columns: number): State;
  runCommand(command: string, columns: number): State;
  isUnfinished(command: string): boolean;
  complete(typed: string): { prefix: string; words: string[] };
  addFile(name: string, contents: Uint8Array): State;
  readFile(name: string): Uint8Array | undefined;
}

export interface State {
  files: string[];
  /** How far the student has got in the lessons, for the page to keep. */
  progress: string | null;
}

export type Request = { [Name in keyof Requests]: { name: Name; args: Parameters<Requests[Name]> } }[keyof Requests];

export type Report =
  | { kind: "answer"; value: unknown }
  | { kind: "output"; text: string }
  | { kind: "image"; png: Uint8Array }
  | { kind: "question"; prompt: string }
  | { kind: "crash" };

const LONGEST_LINE = 1 << 14;
const [INTERRUPT, LENGTH, HEADER_BYTES] = [0, 1, 8];
const UNANSWERED = -1;

/** Memory that both threads share, since a worker that is busy gets no messages. */
export class Mailbox {
  private readonly flags: Int32Array;
  private readonly line: Uint8Array;

  constructor(readonly buffer = new SharedArrayBuffer(HEADER_BYTES + LONGEST_LINE)) {
    this.flags = new Int32Array(buffer, 0, 2);
    this.line = new Uint8Array(buffer, HEADER_BYTES);
  }

  interrupt(): void {
    Atomics.store(this.flags, INTERRUPT, 1);
    this.answer("");
  }

  takeInterrupt(): boolean {
    return Atomics.exchange(this.flags, INTERRUPT, 0) === 1;
  }

  answer(text: string): void {
    const bytes = new TextEncoder().encode(text).subarray(0, LONGEST_LINE);
    this.line.set(bytes);
    Atomics.store(this.flags, LENGTH, bytes.length);
    Atomics.notify(this.flags, LENGTH);
  }

  /** Calls `ask`, and blocks until there is an answer. */
  awaitAnswer(ask: () => void): string {
    Atomics.store(this.flags, LENGTH, UNANSWERED);
    ask();
    Atomics.wait(this.flags, LENGTH, UNANSWERED);
    return new TextDecoder().decode(this.line.slice(0, Atomics.load(this.flags, LENGTH)));
  }

  sleep(seconds: number): void {
    Atomics.wait(this.flags, INTERRUPT, 0, seconds * 1000);
  }
}
